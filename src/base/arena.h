/* Allocations that are all freed together. */
#ifndef HSIM_BASE_ARENA_H
#define HSIM_BASE_ARENA_H

#include "base/memory.h"

/* Start from {.allocator = ...}. */
typedef struct Arena {
    HsimAllocator allocator;
    union ArenaBlock *newest;
} Arena;

/* As hsim_allocate(). */
void *hsim_arena_allocate(Arena *arena, size_t count, size_t item_size, HsimError *error);
void hsim_arena_free(Arena *arena);

#endif
