/* The root of the runtime format, and its course. */
#include "formats/runtime.h"

#include "formats/spline.h"
#include "formats/values.h"
#include "math/geometry.h"
#include "math/precise.h"

#define DEFAULT_PAD_HALF_HEIGHT_M 6.0f

static void read_point(Json json, void *point)
{
    *(HsimVec3 *)point = hsim_read_vector(json);
}

static void leave_out_anti_gravity(Json spline)
{
    const Json flag = hsim_json_get(spline, "antiGrav");
    const Json bankings = hsim_json_get(spline, "anchorBankings");
    bool banked = false;
    hsim_json_length(bankings, 0, UINT32_MAX);
    for (Json bank = hsim_json_first(bankings); bank.item; bank = hsim_json_next(bank))
        banked |= hsim_read_angle(bank) != 0.0f;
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

static SplinePoints read_main_line(Json splines)
{
    SplinePoints line = {0};
    if (hsim_json_length(splines, 0, UINT32_MAX) == 0)
        return line;
    for (Json spline = hsim_json_first(splines); spline.item; spline = hsim_json_next(spline)) {
        hsim_json_object(spline, "id anchors points antiGrav anchorBankings | antiGravFalloff",
                         OTHER_KEYS_IGNORED);
        leave_out_anti_gravity(spline);
        if (strcmp(hsim_json_string_or(hsim_json_get(spline, "id"), "main"), "main") != 0)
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
    const Json share = hsim_json_get(json, "splineT");
    if (!hsim_json_given(share))
        return false;
    const double turns = hsim_json_number(share, -HSIM_MAX_LAPS, HSIM_MAX_LAPS);
    if (line->count == 0) {
        hsim_json_fail(share, HSIM_ERROR_BAD_TRACK, "wanted a line in aiSplines, found none");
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

static void read_start(Json start, const SplinePoints *line, HsimTrackDef *def)
{
    def->has_start = hsim_json_given(start) &&
                     hsim_json_object(start, "position yaw splineT", OTHER_KEYS_IGNORED);
    if (!def->has_start)
        return;
    def->start_position = hsim_read_vector(hsim_json_get(start, "position"));
    def->start_yaw = hsim_read_angle(hsim_json_get(start, "yaw"));
    place_on_line(start, line, &def->start_position, &def->start_yaw);
}

static void read_gate(Json json, void *item)
{
    HsimGate *gate = item;
    hsim_json_object(json, "index position rotation halfWidth height splineT", OTHER_KEYS_IGNORED);
    gate->position = hsim_read_vector(hsim_json_get(json, "position"));
    gate->rotation = hsim_read_rotation(hsim_json_get(json, "rotation"));
    gate->half_width = hsim_read_size(json, "halfWidth");
    gate->height = hsim_read_size(json, "height");
}

static void read_gates(Json list, const SplinePoints *line, HsimTrackDef *def)
{
    HsimGate *gates =
        hsim_json_list(list, 0, HSIM_MAX_GATES, sizeof *gates, read_gate, &def->gate_count);
    def->gates = gates;
    uint32_t place = 0;
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json), place++) {
        const Json index = hsim_json_get(json, "index");
        if (hsim_json_number_or(index, -ANY_NUMBER, ANY_NUMBER, place) != place)
            hsim_json_want(index, "%u, its place in the list", place);
        float yaw;
        if (place_on_line(json, line, &gates[place].position, &yaw))
            gates[place].rotation = quat_from_yaw(yaw);
    }
}

static void read_pad(Json json, void *item)
{
    HsimPad *pad = item;
    hsim_json_object(json, "position rotation halfWidth halfHeight halfDepth strength",
                     OTHER_KEYS_IGNORED);
    pad->position = hsim_read_vector(hsim_json_get(json, "position"));
    pad->rotation = hsim_read_rotation(hsim_json_get(json, "rotation"));
    pad->half_size.x = hsim_read_size(json, "halfWidth");
    pad->half_size.y = hsim_json_get(json, "halfHeight").item ? hsim_read_size(json, "halfHeight")
                                                              : DEFAULT_PAD_HALF_HEIGHT_M;
    pad->half_size.z = hsim_read_size(json, "halfDepth");
    pad->strength =
        (float)hsim_json_number(hsim_json_get(json, "strength"), 0.0, (double)HSIM_MAX_BOOST);
}

void hsim_read_runtime(Json root, HsimTrackDef *def)
{
    hsim_json_object(root,
                     "id name lapsToFinish start checkpoints aiSplines pickupSpawns boostPads "
                     "water sky lapWeather waveZones waveStamps terrain props environmentGlb "
                     "antiGravZones waveRiderBuoys propLines "
                     "| floatGates horizon terrainShader audio roadSpline gateSpacing",
                     OTHER_KEYS_IGNORED);
    const char *id = hsim_json_string_or(hsim_json_get(root, "id"), "");
    def->name = hsim_json_string_or(hsim_json_get(root, "name"), id);
    def->laps = (uint32_t)hsim_json_integer_or(hsim_json_get(root, "lapsToFinish"), 1,
                                               HSIM_MAX_LAPS, def->laps);

    const SplinePoints line = read_main_line(hsim_json_get(root, "aiSplines"));
    def->line = line.points;
    def->line_count = line.count;
    read_start(hsim_json_get(root, "start"), &line, def);
    read_gates(hsim_json_get(root, "checkpoints"), &line, def);
    def->pads = hsim_json_list(hsim_json_get(root, "boostPads"), 0, HSIM_MAX_PADS,
                               sizeof *def->pads, read_pad, &def->pad_count);
    def->pickups = hsim_json_list(hsim_json_get(root, "pickupSpawns"), 0, HSIM_MAX_PICKUPS,
                                  sizeof *def->pickups, read_point, &def->pickup_count);

    hsim_read_runtime_sea(root, &def->sea);
    hsim_read_runtime_solids(root, def);
    hsim_leave_out_list(hsim_json_get(root, "antiGravZones"), "anti-gravity zones");
    hsim_leave_out_list(hsim_json_get(root, "waveRiderBuoys"), "floating buoys");
    hsim_leave_out_list(hsim_json_get(root, "propLines"), "prop lines");
}
