/* The root of the runtime format, and its course. */
#include "formats/runtime.h"

#include "formats/json_fields.h"
#include "formats/json_keys.h"
#include "formats/prop_line.h"
#include "ground/solid_def.h"
#include "math/geometry.h"
#include "math/precise.h"
#include "track/placement_def.h"
#include "track/track_def.h"
#include "water/sea_def.h"

static const KeyGroup KEYS[] = {
    {"", .table = &hsim_track_fields},
    {"water.spectrum", .table = &hsim_spectrum_fields},
    {"waveZones.position", .table = &hsim_position_fields},
    {"waveZones.rotation", .table = &hsim_rotation_fields},
    /* Release 1.0.0 did not look at the points of a line that it did not use. */
    {"aiSplines.anchors aiSplines.points", KEY_ADDED, .table = &hsim_position_fields},
    /* Keys that are read, but that no struct holds. */
    {.paths = "id environmentGlb start.splineT checkpoints.index checkpoints.splineT aiSplines.id "
              "terrain.smooth terrain.cellSize.x terrain.cellSize.z"},
    /* Placements. Release 1.0.0 refused a track with buoys or lines, but not a prop's other keys.
     */
    {"props.assetId props.animated props.waveRider props.waveRider.dof", .flags = KEY_ADDED},
    {"waveRiderBuoys propLines", .is_list = true},
    {"waveRiderBuoys.position propLines.anchors", .table = &hsim_position_fields},
    {"waveRiderBuoys.rotation", .table = &hsim_rotation_fields},
    {.paths = "propLines.id propLines.assetId propLines.bind.spline propLines.surface "
              "propLines.waveRider.dof"},
    {"propLines", .table = &hsim_prop_line_fields},
    {"assets platforms platforms.props", KEY_ADDED, .is_list = true},
    {"assets.*.float assets.*.colliders assets.*.colliders.shape assets.*.colliders.halfExtents "
     "assets.*.colliders.radius assets.*.colliders.height assets.*.colliders.position "
     "assets.*.colliders.rotation",
     .flags = KEY_ADDED},
    {"platforms", KEY_ADDED, .table = &hsim_platform_fields},
    {"platforms.props", KEY_ADDED, .table = &hsim_prop_fields},
    /* Content that is not simulated, which is reported as that. */
    {.paths = "antiGravZones aiSplines.antiGrav aiSplines.anchorBankings "
              "water.look.shoalSurf"},
    /* King Tide's keys for looks, sound and its editor, and for the content above. */
    {"$schema floatGates horizon terrainShader audio roadSpline gateSpacing water.waveHeight "
     "water.waveFreq lapWeather.cloudiness lapWeather.sunIntensity waveZones.halfHeight "
     "aiSplines.antiGravFalloff props.color props.clip props.loop props.waterline "
     "propLines.waterline",
     .flags = KEY_UNREAD},
    {"sky water.look", .flags = KEY_OPEN},
    {"terrain.origin terrain.cellSize", .flags = KEY_CLOSED},
};

static void read_point(Json json, void *point)
{
    hsim_json_read_struct(json, &hsim_position_fields, point);
}

static void leave_out_zones(Json list)
{
    const uint32_t count = hsim_json_length(list, 0, UINT32_MAX);
    if (count > 0)
        hsim_json_leave_out(list, HSIM_ERROR_UNSUPPORTED,
                            "anti-gravity zones are not simulated (found %u)", count);
}

static void leave_out_anti_gravity(Json spline)
{
    const Json flag = hsim_json_get(spline, "antiGrav");
    const Json bankings = hsim_json_get(spline, "anchorBankings");
    bool banked = false;
    hsim_json_length(bankings, 0, UINT32_MAX);
    for (Json bank = hsim_json_first(bankings); bank.item; bank = hsim_json_next(bank))
        banked |=
            (float)hsim_json_number(bank, -(double)MAX_ANGLE_RAD, (double)MAX_ANGLE_RAD) != 0.0f;
    if (hsim_json_flag(flag) || banked)
        hsim_json_leave_out(banked ? bankings : flag, HSIM_ERROR_UNSUPPORTED,
                            "anti-gravity is not simulated");
}

