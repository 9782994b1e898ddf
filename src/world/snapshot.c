#include "world/snapshot.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/hash.h"
#include "world/world.h"

#define CHECKED_FROM offsetof(SaveHeader, format_version)

_Static_assert(sizeof(SaveHeader) == 48, "the header has no padding");

static size_t light_state_size(const HsimWorld *world)
{
    return world->state.size - world->def.max_bikes * sizeof(Trail);
}

static uint64_t checksum(HsimSimd simd, const void *save, size_t state_size)
{
    return hash_kernels(simd)->bytes((const uint8_t *)save + CHECKED_FROM,
                                     sizeof(SaveHeader) - CHECKED_FROM + state_size);
}

Save hsim_save_view(const HsimWorld *world)
{
    Save save = {
        .header = {.format_version = SAVE_FORMAT_VERSION,
                   .layout_version = LAYOUT_VERSION,
                   .behaviour_version = HSIM_BEHAVIOUR_VERSION,
                   .track_hash = world->def.track->info.hash,
                   .tick_rate = world->def.tick_rate,
                   .max_bikes = world->def.max_bikes,
                   .state_size = (uint32_t)world->state.size},
        .block = {&hsim_layout, (const uint8_t *)world->state.world, world->def.max_bikes, false},
    };
    memcpy(save.header.magic, HSIM_SAVE_MAGIC, sizeof save.header.magic);
    return save;
}

size_t hsim_world_save_size(const HsimWorld *world)
{
    return world ? sizeof(SaveHeader) + world->state.size : 0;
}

size_t hsim_world_save_light_size(const HsimWorld *world)
{
    return world ? sizeof(SaveHeader) + light_state_size(world) : 0;
}

static HsimStatus write_save(const HsimWorld *world, bool light, uint8_t *buffer, size_t size,
                             HsimError *error)
{
    if (!world || !buffer)
        return fail_on_null(error, world ? "buffer" : "world");
    SaveHeader header = hsim_save_view(world).header;
    if (light) {
        header.light = 1;
        header.state_size = (uint32_t)light_state_size(world);
    }
    if (size < sizeof header + header.state_size)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "size: wanted room for %zu bytes, found %zu",
                         sizeof header + header.state_size, size);
    memcpy(buffer, &header, sizeof header);
    memcpy(buffer + sizeof header, world->state.world, header.state_size);
    const uint64_t sum = checksum(world->def.simd, buffer, header.state_size);
    memcpy(buffer + offsetof(SaveHeader, checksum), &sum, sizeof sum);
    return HSIM_OK;
}

HsimStatus hsim_world_save(const HsimWorld *world, void *buffer, size_t size, HsimError *error)
{
    return write_save(world, false, buffer, size, error);
}

HsimStatus hsim_world_save_light(const HsimWorld *world, void *buffer, size_t size,
                                 HsimError *error)
{
    return write_save(world, true, buffer, size, error);
}

static HsimStatus fail_cut_short(HsimError *error, uint64_t wanted, size_t found)
{
    return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                     "save is cut short: wanted %" PRIu64 " bytes, found %zu", wanted, found);
}

/* Checks what holds for a save of any layout. */
static HsimStatus read_header(const void *bytes, size_t size, HsimSimd simd, SaveHeader *header,
                              HsimError *error)
{
    if (!bytes)
        return fail_on_null(error, "save");
    if (size < sizeof *header)
        return fail_cut_short(error, sizeof *header, size);
    memcpy(header, bytes, sizeof *header);
    if (memcmp(header->magic, HSIM_SAVE_MAGIC, sizeof header->magic) != 0)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "not a save: wanted it to start with " HSIM_SAVE_MAGIC ", found \"%.8s\"",
                         header->magic);
    if (header->state_size > size - sizeof *header)
        return fail_cut_short(error, (uint64_t)header->state_size + sizeof *header, size);
    const uint64_t sum = checksum(simd, bytes, header->state_size);
    if (sum != header->checksum)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "save is damaged: wanted checksum %016" PRIx64 ", found %016" PRIx64,
                         header->checksum, sum);
    if (header->format_version != SAVE_FORMAT_VERSION)
        return hsim_fail(error, HSIM_ERROR_VERSION, "save: wanted format version %d, found %d",
                         SAVE_FORMAT_VERSION, header->format_version);
    if (header->max_bikes - 1 >= HSIM_MAX_BIKES || header->light > 1 ||
        header->state_size < sizeof(uint64_t))
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "save: wanted 1 to %d slots, kind 0 or 1 and a state, found %" PRIu32
                         " slots, kind %" PRIu32 " and %" PRIu32 " bytes",
                         HSIM_MAX_BIKES, header->max_bikes, header->light, header->state_size);
    return HSIM_OK;
}

static HsimStatus find_block(const void *bytes, Save *save, HsimError *error)
{
    const SaveHeader *header = &save->header;
    save->block =
        (Block){hsim_layout_find(header->layout_version), (const uint8_t *)bytes + sizeof *header,
                header->max_bikes, header->light != 0};
    if (!save->block.layout)
        return hsim_fail(error, HSIM_ERROR_VERSION,
                         "save: wanted a layout version from 1 to %d, found %d", LAYOUT_VERSION,
                         header->layout_version);
    const size_t size = hsim_block_offset(&save->block, block_table_count(&save->block));
    if (size != header->state_size)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "save: wanted %zu bytes of state for its layout, found %" PRIu32, size,
                         header->state_size);
    return HSIM_OK;
}

