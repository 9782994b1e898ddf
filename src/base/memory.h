/* Allocation through the host's allocator. */
#ifndef HSIM_BASE_MEMORY_H
#define HSIM_BASE_MEMORY_H

#include <hoversim.h>

/* Refuses an allocator that has only one of its two functions. */
HsimStatus hsim_allocator_check(const HsimAllocator *allocator, HsimError *error);

/* Zeroed room for `count` items, even for none; NULL, as HSIM_ERROR_NO_MEMORY, on failure. */
void *hsim_allocate(const HsimAllocator *allocator, size_t count, size_t item_size,
                    HsimError *error);

/* hsim_allocate(), filled from `items`. */
void *hsim_duplicate(const HsimAllocator *allocator, const void *items, size_t count,
                     size_t item_size, HsimError *error);

/* The first address in `memory` that is a multiple of `alignment`. The memory must have that many
 * bytes to spare. */
static inline void *align_up(void *memory, size_t alignment)
{
    return (uint8_t *)memory + (0 - (uintptr_t)memory) % alignment;
}

/* NULL is ignored. */
void hsim_release(const HsimAllocator *allocator, const void *memory);

/* Bytes, or items of one type, that grow at the end. Start from {.allocator = ...}. */
typedef struct Buffer {
    HsimAllocator allocator;
    void *data;
    size_t size, capacity;
} Buffer;

/* Makes room for `extra` more bytes. After a failure, here and below, the buffer is unchanged. */
HsimStatus hsim_buffer_reserve(Buffer *buffer, size_t extra, HsimError *error);
HsimStatus hsim_buffer_append(Buffer *buffer, const void *bytes, size_t size, HsimError *error);
/* Leaves the buffer empty and ready for use. */
void hsim_buffer_free(Buffer *buffer);

#endif
