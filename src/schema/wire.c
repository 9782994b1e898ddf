/* The host is little-endian, as the state block requires, so numbers are copied as they are. */
#include "schema/wire.h"

void *hsim_write_room(Writer *writer, size_t size)
{
    Buffer *buffer = &writer->buffer;
    writer->failed = writer->failed || hsim_buffer_reserve(buffer, size, NULL) != HSIM_OK;
    if (writer->failed)
        return NULL;
    buffer->size += size;
    return (uint8_t *)buffer->data + buffer->size - size;
}

void hsim_write_bytes(Writer *writer, const void *bytes, size_t size)
{
    writer->failed =
        writer->failed || hsim_buffer_append(&writer->buffer, bytes, size, NULL) != HSIM_OK;
}

void hsim_write_u8(Writer *writer, uint8_t value)
{
    hsim_write_bytes(writer, &value, sizeof value);
}

void hsim_write_u32(Writer *writer, uint32_t value)
{
    hsim_write_bytes(writer, &value, sizeof value);
}

void hsim_write_u64(Writer *writer, uint64_t value)
{
    hsim_write_bytes(writer, &value, sizeof value);
}

void hsim_write_span(Writer *writer, const void *bytes, size_t size)
{
    hsim_write_u32(writer, (uint32_t)size);
    hsim_write_bytes(writer, bytes, size);
}

size_t hsim_span_begin(Writer *writer)
{
    hsim_write_u32(writer, 0);
    return writer->buffer.size;
}

void hsim_span_end(Writer *writer, size_t begun)
{
    const uint32_t size = (uint32_t)(writer->buffer.size - begun);
    if (!writer->failed)
        memcpy((uint8_t *)writer->buffer.data + begun - sizeof size, &size, sizeof size);
}

Reader hsim_read_bytes(Reader *reader, size_t size)
{
    if (size > reader->left) {
        *reader = (Reader){.at = reader->at, .overrun = true};
        return *reader;
    }
    const Reader bytes = {.at = reader->at, .left = size, .overrun = reader->overrun};
    reader->at += size;
    reader->left -= size;
    return bytes;
}

static uint64_t read_number(Reader *reader, size_t size)
{
    uint64_t value = 0;
    const Reader bytes = hsim_read_bytes(reader, size);
    if (!bytes.overrun)
        memcpy(&value, bytes.at, size);
    return value;
}

uint8_t hsim_read_u8(Reader *reader)
{
    return (uint8_t)read_number(reader, sizeof(uint8_t));
}

uint32_t hsim_read_u32(Reader *reader)
{
    return (uint32_t)read_number(reader, sizeof(uint32_t));
}

uint64_t hsim_read_u64(Reader *reader)
{
    return read_number(reader, sizeof(uint64_t));
}

Reader hsim_read_span(Reader *reader)
{
    const uint32_t size = hsim_read_u32(reader);
    return hsim_read_bytes(reader, size);
}

static size_t stored_size(MemberType type)
{
    return type == MEMBER_UINT64 || type == MEMBER_DOUBLE ? sizeof(uint64_t) : sizeof(uint32_t);
}

void hsim_write_record(Writer *writer, const Member *members, const void *object)
{
    const size_t begun = hsim_span_begin(writer);
    for (const Member *member = members; member->name; member++) {
        const void *item = (const uint8_t *)object + member->offset;
        if (member->type == MEMBER_BOOL)
            hsim_write_u32(writer, *(const bool *)item);
        else
            hsim_write_bytes(writer, item, stored_size(member->type));
    }
    hsim_span_end(writer, begun);
}

void hsim_read_members(Reader record, const Member *members, void *object)
{
    for (const Member *member = members; member->name; member++) {
        void *item = (uint8_t *)object + member->offset;
        const uint64_t value = read_number(&record, stored_size(member->type));
        if (member->type == MEMBER_BOOL)
            *(bool *)item = value != 0;
        else
            memcpy(item, &value, stored_size(member->type));
    }
}

const Member *hsim_first_difference(const Member *members, const void *first, const void *second)
{
    for (const Member *member = members; member->name; member++) {
        const size_t size = member->type == MEMBER_BOOL ? sizeof(bool) : stored_size(member->type);
        if (memcmp((const uint8_t *)first + member->offset,
                   (const uint8_t *)second + member->offset, size) != 0)
            return member;
    }
    return NULL;
}
