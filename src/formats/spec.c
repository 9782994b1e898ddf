#include "formats/spec.h"

#include "course/layout.h"
#include "formats/json_fields.h"
#include "formats/json_keys.h"
#include "formats/spline.h"
#include "formats/values.h"
#include "track/track_def.h"

enum {
    MAX_SPEC_LAPS = 99
};

#define DEFAULT_SLAB_WIDTH_M 12.0
#define DEFAULT_SLAB_LENGTH_M 18.0
#define DEFAULT_SLAB_THICKNESS_M 1.0
/* No box is thinner. Left to be thickened about its middle, the slab would rise above 0. */
#define MIN_SLAB_SIDE_M 0.1
#define MAX_SLAB_THICKNESS_M 50.0
#define DEFAULT_GATE_CENTRE_M 1.5

/* No struct has the shape of this format, so its keys are listed here. */
static const KeyGroup KEYS[] = {
    {.paths = "id displayName lapsToFinish surface.size surface.thickness water checkpoints.x "
              "checkpoints.y checkpoints.z checkpoints.halfWidth checkpoints.height aiSpline "
              "starts pickups environmentGlb"},
    {"checkpoints", .is_list = true, .member = "gates"},
    {"loop", .flags = KEY_ADDED},
    {"$schema water.center water.extents water.waveHeight water.waveFreq", .flags = KEY_UNREAD},
    {"surface water checkpoints", .flags = KEY_CLOSED},
};

bool hsim_is_spec(Json root)
{
    if (hsim_json_get(root, "aiSplines").item || hsim_json_is_object(hsim_json_get(root, "start")))
        return false;
    return hsim_json_get(root, "displayName").item || hsim_json_get(root, "starts").item ||
           hsim_json_get(root, "aiSpline").item;
}

static HsimVec3 from_blender_axes(const double xyz[3])
{
    return (HsimVec3){(float)xyz[0], (float)xyz[2], (float)xyz[1]};
}

static void read_point(Json json, void *point)
{
    double xyz[3] = {0};
    hsim_json_numbers(json, 3, 3, WORLD_LIMIT_M, xyz);
    *(HsimVec3 *)point = from_blender_axes(xyz);
}

static void read_start(Json json, void *item)
{
    double numbers[4] = {0};
    hsim_json_numbers(json, 3, 4, WORLD_LIMIT_M, numbers);
    if (fabs(numbers[3]) > (double)MAX_ANGLE_RAD)
        hsim_json_fail(json, HSIM_ERROR_BAD_TRACK, "wanted a yaw in radians, found %g", numbers[3]);
    *(HsimPose *)item = (HsimPose){from_blender_axes(numbers), .yaw = (float)numbers[3]};
}

static void read_gate(Json json, void *item)
{
    HsimGate *gate = item;
    hsim_json_expect_object(json);
    double centre[3];
    centre[0] = hsim_json_number_or(hsim_json_get(json, "x"), -WORLD_LIMIT_M, WORLD_LIMIT_M, 0.0);
    centre[1] = hsim_json_number(hsim_json_get(json, "y"), -WORLD_LIMIT_M, WORLD_LIMIT_M);
    centre[2] = hsim_json_number_or(hsim_json_get(json, "z"), -WORLD_LIMIT_M, WORLD_LIMIT_M,
                                    DEFAULT_GATE_CENTRE_M);
    gate->half_width = hsim_read_size(json, "halfWidth");
    gate->height = hsim_read_size(json, "height");
    gate->position = from_blender_axes(centre);
    gate->position.y -= 0.5f * gate->height;
}

/* The format gives a gate no facing. It faces along the line or, with none, from the gate before
 * it to the gate after. */
static void face_gates(JsonReader *reader, HsimGate *gates, const HsimTrackDef *def)
{
    LineIndex line;
    if (reader->status == HSIM_OK)
        reader->status =
            hsim_line_index_build(&line, def->line, def->line_count, reader->arena, reader->error);
    for (uint32_t i = 0; reader->status == HSIM_OK && i < def->gate_count; i++) {
        HsimVec3 heading = hsim_heading_through_gate(gates, def->gate_count, i);
        if (vec_within(heading, 0.0f))
            heading = quat_axes(quat_from_yaw(def->start_yaw)).z;
        const LinePoint spot = hsim_line_index_nearest(&line, gates[i].position, heading);
        heading = spot.found ? spot.heading : heading;
        gates[i].rotation = quat_from_yaw(atan2_f(heading.x, heading.z));
    }
}

static void read_slab(Json surface, HsimTrackDef *def)
{
    if (hsim_json_given(surface))
        hsim_json_expect_object(surface);
    const Json size = hsim_json_get(surface, "size"), depth = hsim_json_get(surface, "thickness");
    double extent[3] = {DEFAULT_SLAB_WIDTH_M, DEFAULT_SLAB_LENGTH_M, DEFAULT_SLAB_THICKNESS_M};
    if (size.item)
        hsim_json_numbers(size, 2, 2, 2.0 * WORLD_LIMIT_M, extent);
    double *next = extent;
    for (Json side = hsim_json_first(size); side.item; side = hsim_json_next(side))
        *next++ = hsim_json_size(side, MIN_SLAB_SIDE_M, 2.0 * WORLD_LIMIT_M);
    if (depth.item)
        extent[2] = hsim_json_size(depth, MIN_SLAB_SIDE_M, MAX_SLAB_THICKNESS_M);

    HsimProp *slab = hsim_json_allocate(surface.reader, 1, sizeof *slab);
    if (!slab)
        return;
    const HsimVec3 half = vec_scale(from_blender_axes(extent), 0.5f);
    *slab = (HsimProp){HSIM_PROP_BOX, {0.0f, -half.y, 0.0f}, {.w = 1.0f}, .size = half};
    def->props = slab;
    def->prop_count = 1;
}

void hsim_read_spec(Json root, HsimTrackDef *def)
{
    hsim_json_check_keys(root, KEYS, COUNT_OF(KEYS));
    const char *id = hsim_json_string_or(hsim_json_get(root, "id"), "");
    def->name = hsim_json_string_or(hsim_json_get(root, "displayName"), id);
    def->laps = (uint32_t)hsim_json_integer_or(hsim_json_get(root, "lapsToFinish"), 1,
                                               MAX_SPEC_LAPS, def->laps);
    hsim_json_read_member(root, &hsim_track_fields, "point_to_point", def);
    read_slab(hsim_json_get(root, "surface"), def);
    const Json water = hsim_json_get(root, "water");
    if (hsim_json_given(water))
        hsim_json_expect_object(water);

    const Json anchors = hsim_json_get(root, "aiSpline");
    if (hsim_json_length(anchors, 0, UINT32_MAX) > 0) {
        const SplinePoints line = hsim_read_anchored_line(anchors, read_point);
        def->line = line.points;
        def->line_count = line.count;
    }
    uint32_t start_count;
    const HsimPose *starts = hsim_json_list(hsim_json_get(root, "starts"), 0, UINT32_MAX,
                                            sizeof *starts, read_start, &start_count);
    if (start_count > 0) {
        def->has_start = true;
        def->start_position = starts->position;
        def->start_yaw = starts->yaw;
    }
    HsimGate *gates = hsim_json_list(hsim_json_get(root, "checkpoints"), 0, HSIM_MAX_GATES,
                                     sizeof *gates, read_gate, &def->gate_count);
    def->gates = gates;
    face_gates(root.reader, gates, def);
    def->pickups = hsim_json_list(hsim_json_get(root, "pickups"), 0, HSIM_MAX_PICKUPS,
                                  sizeof *def->pickups, read_point, &def->pickup_count);
}