HsimStatus hsim_save_open(const void *bytes, size_t size, Save *save, HsimError *error)
{
    const HsimStatus status = read_header(bytes, size, hsim_simd_widest(), &save->header, error);
    return status == HSIM_OK ? find_block(bytes, save, error) : status;
}

HsimStatus hsim_save_get_info(const void *buffer, size_t size, HsimSaveInfo *info, HsimError *error)
{
    if (!info)
        return fail_on_null(error, "info");
    SaveHeader header;
    const HsimStatus status = read_header(buffer, size, hsim_simd_widest(), &header, error);
    if (status != HSIM_OK)
        return status;
    const uint8_t *state = (const uint8_t *)buffer + sizeof header;
    *info = (HsimSaveInfo){.format_version = header.format_version,
                           .layout_version = header.layout_version,
                           .behaviour_version = header.behaviour_version,
                           .tick_rate = header.tick_rate,
                           .max_bikes = header.max_bikes,
                           .light = header.light != 0,
                           .track_hash = header.track_hash,
                           .hash = hash_bytes(state, header.state_size),
                           .size = sizeof header + header.state_size};
    memcpy(&info->tick, state, sizeof info->tick);
    return HSIM_OK;
}

static HsimStatus check_identity(const HsimWorld *world, const SaveHeader *found, HsimError *error)
{
    const SaveHeader wanted = hsim_save_view(world).header;
    if (found->behaviour_version != wanted.behaviour_version)
        return hsim_fail(error, HSIM_ERROR_VERSION,
                         "save: the behaviour version differs: wanted %d, found %" PRIu32,
                         HSIM_BEHAVIOUR_VERSION, found->behaviour_version);
    if (found->layout_version != wanted.layout_version)
        return hsim_fail(error, HSIM_ERROR_VERSION, "save: wanted layout version %d, found %d",
                         LAYOUT_VERSION, found->layout_version);
    if (found->track_hash != wanted.track_hash)
        return hsim_fail(error, HSIM_ERROR_MISMATCH,
                         "save is from another track: wanted hash %016" PRIx64
                         ", found %016" PRIx64,
                         wanted.track_hash, found->track_hash);
    if (found->tick_rate != wanted.tick_rate)
        return hsim_fail(error, HSIM_ERROR_MISMATCH,
                         "save: tick_rate: wanted %" PRIu32 ", found %" PRIu32, wanted.tick_rate,
                         found->tick_rate);
    if (found->max_bikes != wanted.max_bikes)
        return hsim_fail(error, HSIM_ERROR_MISMATCH,
                         "save: max_bikes: wanted %" PRIu32 ", found %" PRIu32, wanted.max_bikes,
                         found->max_bikes);
    return HSIM_OK;
}

HsimStatus hsim_snapshot_restore(HsimWorld *world, const void *bytes, size_t size, HsimError *error)
{
    Save save;
    HsimStatus status = read_header(bytes, size, world->def.simd, &save.header, error);
    if (status == HSIM_OK)
        status = check_identity(world, &save.header, error);
    if (status == HSIM_OK)
        status = find_block(bytes, &save, error);
    if (status != HSIM_OK)
        return status;
    status = hsim_validate(world, &save.block, error);
    if (status != HSIM_OK) {
        hsim_error_prefix(error, "save: ");
        return status;
    }
    uint8_t *state = (uint8_t *)world->state.world;
    memcpy(state, save.block.bytes, save.header.state_size);
    memset(state + save.header.state_size, 0, world->state.size - save.header.state_size);
    return HSIM_OK;
}

HsimStatus hsim_world_restore(HsimWorld *world, const void *buffer, size_t size, HsimError *error)
{
    const HsimCommand command = {.kind = HSIM_COMMAND_RESTORE, .as.save = {buffer, size}};
    return hsim_world_apply(world, &command, error);
}

HsimStatus hsim_world_copy(HsimWorld *world, const HsimWorld *source, HsimError *error)
{
    if (!world || !source)
        return fail_on_null(error, world ? "source" : "world");
    const SaveHeader header = hsim_save_view(source).header;
    void *room = hsim_validator_room(world->validator);
    const size_t size = hsim_world_save_size(world);
    HsimStatus status = check_identity(world, &header, error);
    if (status == HSIM_OK)
        status = hsim_world_save(source, room, size, error);
    return status == HSIM_OK ? hsim_world_restore(world, room, size, error) : status;
}

uint64_t hsim_world_part_hash(const HsimWorld *world, HsimPart part)
{
    if (!world || (uint32_t)part >= HSIM_PART_COUNT)
        return 0;
    uint32_t first = 0;
    while (hsim_layout.tables[first].part != part)
        first++;
    uint32_t end = first;
    while (end < TABLE_COUNT && hsim_layout.tables[end].part == part)
        end++;
    const Block block = hsim_save_view(world).block;
    const size_t offset = hsim_block_offset(&block, first);
    return hash_kernels(world->def.simd)
        ->bytes(block.bytes + offset, hsim_block_offset(&block, end) - offset);
}