static SplinePoints read_spline(Json spline)
{
    const Json anchors = hsim_json_get(spline, "anchors");
    if (hsim_json_given(anchors))
        return hsim_read_anchored_line(anchors, read_point);
    SplinePoints line;
    line.points = hsim_json_list(hsim_json_get(spline, "points"), 2, HSIM_MAX_LINE_POINTS,
                                 sizeof *line.points, read_point, &line.count);
    line.written_count = line.count;
    return line;
}

static bool has_id(Json spline, const char *id)
{
    return strcmp(hsim_json_string_or(hsim_json_get(spline, "id"), MAIN_SPLINE), id) == 0;
}

SplinePoints hsim_read_named_spline(Json splines, const char *id)
{
    for (Json spline = hsim_json_first(splines); spline.item; spline = hsim_json_next(spline)) {
        if (has_id(spline, id))
            return read_spline(spline);
    }
    return (SplinePoints){0};
}

static SplinePoints read_main_line(Json splines)
{
    SplinePoints line = {0};
    if (hsim_json_length(splines, 0, UINT32_MAX) == 0)
        return line;
    for (Json spline = hsim_json_first(splines); spline.item; spline = hsim_json_next(spline)) {
        hsim_json_expect_object(spline);
        leave_out_anti_gravity(spline);
        if (!has_id(spline, MAIN_SPLINE))
            continue;
        if (line.count > 0)
            hsim_json_fail(spline, HSIM_ERROR_BAD_TRACK,
                           "wanted one spline with the id \"main\", found a second");
        line = read_spline(spline);
    }
    if (line.count == 0)
        hsim_json_fail(splines, HSIM_ERROR_BAD_TRACK,
                       "wanted a spline with the id \"main\", found none");
    return line;
}

/* If `json` has a splineT, moves `position` onto the line, at its own height, and sets `yaw`. */
static bool place_on_line(Json json, const SplinePoints *line, HsimVec3 *position, float *yaw)
{
    const Json fraction = hsim_json_get(json, "splineT");
    if (!hsim_json_given(fraction))
        return false;
    const double turns = hsim_json_number(fraction, -HSIM_MAX_LAPS, HSIM_MAX_LAPS);
    if (line->count == 0) {
        hsim_json_fail(fraction, HSIM_ERROR_BAD_TRACK, "wanted a line in aiSplines, found none");
        return false;
    }
    double along = (turns - floor_d(turns)) * line->written_count;
    if (along >= line->count)
        along = 0.0;
    const uint32_t index = (uint32_t)along;
    const HsimVec3 from = line->points[index], to = line->points[(index + 1) % line->count];
    const HsimVec3 spot = vec_lerp(from, to, (float)(along - index));
    *position = (HsimVec3){spot.x, position->y, spot.z};
    *yaw = atan2_f(to.x - from.x, to.z - from.z);
    return true;
}

/* The field table has read the gates. This reads their other keys. */
static void place_gates(Json list, const SplinePoints *line, HsimGate *gates)
{
    uint32_t place = 0;
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json), place++) {
        const Json index = hsim_json_get(json, "index");
        if (index.item && hsim_json_any_number(index) != place)
            hsim_json_want(index, "%u, its place in the list", place);
        float yaw;
        if (place_on_line(json, line, &gates[place].position, &yaw))
            gates[place].rotation = quat_from_yaw(yaw);
    }
}

void hsim_read_runtime(Json root, HsimTrackDef *def)
{
    if (hsim_json_expect_object(root))
        hsim_json_check_keys(root, KEYS, COUNT_OF(KEYS));
    hsim_json_read_fields(root, &hsim_track_fields, def);
    const char *id = hsim_json_string_or(hsim_json_get(root, "id"), "");
    def->name = hsim_json_string_or(hsim_json_member(root, &hsim_track_fields, "name"), id);

    const SplinePoints line = read_main_line(hsim_json_get(root, "aiSplines"));
    def->line = line.points;
    def->line_count = line.count;
    place_on_line(hsim_json_get(root, "start"), &line, &def->start_position, &def->start_yaw);
    place_gates(hsim_json_member(root, &hsim_track_fields, "gates"), &line, (HsimGate *)def->gates);

    hsim_read_runtime_sea(root, &def->sea);
    hsim_read_runtime_solids(root, def);
    hsim_read_runtime_platforms(hsim_json_get(root, "platforms"), def);
    leave_out_zones(hsim_json_get(root, "antiGravZones"));
}
