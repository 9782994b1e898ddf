#include "snapshot/save.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/hash.h"
#include "snapshot/migrate.h"

#define CHECKED_FROM offsetof(SaveHeader, format_version)

_Static_assert(SAVE_PREFIX_SIZE == 48 && sizeof(SaveHeader) == 80, "the header has no padding");

static size_t header_size(const SaveHeader *header)
{
    return header->format_version == 1 ? SAVE_PREFIX_SIZE : sizeof *header;
}

static uint64_t checksum(HsimSimd simd, const void *save, const SaveHeader *header)
{
    return hash_kernels(simd)->bytes((const uint8_t *)save + CHECKED_FROM,
                                     SAVE_PREFIX_SIZE - CHECKED_FROM + header->body_size);
}

static Save save_of_block(SaveHeader header, StateBlock block)
{
    header.body_size = (uint32_t)(sizeof header - SAVE_PREFIX_SIZE + block_size(&block));
    for (uint32_t table = 0; table < TABLE_COUNT; table++)
        header.rows[table] = (uint16_t)block.rows[table];
    return (Save){header, block};
}

Save hsim_save_view(const HsimWorldDef *def, const void *state)
{
    SaveHeader header = {.format_version = SAVE_FORMAT_VERSION,
                         .layout_version = LAYOUT_VERSION,
                         .behaviour_version = HSIM_BEHAVIOUR_VERSION,
                         .track_hash = def->track->info.hash,
                         .tick_rate = def->tick_rate,
                         .max_bikes = def->max_bikes,
                         .extended_hash = def->track->info.extended_hash};
    memcpy(header.magic, HSIM_SAVE_MAGIC, sizeof header.magic);
    return save_of_block(header, hsim_state_block(def, state));
}

Save hsim_save_lighten(const Save *save)
{
    SaveHeader header = save->header;
    header.light = 1;
    header.rows[TABLE_COUNT - 1] = 0;
    return save_of_block(header, hsim_block_make(&hsim_layout, save->block.bytes, header.rows));
}

HsimStatus hsim_save_write(const Save *save, HsimSimd simd, void *buffer, size_t size,
                           HsimError *error)
{
    uint8_t *bytes = buffer;
    if (!bytes)
        return fail_on_null(error, "buffer");
    if (size < save_size(save))
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "size: wanted room for %zu bytes, found %zu", save_size(save), size);
    memcpy(bytes, &save->header, sizeof save->header);
    memcpy(bytes + sizeof save->header, save->block.bytes, block_size(&save->block));
    const uint64_t sum = checksum(simd, bytes, &save->header);
    memcpy(bytes + offsetof(SaveHeader, checksum), &sum, sizeof sum);
    return HSIM_OK;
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
    *header = (SaveHeader){0};
    if (!bytes)
        return fail_on_null(error, "save");
    if (size < SAVE_PREFIX_SIZE)
        return fail_cut_short(error, SAVE_PREFIX_SIZE, size);
    memcpy(header, bytes, SAVE_PREFIX_SIZE);
    if (memcmp(header->magic, HSIM_SAVE_MAGIC, sizeof header->magic) != 0)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "not a save: wanted it to start with " HSIM_SAVE_MAGIC ", found \"%.8s\"",
                         header->magic);
    if (header->body_size > size - SAVE_PREFIX_SIZE)
        return fail_cut_short(error, (uint64_t)header->body_size + SAVE_PREFIX_SIZE, size);
    const uint64_t sum = checksum(simd, bytes, header);
    if (sum != header->checksum)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "save is damaged: wanted checksum %016" PRIx64 ", found %016" PRIx64,
                         header->checksum, sum);
    if (header->format_version < 1 || header->format_version > SAVE_FORMAT_VERSION)
        return hsim_fail(error, HSIM_ERROR_VERSION,
                         "save: wanted a format version from 1 to %d, found %d",
                         SAVE_FORMAT_VERSION, header->format_version);
    if (header->max_bikes - 1 >= HSIM_MAX_BIKES || header->light > 1 ||
        SAVE_PREFIX_SIZE + header->body_size < header_size(header) + sizeof(uint64_t))
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "save: wanted 1 to %d slots, kind 0 or 1 and a state, found %" PRIu32
                         " slots, kind %" PRIu32 " and %" PRIu32 " bytes",
                         HSIM_MAX_BIKES, header->max_bikes, header->light, header->body_size);
    if (header->format_version > 1)
        memcpy(header, bytes, sizeof *header);
    return HSIM_OK;
}

static size_t stored_state_size(const SaveHeader *header)
{
    return SAVE_PREFIX_SIZE + header->body_size - header_size(header);
}

/* Only a list's length is free to vary. The rest follow from the header, as all do in format 1. */
static uint16_t implied_rows(const SaveHeader *header, const Layout *layout, uint32_t table)
{
    if (header->light && table == layout->table_count - 1)
        return 0;
    const TableKind kind = layout->tables[table]->kind;
    if (kind == TABLE_LIST)
        return header->rows[table];
    return kind == TABLE_PER_BIKE ? (uint16_t)header->max_bikes : 1;
}

