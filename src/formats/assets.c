#include "formats/assets.h"

#include <cJSON.h>
#include <stdio.h>

#include "base/hash.h"
#include "formats/colliders.h"
#include "formats/file.h"
#include "formats/gltf/asset.h"
#include "formats/gltf/uri.h"

/* This is also the name of the attachment that holds the model's JSON in a replay. No buffer's name
 * starts with a slash. */
#define MODEL_NAME_FORMAT "/assets/props/%s.glb"

/* ---- The table ---- */

static AssetEntry *entry_for(AssetTable *table, JsonReader *reader, const char *id)
{
    if (reader->status != HSIM_OK)
        return NULL;
    const size_t mask = table->slot_count - 1;
    size_t slot = (size_t)(hash_bytes(id, strlen(id)) & mask);
    while (table->slots[slot] && strcmp(table->slots[slot]->id, id) != 0)
        slot = (slot + 1) & mask;
    AssetEntry **entry = &table->slots[slot];
    if (!*entry && (*entry = hsim_json_allocate(reader, 1, sizeof **entry)) != NULL)
        (*entry)->id = id;
    return *entry;
}

AssetTable hsim_assets_open(Json definitions, size_t use_count, const char *track_path,
                            GltfFiles *files)
{
    JsonReader *reader = definitions.reader;
    AssetTable table = {.slot_count = 1, .track_path = track_path, .files = files};
    const cJSON *map = hsim_json_is_object(definitions) ? definitions.item : NULL;
    while (table.slot_count <= 2 * (use_count + (size_t)cJSON_GetArraySize(map)))
        table.slot_count *= 2;
    table.slots = (AssetEntry **)hsim_json_allocate(reader, table.slot_count, sizeof(AssetEntry *));
    for (const cJSON *item = map ? map->child : NULL; item; item = item->next) {
        AssetEntry *entry = entry_for(&table, reader, item->string);
        if (entry)
            entry->definition = (Json){.reader = reader, .item = item};
    }
    if (hsim_json_given(definitions))
        hsim_json_expect_object(definitions);
    return table;
}

/* ---- The `assets` key ---- */

static void read_collider(Json json, void *item)
{
    HsimCollider *collider = item;
    hsim_json_expect_object(json);
    hsim_read_collider_shape(json, "halfExtents", collider);
    hsim_read_collider_pose(json, collider);
}

static void read_definition(Json json, HsimAsset *asset)
{
    hsim_json_expect_object(json);
    asset->colliders = hsim_json_list(hsim_json_get(json, "colliders"), 0, HSIM_MAX_COLLIDERS,
                                      sizeof(HsimCollider), read_collider, &asset->collider_count);
    asset->archetype = hsim_read_archetype(hsim_json_get(json, "float"));
}

/* ---- Models ---- */

/* The JSON of the model at `path`, in the reader's arena. Colliders need nothing else. */
static GltfBytes read_model_text(GltfFiles *files, JsonReader *reader, const char *path)
{
    Buffer file = {.allocator = reader->arena->allocator};
    GltfDocument document = {0};
    hsim_gltf_read_file(files, reader, path, &file);
    if (reader->status == HSIM_OK)
        hsim_gltf_open(&document, reader, (GltfBytes){file.data, file.size}, files);
    const GltfBytes text = document.text;
    uint8_t *copy = hsim_json_allocate(reader, text.size, 1);
    if (copy && text.data)
        memcpy(copy, text.data, text.size);
    hsim_buffer_free(&file);
    hsim_json_close(reader);
    return (GltfBytes){copy, text.size};
}

