/* Finds the assets that a track places, each once, by its id. */
#ifndef HSIM_FORMATS_ASSETS_H
#define HSIM_FORMATS_ASSETS_H

#include "formats/gltf/files.h"

typedef enum AssetState {
    ASSET_UNUSED,
    ASSET_FOUND,
    ASSET_MISSING,
    ASSET_FAULTY
} AssetState;

typedef struct AssetEntry {
    const char *id;  /* NULL in a free slot. */
    Json definition; /* Its member of the `assets` key, if it has one. */
    Json first_use;
    AssetState state;
    HsimAsset asset;
    bool has_animation;
    uint32_t index;          /* Among the def's assets, once it has a placement. */
    uint32_t copy_count;     /* The placements that ask for it. */
    struct AssetEntry *next; /* In order of first use. */
} AssetEntry;

typedef struct AssetTable {
    AssetEntry **slots; /* A hash table with linear probing. */
    size_t slot_count;  /* A power of two. */
    AssetEntry *first, *last;
    const char *track_path; /* With NULL, no file is read. */
    GltfFiles *files;
} AssetTable;

/* `definitions` is the `assets` key. There is room for `use_count` other ids. */
AssetTable hsim_assets_open(Json definitions, size_t use_count, const char *track_path,
                            GltfFiles *files);

/* Looks for the asset in the definitions, then as a model, and then among those built in. `use` is
 * the place that messages name. Returns NULL after a failure. */
AssetEntry *hsim_assets_find(AssetTable *table, const char *id, Json use);

/* Reports each id that was left out, with its number of copies. */
void hsim_assets_report(const AssetTable *table);

#endif
