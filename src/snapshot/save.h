/* A save is a header and a copy of the state block. docs/formats.md sets out its bytes. */
#ifndef HSIM_SNAPSHOT_SAVE_H
#define HSIM_SNAPSHOT_SAVE_H

#include "snapshot/layout.h"

#define SAVE_FORMAT_VERSION 2

typedef struct SaveHeader {
    char magic[8];
    uint64_t checksum; /* XXH3 of all that follows it. */
    uint16_t format_version, layout_version;
    uint32_t behaviour_version;
    uint64_t track_hash;
    uint32_t tick_rate, max_bikes;
    uint32_t light;
    uint32_t body_size; /* Of all that follows it. Format 1 has the state next. */
    uint64_t extended_hash;
    uint16_t rows[MAX_TABLES];
} SaveHeader;

/* The part of the header that every format has. */
#define SAVE_PREFIX_SIZE offsetof(SaveHeader, extended_hash)

/* A save whose length, checksum and row counts are right. Its fields may hold anything. */
typedef struct Save {
    SaveHeader header;
    StateBlock block;
} Save;

/* A world's state as if it had been saved, with no checksum and no copy. */
Save hsim_save_view(const HsimWorldDef *def, const void *state);

/* The same, less its last table. */
Save hsim_save_lighten(const Save *save);

static inline size_t save_size(const Save *save)
{
    return SAVE_PREFIX_SIZE + save->header.body_size;
}

HsimStatus hsim_save_write(const Save *save, HsimSimd simd, void *buffer, size_t size,
                           HsimError *error);

/* Fails as HSIM_ERROR_VERSION for a layout that this release does not know. */
HsimStatus hsim_save_open(const void *bytes, size_t size, HsimSimd simd, Save *save,
                          HsimError *error);

/* A quick way to open most saves. If `bytes` is an undamaged save with the very header of `like`,
 * this fills `block` and returns true. */
bool hsim_save_open_like(const Save *like, const void *bytes, size_t size, HsimSimd simd,
                         StateBlock *block);

/* Whether a world whose own saves have the header `wanted` can take one with `found`. */
HsimStatus hsim_save_check_fit(const SaveHeader *wanted, const SaveHeader *found, HsimError *error);

#endif
