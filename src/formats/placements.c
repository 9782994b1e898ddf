#include "formats/placements.h"

#include "formats/assets.h"
#include "formats/json_fields.h"
#include "formats/prop_line.h"
#include "formats/values.h"
#include "ground/placement.h"
#include "track/placement_def.h"

enum {
    /* Wording a fault searches the whole file, so skip_missing gives up after this many. */
    MAX_FAULTS = 100
};

typedef struct PlacementList {
    JsonReader *reader;
    AssetTable assets;
    PropLineContext lines;
    Buffer placements; /* Of HsimPlacement. */
    uint32_t asset_count, float_count, fault_count;
} PlacementList;

/* ---- Keys ---- */

/* Reads the keys that an asset prop and a prop line share. */
static void read_kind_and_material(Json json, HsimPlacement *placement)
{
    static const char *const FREEDOMS[] = {"locked", "yaw"};
    placement->material = hsim_read_material(hsim_json_get(json, "surface"));
    const Json rider = hsim_json_get(json, "waveRider"), dof = hsim_json_get(rider, "dof");
    if (hsim_json_given(rider) && hsim_json_expect_object(rider))
        placement->kind = dof.item && hsim_json_choice(dof, FREEDOMS, COUNT_OF(FREEDOMS)) > 0
                              ? HSIM_PLACEMENT_SPINNING_FLOAT
                              : HSIM_PLACEMENT_FLOAT;
}

static AssetEntry *read_asset(PlacementList *list, Json json)
{
    const Json id = hsim_json_get(json, "assetId");
    return hsim_assets_find(&list->assets, hsim_json_string(id), id);
}

/* ---- The list ---- */

static HsimPlacementKind kind_for(const HsimAsset *asset, HsimPlacementKind wanted)
{
    if (asset->archetype != HSIM_ARCHETYPE_NONE)
        return HSIM_PLACEMENT_SPINNING_FLOAT;
    const bool is_bare = asset->collider_count == 0 && wanted == HSIM_PLACEMENT_FIXED;
    return is_bare ? HSIM_PLACEMENT_SCENERY : wanted;
}

static void check_room(const PlacementList *list, Json at, HsimPlacementKind kind, double count)
{
    const size_t placed = list->placements.size / sizeof(HsimPlacement);
    if ((double)placed + count > HSIM_MAX_PLACEMENTS)
        hsim_json_fail(at, HSIM_ERROR_LIMIT,
                       "wanted at most %d placements in all, found %.10g with this",
                       HSIM_MAX_PLACEMENTS, (double)placed + count);
    if (kind_floats(kind) && list->float_count + count > HSIM_MAX_FLOATS)
        hsim_json_fail(at, HSIM_ERROR_LIMIT,
                       "wanted at most %d floats in all, found %.10g with this", HSIM_MAX_FLOATS,
                       list->float_count + count);
}

/* Adds `placement`, or else a copy of it at each place along `line`. After a failure it has added
 * nothing. */
static void add(PlacementList *list, Json json, AssetEntry *entry, HsimPlacement placement,
                const PropLine *line)
{
    JsonReader *reader = list->reader;
    if (!entry)
        return;
    placement.kind = kind_for(&entry->asset, placement.kind);
    placement.asset = entry->copy_count > 0 ? entry->index : list->asset_count;
    check_room(list, json, placement.kind, line ? line->copy_count : 1.0);
    const uint32_t count = !json_ok(json) ? 0 : line ? (uint32_t)line->copy_count : 1;
    if (count == 0 || entry->state != ASSET_FOUND) {
        entry->copy_count += (uint32_t)min_size(count, UINT32_MAX - entry->copy_count);
        return;
    }

    Buffer *all = &list->placements;
    reader->status = hsim_buffer_reserve(all, count * sizeof placement, reader->error);
    if (!json_ok(json))
        return;
    HsimPlacement *copies = (HsimPlacement *)all->data + all->size / sizeof placement;
    for (uint32_t i = 0; i < count; i++)
        copies[i] = placement;
    if (line)
        hsim_prop_line_expand(&list->lines, line, copies);
    if (!json_ok(json))
        return;
    all->size += count * sizeof placement;
    list->float_count += kind_floats(placement.kind) ? count : 0;
    list->asset_count += entry->copy_count == 0;
    entry->index = placement.asset;
    entry->copy_count += count;
}