static HsimStatus find_block(const uint8_t *bytes, Save *save, HsimError *error)
{
    const SaveHeader *header = &save->header;
    const Layout *layout = hsim_layout_find(header->layout_version);
    if (!layout)
        return hsim_fail(error, HSIM_ERROR_VERSION,
                         "save: wanted a layout version from 1 to %d, found %d", LAYOUT_VERSION,
                         header->layout_version);
    uint16_t rows[MAX_TABLES] = {0};
    for (uint32_t table = 0; table < layout->table_count; table++)
        rows[table] = implied_rows(header, layout, table);
    save->block = hsim_block_make(layout, bytes + header_size(header), rows);
    if (block_size(&save->block) != stored_state_size(header))
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "save: wanted %zu bytes of state for its layout, found %zu",
                         block_size(&save->block), stored_state_size(header));
    if (header->format_version > 1 && memcmp(rows, header->rows, sizeof rows) != 0)
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                         "save: wanted row counts that fit its %" PRIu32 " slots, found others",
                         header->max_bikes);
    return HSIM_OK;
}

HsimStatus hsim_save_open(const void *bytes, size_t size, HsimSimd simd, Save *save,
                          HsimError *error)
{
    const HsimStatus status = read_header(bytes, size, simd, &save->header, error);
    return status == HSIM_OK ? find_block(bytes, save, error) : status;
}

bool hsim_save_open_like(const Save *like, const void *bytes, size_t size, HsimSimd simd,
                         StateBlock *block)
{
    const SaveHeader *wanted = &like->header;
    const uint8_t *save = bytes;
    if (!save || size < save_size(like) || memcmp(save, wanted->magic, sizeof wanted->magic) != 0 ||
        memcmp(save + CHECKED_FROM, (const uint8_t *)wanted + CHECKED_FROM,
               sizeof *wanted - CHECKED_FROM) != 0)
        return false;
    *block = like->block;
    block->bytes = save + sizeof *wanted;
    const uint64_t sum = checksum(simd, save, wanted);
    return memcmp(save + offsetof(SaveHeader, checksum), &sum, sizeof sum) == 0;
}

HsimStatus hsim_save_get_info(const void *buffer, size_t size, HsimSaveInfo *info, HsimError *error)
{
    if (!info)
        return fail_on_null(error, "info");
    SaveHeader header;
    const HsimStatus status = read_header(buffer, size, hsim_simd_widest(), &header, error);
    if (status != HSIM_OK)
        return status;
    const uint8_t *state = (const uint8_t *)buffer + header_size(&header);
    *info = (HsimSaveInfo){.format_version = header.format_version,
                           .layout_version = header.layout_version,
                           .behaviour_version = header.behaviour_version,
                           .tick_rate = header.tick_rate,
                           .max_bikes = header.max_bikes,
                           .light = header.light != 0,
                           .track_hash = header.track_hash,
                           .hash = hash_bytes(state, stored_state_size(&header)),
                           .size = SAVE_PREFIX_SIZE + header.body_size,
                           .track_extended_hash = header.extended_hash};
    memcpy(&info->tick, state, sizeof info->tick);
    return HSIM_OK;
}

static HsimStatus fail_on_track(HsimError *error, const char *which, uint64_t wanted,
                                uint64_t found)
{
    return hsim_fail(error, HSIM_ERROR_MISMATCH,
                     "save is from another track: wanted %s %016" PRIx64 ", found %016" PRIx64,
                     which, wanted, found);
}

static HsimStatus fail_on_setting(HsimError *error, const char *name, uint32_t wanted,
                                  uint32_t found)
{
    return hsim_fail(error, HSIM_ERROR_MISMATCH, "save: %s: wanted %" PRIu32 ", found %" PRIu32,
                     name, wanted, found);
}

HsimStatus hsim_save_check_fit(const SaveHeader *wanted, const SaveHeader *found, HsimError *error)
{
    if (found->behaviour_version > wanted->behaviour_version)
        return hsim_fail(error, HSIM_ERROR_VERSION,
                         "save: the behaviour version differs: wanted %d or older, found %" PRIu32,
                         HSIM_BEHAVIOUR_VERSION, found->behaviour_version);
    if (found->track_hash != wanted->track_hash)
        return fail_on_track(error, "hash", wanted->track_hash, found->track_hash);
    if (found->format_version > 1 && found->extended_hash != wanted->extended_hash)
        return fail_on_track(error, "extended hash", wanted->extended_hash, found->extended_hash);
    if (found->tick_rate != wanted->tick_rate)
        return fail_on_setting(error, "tick_rate", wanted->tick_rate, found->tick_rate);
    if (found->max_bikes != wanted->max_bikes)
        return fail_on_setting(error, "max_bikes", wanted->max_bikes, found->max_bikes);
    return HSIM_OK;
}
