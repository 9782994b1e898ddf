/* A save is a header and a copy of the state block. */
#ifndef HSIM_WORLD_SNAPSHOT_H
#define HSIM_WORLD_SNAPSHOT_H

#include "world/layout.h"
#include "world/validate.h"

#define SAVE_FORMAT_VERSION 1

typedef struct SaveHeader {
    char magic[8];
    uint64_t checksum; /* XXH3 of all that follows it. */
    uint16_t format_version, layout_version;
    uint32_t behaviour_version;
    uint64_t track_hash;
    uint32_t tick_rate, max_bikes;
    uint32_t light;
    uint32_t state_size;
} SaveHeader;

/* A save whose length and checksum are right. Its fields may hold anything. */
typedef struct Save {
    SaveHeader header;
    Block block;
} Save;

/* Fails as HSIM_ERROR_VERSION for a layout that this release does not know. */
HsimStatus hsim_save_open(const void *bytes, size_t size, Save *save, HsimError *error);
/* A world's state as if it had been saved, with no checksum and no copy. */
Save hsim_save_view(const HsimWorld *world);

/* Checks everything, then copies a save into the state block. Scratch is left stale. */
HsimStatus hsim_snapshot_restore(HsimWorld *world, const void *bytes, size_t size,
                                 HsimError *error);

#endif