static void read_prop(PlacementList *list, Json json)
{
    if (!hsim_json_is_text(hsim_json_get(json, "type"), "asset"))
        return;
    HsimPlacement placement = {0};
    hsim_json_read_struct(json, &hsim_placement_fields, &placement);
    hsim_json_read_member(json, &hsim_placement_fields, "scale", &placement);
    read_kind_and_material(json, &placement);
    const bool is_animated = hsim_json_flag(hsim_json_get(json, "animated"));
    AssetEntry *entry = read_asset(list, json);
    if (entry && is_animated && entry->has_animation)
        placement.kind = HSIM_PLACEMENT_SCENERY;
    add(list, json, entry, placement, NULL);
}

static void read_buoy(PlacementList *list, Json json)
{
    HsimPlacement placement = {0};
    hsim_json_read_struct(json, &hsim_placement_fields, &placement);
    add(list, json, hsim_assets_find(&list->assets, "buoy", json), placement, NULL);
}

static void read_line(PlacementList *list, Json json)
{
    HsimPlacement placement = {0};
    const PropLine line = hsim_prop_line_read(&list->lines, json);
    read_kind_and_material(json, &placement);
    add(list, json, read_asset(list, json), placement, &line);
}

/* Release 1.0.0 passed over these keys under skip_missing, so there a fault is only a notice. */
static void tolerate_fault(PlacementList *list)
{
    JsonReader *reader = list->reader;
    if (!reader->skip_missing || reader->status == HSIM_OK)
        return;
    hsim_json_leave_out_failure(reader, ++list->fault_count < MAX_FAULTS
                                            ? "it is left out"
                                            : "it and all later placements are left out");
}

static void read_list(PlacementList *list, Json items, void (*read)(PlacementList *, Json))
{
    hsim_json_length(items, 0, UINT32_MAX);
    tolerate_fault(list);
    for (Json json = hsim_json_first(items); json.item && list->fault_count < MAX_FAULTS;
         json = hsim_json_next(json)) {
        read(list, json);
        tolerate_fault(list);
    }
}

static void copy_into_def(const PlacementList *list, HsimTrackDef *def)
{
    const size_t count = list->placements.size / sizeof(HsimPlacement);
    HsimAsset *assets = hsim_json_allocate(list->reader, list->asset_count, sizeof *assets);
    HsimPlacement *placements = hsim_json_allocate(list->reader, count, sizeof *placements);
    if (!placements || count == 0)
        return;
    for (const AssetEntry *entry = list->assets.first; entry; entry = entry->next) {
        if (entry->state == ASSET_FOUND && entry->copy_count > 0)
            assets[entry->index] = entry->asset;
    }
    def->assets = assets;
    def->asset_count = list->asset_count;
    def->placements = memcpy(placements, list->placements.data, list->placements.size);
    def->placement_count = (uint32_t)count;
}

static size_t length_if_list(Json json)
{
    return hsim_json_is_list(json) ? hsim_json_length(json, 0, UINT32_MAX) : 0;
}

void hsim_read_placements(Json root, const char *track_path, GltfFiles *files, HsimTrackDef *def)
{
    if (!json_ok(root))
        return;
    const Json props = hsim_json_get(root, "props"), lines = hsim_json_get(root, "propLines");
    const size_t id_count = length_if_list(props) + length_if_list(lines) + 1;
    PlacementList list = {
        .reader = root.reader,
        .assets = hsim_assets_open(hsim_json_get(root, "assets"), id_count, track_path, files),
        .lines = {.def = def, .splines = hsim_json_get(root, "aiSplines")},
        .placements.allocator = def->allocator};
    /* Release 1.0.0 loaded a track whatever its `assets` held. */
    hsim_json_leave_out_failure(root.reader, "the key is ignored");

    read_list(&list, props, read_prop);
    read_list(&list, hsim_json_get(root, "waveRiderBuoys"), read_buoy);
    read_list(&list, lines, read_line);
    hsim_assets_report(&list.assets);
    copy_into_def(&list, def);
    hsim_prop_lines_close(&list.lines);
    hsim_buffer_free(&list.placements);
}
