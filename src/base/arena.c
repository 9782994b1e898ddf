#include "base/arena.h"

/* The head of an allocation, as wide as it must be for what follows to be aligned. */
typedef union ArenaBlock {
    union ArenaBlock *older;
    max_align_t alignment;
} ArenaBlock;

void *hsim_arena_allocate(Arena *arena, size_t count, size_t item_size, HsimError *error)
{
    /* A size that would overflow becomes one that hsim_allocate() refuses. */
    const size_t units =
        count <= SIZE_MAX / item_size ? count * item_size / sizeof(ArenaBlock) + 2 : SIZE_MAX;
    ArenaBlock *block = hsim_allocate(&arena->allocator, units, sizeof *block, error);
    if (!block)
        return NULL;
    block->older = arena->newest;
    arena->newest = block;
    return block + 1;
}

void hsim_arena_free(Arena *arena)
{
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        hsim_release(&arena->allocator, block);
    }
}
