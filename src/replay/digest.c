#include "replay/digest.h"

#include "base/hash.h"
#include "world/world.h"

/* A kind that is missing here is only slower. */
static bool changes_one_bike_only(HsimCommandKind kind)
{
    return kind == HSIM_COMMAND_SET_INTENT || kind == HSIM_COMMAND_SET_VELOCITY ||
           kind == HSIM_COMMAND_PUSH || kind == HSIM_COMMAND_SET_METER ||
           kind == HSIM_COMMAND_BOOST || kind == HSIM_COMMAND_SET_STATS ||
           kind == HSIM_COMMAND_SET_FOOTPRINT || kind == HSIM_COMMAND_SET_MOVES;
}

static void hash_bike(StateDigest *digest, const HsimWorld *world, uint32_t slot)
{
    const uint64_t hash =
        hash_kernels(world->def.simd)->bytes(&world->state.bikes[slot], sizeof(Bike));
    digest->sum += hash - digest->bikes[slot];
    digest->bikes[slot] = hash;
}

uint64_t hsim_digest_update(StateDigest *digest, const HsimWorld *world, const HsimCommand *command)
{
    if (digest->valid && changes_one_bike_only(command->kind)) {
        hash_bike(digest, world, slot_of(command->bike));
        return digest->sum;
    }
    digest->valid = true;
    const StateBlock *block = &world->view.block;
    const HashKernels *hash = hash_kernels(world->def.simd);
    const size_t after_bikes = block->offsets[TABLE_bikes + 1];
    digest->sum = hash->bytes(block->bytes, block->offsets[TABLE_bikes]) +
                  hash->bytes(block->bytes + after_bikes, block_size(block) - after_bikes);
    for (uint32_t slot = 0; slot < world->def.max_bikes; slot++) {
        digest->bikes[slot] = 0;
        hash_bike(digest, world, slot);
    }
    return digest->sum;
}
