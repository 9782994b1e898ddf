#include "track/track_def.h"

#include "base/error.h"
#include "course/course.h"
#include "ground/placement.h"
#include "ground/solid_def.h"
#include "track/pack.h"
#include "track/placement_def.h"
#include "water/sea_def.h"

#define SIZE_FIELD(Struct, member, ...)                                                            \
    FIELD(Struct, member, MIN_COURSE_SIZE_M, MAX_COURSE_SIZE_M, __VA_ARGS__)

static const char *check_track(const void *object, HsimError *error)
{
    const HsimTrackDef *def = object;
    if (def->line_count != 1)
        return NULL;
    hsim_error_set(error, HSIM_ERROR_BAD_TRACK, "wanted 2 or more points, or none, found 1");
    return "line";
}

/* Replays store these structs in the order of their tables, so no line may move. A new member
 * needs `.since`, which also puts it in the second hash whenever it differs from its default. */

static const Field GATE[] = {
    FIELD_NESTED(HsimGate, position, hsim_position_fields, KEY("position", KEY_REQUIRED)),
    FIELD_NESTED(HsimGate, rotation, hsim_rotation_fields, .key = "rotation"),
    SIZE_FIELD(HsimGate, half_width, KEY("halfWidth", KEY_POSITIVE | KEY_REQUIRED)),
    SIZE_FIELD(HsimGate, height, KEY("height", KEY_POSITIVE | KEY_REQUIRED)),
};
static const FieldTable GATE_FIELDS = FIELD_TABLE(HsimGate, GATE);

static const Field PAD_SIZE[] = {
    SIZE_FIELD(HsimVec3, x, KEY("halfWidth", KEY_POSITIVE | KEY_REQUIRED)),
    SIZE_FIELD(HsimVec3, y, .initial = 6, KEY("halfHeight", KEY_POSITIVE)),
    SIZE_FIELD(HsimVec3, z, KEY("halfDepth", KEY_POSITIVE | KEY_REQUIRED)),
};
static const FieldTable PAD_SIZE_FIELDS = FIELD_TABLE(HsimVec3, PAD_SIZE);

static const Field PAD[] = {
    FIELD_NESTED(HsimPad, position, hsim_position_fields, KEY("position", KEY_REQUIRED)),
    FIELD_NESTED(HsimPad, rotation, hsim_rotation_fields, .key = "rotation"),
    FIELD_NESTED(HsimPad, half_size, PAD_SIZE_FIELDS, .key = ""),
    FIELD(HsimPad, strength, 0, HSIM_MAX_BOOST, KEY("strength", KEY_REQUIRED)),
};
static const FieldTable PAD_FIELDS = FIELD_TABLE(HsimPad, PAD);

static const Field TRACK[] = {
    FIELD_NESTED(HsimTrackDef, sea, hsim_sea_fields, .key = ""),
    FIELD(HsimTrackDef, laps, 1, HSIM_MAX_LAPS, .initial = 3, .key = "lapsToFinish"),
    FIELD(HsimTrackDef, has_start, 0, 1),
    FIELD_NESTED(HsimTrackDef, start_position, hsim_position_fields,
                 GUARDED_BY(HsimTrackDef, has_start), KEY("start.position", KEY_REQUIRED)),
    FIELD(HsimTrackDef, start_yaw, -MAX_ANGLE_RAD, MAX_ANGLE_RAD,
          GUARDED_BY(HsimTrackDef, has_start), .key = "start.yaw"),
    FIELD_LIST(HsimTrackDef, gates, gate_count, HSIM_MAX_GATES, GATE_FIELDS, .key = "checkpoints"),
    FIELD_LIST(HsimTrackDef, line, line_count, HSIM_MAX_LINE_POINTS, hsim_position_fields,
               KEY("aiSplines.points", KEY_CUSTOM)),
    FIELD_LIST(HsimTrackDef, pads, pad_count, HSIM_MAX_PADS, PAD_FIELDS, .key = "boostPads"),
    FIELD_TEXT(HsimTrackDef, name, .scope = PACK_LABELS, KEY("name", KEY_CUSTOM)),
    FIELD_LIST(HsimTrackDef, pickups, pickup_count, HSIM_MAX_PICKUPS, hsim_position_fields,
               .scope = PACK_LABELS, .key = "pickupSpawns"),
    FIELD_LIST(HsimTrackDef, meshes, mesh_count, UINT32_MAX, hsim_mesh_fields,
               .scope = PACK_SOLIDS),
    FIELD_LIST(HsimTrackDef, terrains, terrain_count, UINT32_MAX, hsim_terrain_fields,
               .scope = PACK_SOLIDS, KEY("terrain", KEY_CUSTOM | KEY_CLOSED)),
    FIELD_LIST(HsimTrackDef, props, prop_count, UINT32_MAX, hsim_prop_fields, .scope = PACK_SOLIDS,
               KEY("props", KEY_CUSTOM)),
    FIELD_OPAQUE(HsimTrackDef, allocator),
    FIELD_LIST(HsimTrackDef, assets, asset_count, HSIM_MAX_ASSETS, hsim_asset_fields, .since = 2),
    FIELD_LIST(HsimTrackDef, placements, placement_count, HSIM_MAX_PLACEMENTS,
               hsim_placement_fields, .since = 2),
    FIELD_LIST(HsimTrackDef, platforms, platform_count, HSIM_MAX_PLATFORMS, hsim_platform_fields,
               .since = 2),
    FIELD(HsimTrackDef, point_to_point, 0, 1, .since = 2, KEY("loop", KEY_NEGATED)),
    FIELD_RULE(check_track),
    FIELD_RESERVED(HsimTrackDef),
};
const FieldTable hsim_track_fields = DEF_TABLE(HsimTrackDef, TRACK, "hsim_track_def()");

HsimTrackDef hsim_track_def(void)
{
    HsimTrackDef def = {.name = ""};
    hsim_fields_set_defaults(&hsim_track_fields, &def);
    def.sea = hsim_sea_def();
    return def;
}

HsimStatus hsim_track_def_check(const HsimTrackDef *def, HsimError *error)
{
    const HsimStatus status = hsim_fields_check(&hsim_track_fields, def, NULL, error);
    if (status == HSIM_OK)
        return hsim_placements_check(def, error);
    return status == HSIM_ERROR_LIMIT ? status : fail_as(error, HSIM_ERROR_BAD_TRACK);
}