/* Returns whether there is such a model. `reader` is the model's own. */
static bool read_model(const AssetTable *table, JsonReader *reader, const char *id,
                       GltfAsset *asset)
{
    const size_t size = sizeof MODEL_NAME_FORMAT + strlen(id);
    char *name = hsim_json_allocate(reader, size, 1);
    if (!name)
        return false;
    snprintf(name, size, MODEL_NAME_FORMAT, id);
    const char *path =
        table->track_path
            ? hsim_gltf_find_model(table->files, reader, table->track_path, name).model
            : NULL;
    reader->file = hsim_file_label(path ? path : name);
    const GltfBytes text = path ? read_model_text(table->files, reader, path)
                                : hsim_gltf_attachment(table->files, reader, name);
    if (!text.data)
        return false;
    GltfDocument document;
    hsim_gltf_open(&document, reader, text, table->files);
    hsim_gltf_read_asset(&document, asset);
    if (path)
        hsim_gltf_attach(table->files, reader, name, text);
    return hsim_json_close(reader) == HSIM_OK;
}

/* Under skip_missing a faulty model counts as none, as it will in a replay that lacks it. */
static bool find_model(const AssetTable *table, JsonReader *track_reader, AssetEntry *entry)
{
    Arena scratch = {.allocator = track_reader->arena->allocator};
    JsonReader reader = *track_reader;
    reader.arena = &scratch;
    reader.root = NULL;
    GltfAsset model;
    const bool found = read_model(table, &reader, entry->id, &model);
    if (reader.skip_missing)
        hsim_json_leave_out_failure(&reader, "the model is left out");
    track_reader->status = reader.status;
    hsim_arena_free(&scratch);

    HsimCollider *colliders =
        found ? hsim_json_allocate(track_reader, model.collider_count, sizeof *colliders) : NULL;
    if (!colliders)
        return false;
    memcpy(colliders, model.colliders, model.collider_count * sizeof *colliders);
    entry->asset.colliders = colliders;
    entry->asset.collider_count = model.collider_count;
    entry->asset.archetype = model.archetype;
    entry->has_animation = model.has_animation;
    return true;
}

/* ---- Ids ---- */

/* An id becomes part of a path, which is also tried with its escapes decoded. */
static void check_id(const char *id, Json use)
{
    const char *name = hsim_uri_decode_name(use.reader, id);
    if (name && (!*name || *name == '/' || strstr(name, "..") || strpbrk(name, "\\:")))
        hsim_json_want(use, "an id that is not empty, does not start with \"/\", and holds no "
                            "\"..\", \"\\\" or \":\"");
}

static AssetState resolve(const AssetTable *table, AssetEntry *entry)
{
    const Json use = entry->first_use;
    check_id(entry->id, use);
    entry->asset.id = hsim_json_keep_text(use.reader, entry->id);
    if (!json_ok(use))
        return ASSET_FAULTY;
    bool found = true;
    if (entry->definition.item) {
        read_definition(entry->definition, &entry->asset);
    } else if (!find_model(table, use.reader, entry)) {
        entry->asset.archetype = hsim_archetype_named(entry->id);
        found = entry->asset.archetype != HSIM_ARCHETYPE_NONE;
    }
    return !json_ok(use) ? ASSET_FAULTY : found ? ASSET_FOUND : ASSET_MISSING;
}

AssetEntry *hsim_assets_find(AssetTable *table, const char *id, Json use)
{
    AssetEntry *entry = entry_for(table, use.reader, id);
    if (entry && entry->state == ASSET_UNUSED) {
        entry->first_use = use;
        entry->state = resolve(table, entry);
        *(table->last ? &table->last->next : &table->first) = entry;
        table->last = entry;
    }
    return json_ok(use) ? entry : NULL;
}

void hsim_assets_report(const AssetTable *table)
{
    for (const AssetEntry *entry = table->first; entry; entry = entry->next) {
        if (entry->state == ASSET_FOUND || entry->copy_count == 0)
            continue;
        const uint32_t count = entry->copy_count;
        if (entry->state == ASSET_FAULTY)
            hsim_json_leave_out(entry->first_use, HSIM_ERROR_BAD_TRACK,
                                "the asset \"%.80s\" is faulty (found %u more)", entry->id, count);
        else
            hsim_json_leave_out(entry->first_use, HSIM_ERROR_IO,
                                "the asset \"%.80s\" is missing (found %u): put its .glb in the "
                                "track's folder, or its colliders under \"assets\"",
                                entry->id, count);
    }
}
