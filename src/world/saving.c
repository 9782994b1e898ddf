/* The public calls that save, restore, hash and print a world's state. */
#include "base/error.h"
#include "base/hash.h"
#include "snapshot/dump.h"
#include "snapshot/migrate.h"
#include "world/commands.h"
#include "world/world.h"

size_t hsim_world_save_size(const HsimWorld *world)
{
    return world ? save_size(&world->view) : 0;
}

size_t hsim_world_save_light_size(const HsimWorld *world)
{
    if (!world)
        return 0;
    const Save light = hsim_save_lighten(&world->view);
    return save_size(&light);
}

HsimStatus hsim_world_save(const HsimWorld *world, void *buffer, size_t size, HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    return hsim_save_write(&world->view, world->def.simd, buffer, size, error);
}

HsimStatus hsim_world_save_light(const HsimWorld *world, void *buffer, size_t size,
                                 HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    const Save light = hsim_save_lighten(&world->view);
    return hsim_save_write(&light, world->def.simd, buffer, size, error);
}

/* Leaves `block` in this release's layout. */
static HsimStatus migrate_and_validate(HsimWorld *world, StateBlock *block, HsimError *error)
{
    if (block->layout != &hsim_layout) {
        const StateBlock *shape = &world->view.block;
        if (hsim_migrate(block, &world->def, shape, world->spare, error) != HSIM_OK)
            return HSIM_ERROR_BAD_SAVE;
        *block = *shape;
        block->bytes = world->spare;
    }
    return hsim_validate(world->validator, block, error);
}

HsimStatus hsim_world_load(HsimWorld *world, const void *bytes, size_t size, HsimError *error)
{
    Save save;
    HsimStatus status = HSIM_OK;
    if (!hsim_save_open_like(&world->view, bytes, size, world->def.simd, &save.block)) {
        status = hsim_save_open(bytes, size, world->def.simd, &save, error);
        if (status == HSIM_OK)
            status = hsim_save_check_fit(&world->view.header, &save.header, error);
    }
    if (status != HSIM_OK)
        return status;
    status = migrate_and_validate(world, &save.block, error);
    if (status != HSIM_OK) {
        hsim_error_prefix(error, "save: ");
        return status;
    }
    uint8_t *state = (uint8_t *)world->state.world;
    const size_t stored = block_size(&save.block);
    memcpy(state, save.block.bytes, stored);
    memset(state + stored, 0, world->state.size - stored);
    return HSIM_OK;
}

HsimStatus hsim_world_restore(HsimWorld *world, const void *buffer, size_t size, HsimError *error)
{
    HsimCommand command = {.kind = HSIM_COMMAND_RESTORE, .as.save = {buffer, size}};
    return hsim_world_submit(world, &command, error);
}

HsimStatus hsim_world_copy(HsimWorld *world, const HsimWorld *source, HsimError *error)
{
    if (!world || !source)
        return fail_on_null(error, world ? "source" : "world");
    const size_t size = hsim_world_save_size(world);
    HsimStatus status = hsim_save_check_fit(&world->view.header, &source->view.header, error);
    if (status == HSIM_OK)
        status = hsim_world_save(source, world->spare, size, error);
    return status == HSIM_OK ? hsim_world_restore(world, world->spare, size, error) : status;
}

uint64_t hsim_world_hash(const HsimWorld *world)
{
    return world ? hash_kernels(world->def.simd)->bytes(world->state.world, world->state.size) : 0;
}

uint64_t hsim_world_part_hash(const HsimWorld *world, HsimPart part)
{
    if (!world || (uint32_t)part >= HSIM_PART_COUNT)
        return 0;
    uint32_t first = 0;
    while (hsim_layout.tables[first]->part != part)
        first++;
    uint32_t end = first;
    while (end < TABLE_COUNT && hsim_layout.tables[end]->part == part)
        end++;
    const StateBlock *block = &world->view.block;
    return hash_kernels(world->def.simd)
        ->bytes(block->bytes + block->offsets[first], block->offsets[end] - block->offsets[first]);
}

HsimStatus hsim_world_to_json(const HsimWorld *world, char *text, size_t capacity, size_t *length,
                              HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    return hsim_dump_save(&world->view, text, capacity, length, error);
}
