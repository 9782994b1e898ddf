#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/common.h"
#include "base/error.h"

HsimStatus hsim_allocator_check(const HsimAllocator *allocator, HsimError *error)
{
    if (!allocator->allocate == !allocator->release)
        return HSIM_OK;
    return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                     "allocator: wanted both allocate and release or neither, found one");
}

static void *allocate_raw(const HsimAllocator *allocator, size_t count, size_t item_size,
                          HsimError *error)
{
    void *memory = NULL;
    if (count <= SIZE_MAX / item_size) {
        const size_t size = count ? count * item_size : 1;
        memory = allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
    }
    if (!memory)
        hsim_error_set(error, HSIM_ERROR_NO_MEMORY, "out of memory: wanted %.0f bytes",
                       (double)count * (double)item_size);
    return memory;
}

void *hsim_allocate(const HsimAllocator *allocator, size_t count, size_t item_size,
                    HsimError *error)
{
    void *memory = allocate_raw(allocator, count, item_size, error);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void *hsim_duplicate(const HsimAllocator *allocator, const void *items, size_t count,
                     size_t item_size, HsimError *error)
{
    void *memory = allocate_raw(allocator, count, item_size, error);
    return memory && count ? memcpy(memory, items, count * item_size) : memory;
}

void hsim_release(const HsimAllocator *allocator, const void *memory)
{
    if (!allocator->release)
        free((void *)memory);
    else if (memory)
        allocator->release(allocator->context, (void *)memory);
}

HsimStatus hsim_buffer_reserve(Buffer *buffer, size_t extra, HsimError *error)
{
    if (extra <= buffer->capacity - buffer->size)
        return HSIM_OK;
    /* At least doubling keeps the copying linear. */
    const size_t growth = extra > buffer->size ? extra : buffer->size;
    const size_t capacity = growth > SIZE_MAX - buffer->size ? SIZE_MAX : buffer->size + growth;
    void *data = allocate_raw(&buffer->allocator, capacity, 1, error);
    if (!data)
        return HSIM_ERROR_NO_MEMORY;
    ASSERT(buffer->size <= buffer->capacity);
    if (buffer->size)
        memcpy(data, buffer->data, buffer->size);
    hsim_release(&buffer->allocator, buffer->data);
    buffer->data = data;
    buffer->capacity = capacity;
    return HSIM_OK;
}

HsimStatus hsim_buffer_append(Buffer *buffer, const void *bytes, size_t size, HsimError *error)
{
    const HsimStatus status = hsim_buffer_reserve(buffer, size, error);
    if (status == HSIM_OK && size) {
        memcpy((uint8_t *)buffer->data + buffer->size, bytes, size);
        buffer->size += size;
    }
    return status;
}

void hsim_buffer_free(Buffer *buffer)
{
    hsim_release(&buffer->allocator, buffer->data);
    *buffer = (Buffer){.allocator = buffer->allocator};
}
