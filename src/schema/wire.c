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

/* Encodes or decodes the numbers of a struct that one version added. */
typedef struct Codec {
    Writer *writer; /* NULL when reading. */
    Reader *reader;
    uint32_t version;
} Codec;

static void code_number(const Codec *codec, const Field *field, void *item)
{
    const bool is_bool = field->type == FIELD_BOOL;
    const size_t size = is_bool ? sizeof(uint32_t) : field_item_size(field);
    if (codec->writer && is_bool) {
        hsim_write_u32(codec->writer, *(const bool *)item);
    } else if (codec->writer) {
        hsim_write_bytes(codec->writer, item, size);
    } else {
        uint64_t bits = read_number(codec->reader, size);
        bits = is_bool ? bits != 0 : bits;
        if (!codec->reader->overrun)
            memcpy(item, &bits, field_item_size(field));
    }
}

static void code_fields(const Codec *codec, const FieldTable *table, uint8_t *object,
                        uint32_t parent_since)
{
    for (uint32_t f = 0; f < table->field_count; f++) {
        const Field *field = &table->fields[f];
        const uint32_t since = field->since > parent_since ? field->since : parent_since;
        for (uint32_t i = 0; i < field->count; i++) {
            uint8_t *item = object + field_item_offset(field, i);
            if (field->type == FIELD_STRUCT)
                code_fields(codec, field->members, item, since);
            else if (since == codec->version)
                code_number(codec, field, item);
        }
    }
}

static void code_every_version(Codec codec, const FieldTable *table, void *object)
{
    for (codec.version = 0; codec.version <= HSIM_BEHAVIOUR_VERSION; codec.version++)
        code_fields(&codec, table, object, 0);
}

void hsim_read_fields(Reader record, const FieldTable *table, void *object)
{
    hsim_fields_set_defaults(table, object);
    code_every_version((Codec){.reader = &record}, table, object);
}

void hsim_write_record(Writer *writer, const FieldTable *table, const void *object)
{
    const size_t begun = hsim_span_begin(writer);
    code_every_version((Codec){.writer = writer}, table, (void *)object);
    hsim_span_end(writer, begun);
}
