/* Prints a plan in the runtime format, laid out for a person to edit: one item to a line, and no
 * more digits than matter. The track is read from this text, so the rounding is part of it. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/number_text.h"
#include "generate/plan.h"

#define START_SETBACK_M 20.0f
#define START_HEIGHT_M 1.2f
#define GATE_HEIGHT_M 8
#define PICKUP_HEIGHT_M 1.5f
/* A ramp's foot is under the deepest trough, so that no bike meets its edge. */
#define RAMP_FOOT_M (-3.0f)
#define RAMP_HALF_SIZE_M ((HsimVec3){7.0f, 0.5f, 17.0f})
/* The buoys, a bridge's piers and the ends of a ridge stand this far outside the lane. */
#define BUOY_MARGIN_M 3.0f
#define PIER_MARGIN_M 7.0f
#define RIDGE_MARGIN_M 12.0f
#define PIER_RADIUS_M 2.0f
#define BUOY_SPACING_M 12
#define LOG_SPACING_M 7
/* As many as the default sea has, so that a tick costs the same. */
#define WAVE_COUNT 6

typedef struct TrackPrinter {
    const TrackPlan *plan;
    char *text;
    size_t capacity, length;
    bool list_is_empty;
} TrackPrinter;

/* A number, a vector or a rotation, as JSON. */
typedef struct JsonValueText {
    char text[5 * NUMBER_TEXT_SIZE];
} JsonValueText;

typedef void FeaturePrinter(TrackPrinter *out, const Feature *feature, LinePose pose);

/* The formats hold no floating-point conversion, so no locale or C library changes the text. */
PRINTF_LIKE(2, 3) static void put(TrackPrinter *out, const char *format, ...)
{
    const bool has_room = out->length < out->capacity;
    va_list values;
    va_start(values, format);
    out->length += (size_t)vsnprintf(has_room ? out->text + out->length : NULL,
                                     has_room ? out->capacity - out->length : 0, format, values);
    va_end(values);
}

static JsonValueText number(float value, int decimals)
{
    JsonValueText json;
    *hsim_put_rounded(json.text, (double)value, decimals) = '\0';
    return json;
}

static JsonValueText exact_number(float value)
{
    JsonValueText json;
    *hsim_put_float(json.text, value) = '\0';
    return json;
}

static void put_vector(TrackPrinter *out, const char *before, HsimVec3 v)
{
    put(out, "%s{\"x\": %s, \"y\": %s, \"z\": %s}", before, number(v.x, 1).text,
        number(v.y, 1).text, number(v.z, 1).text);
}

static HsimVec3 at_height(Vec2 point, float y)
{
    return (HsimVec3){point.x, y, point.z};
}

static void put_pose(TrackPrinter *out, HsimPose pose)
{
    const HsimQuat q = hsim_pose_orientation(&pose);
    put_vector(out, "\"position\": ", pose.position);
    put(out, ", \"rotation\": {\"x\": %s, \"y\": %s, \"z\": %s, \"w\": %s}", number(q.x, 4).text,
        number(q.y, 4).text, number(q.z, 4).text, number(q.w, 4).text);
}

static HsimPose level_pose(LinePose pose, float y)
{
    return (HsimPose){.position = at_height(pose.position, y), .yaw = wrap_angle(pose.yaw)};
}

static void begin_list(TrackPrinter *out, const char *key)
{
    put(out, ",\n  \"%s\": [", key);
    out->list_is_empty = true;
}

static void begin_item(TrackPrinter *out, const char *opening)
{
    put(out, "%s\n    %s", out->list_is_empty ? "" : ",", opening);
    out->list_is_empty = false;
}

static void end_list(TrackPrinter *out)
{
    put(out, "%s]", out->list_is_empty ? "" : "\n  ");
}

static void put_features(TrackPrinter *out, FeatureKind kind, FeaturePrinter *print)
{
    const TrackPlan *plan = out->plan;
    for (uint32_t i = 0; i < plan->feature_count; i++)
        if (plan->features[i].kind == kind)
            print(out, &plan->features[i], feature_pose(plan, &plan->features[i]));
}

static void put_list(TrackPrinter *out, const char *key, FeatureKind kind, FeaturePrinter *print)
{
    begin_list(out, key);
    put_features(out, kind, print);
    end_list(out);
}

static void put_gate(TrackPrinter *out, const Feature *gate, LinePose pose)
{
    begin_item(out, "{");
    put_pose(out, level_pose(pose, 0.0f));
    put(out, ", \"halfWidth\": %s, \"height\": %d}", number(gate->size, 1).text, GATE_HEIGHT_M);
}

static void put_pad(TrackPrinter *out, const Feature *pad, LinePose pose)
{
    begin_item(out, "{");
    put_pose(out, level_pose(pose, 0.0f));
    put(out, ", \"halfWidth\": 4, \"halfDepth\": 8, \"strength\": %s}", number(pad->size, 1).text);
}

static void put_pickups(TrackPrinter *out, const Feature *row, LinePose pose)
{
    for (int i = -1; i <= 1; i++) {
        begin_item(out, "");
        put_vector(out, "", at_height(beside_pose(pose, (float)i * row->size), PICKUP_HEIGHT_M));
    }
}

static void put_prop(TrackPrinter *out, const char *type, HsimPose pose, HsimVec3 size,
                     const char *surface)
{
    begin_item(out, "{");
    put(out, "\"type\": \"%s\", ", type);
    put_pose(out, pose);
    put_vector(out, ", \"size\": ", size);
    put(out, ", \"surface\": \"%s\"}", surface);
}

static void put_ramp(TrackPrinter *out, const Feature *ramp, LinePose pose)
{
    const HsimVec3 size = RAMP_HALF_SIZE_M;
    HsimPose slab = level_pose(pose, 0.5f * (ramp->size + RAMP_FOOT_M) - size.y);
    slab.pitch = -atan2_f(ramp->size - RAMP_FOOT_M, 2.0f * size.z);
    put_prop(out, "box", slab, size, "metal");
}

static void put_rock(TrackPrinter *out, const Feature *rock, LinePose pose)
{
    const HsimPose upright = {.position = at_height(pose.position, 0.0f)};
    put_prop(out, "cylinder", upright, (HsimVec3){rock->size, 2.0f + rock->size, rock->size},
             "default");
}

static void put_bridge(TrackPrinter *out, const Feature *bridge, LinePose pose)
{
    const float half_span = out->plan->lane_half_width + PIER_MARGIN_M;
    put_prop(out, "box", level_pose(pose, bridge->size),
             (HsimVec3){half_span + 2.0f * PIER_RADIUS_M, 0.6f, 4.0f}, "metal");
    const float half_height = 0.5f * (bridge->size - RAMP_FOOT_M);
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 foot = beside_pose(pose, (float)side * half_span);
        put_prop(out, "cylinder",
                 (HsimPose){.position = at_height(foot, RAMP_FOOT_M + half_height)},
                 (HsimVec3){PIER_RADIUS_M, half_height, PIER_RADIUS_M}, "asphalt");
    }
}

/* A prop line that is bound to the racing line follows it when that is edited. */
static void put_prop_line(TrackPrinter *out, const char *asset, float from, float to, float offset,
                          int spacing)
{
    const float length = out->plan->line.length;
    begin_item(out, "{");
    /* The format's offset is to port. */
    put(out,
        "\"id\": \"%ss at %s m\", \"assetId\": \"%s\", \"bind\": {\"t0\": %s, \"t1\": %s}, "
        "\"offsetM\": %s, \"spacingM\": %d",
        asset, number(from, 0).text, asset, number(from / length, 4).text,
        number(to / length, 4).text, number(-offset, 1).text, spacing);
}

static void put_logs(TrackPrinter *out, const Feature *logs, LinePose pose)
{
    (void)pose;
    put_prop_line(out, "log", logs->distance - 0.5f * logs->size,
                  logs->distance + 0.5f * logs->size, logs->offset, LOG_SPACING_M);
    put(out, ", \"jitter\": {\"posM\": 1, \"yawDeg\": 40}}");
}

/* Buoys mark the outside of each bend. */
static void put_buoys(TrackPrinter *out)
{
    const TrackPlan *plan = out->plan;
    for (const Bend *bend = plan->line.bends; bend < plan->line.bends + plan->line.bend_count;
         bend++) {
        put_prop_line(out, "buoy", bend->start, bend_end(bend),
                      -bend->side * (plan->lane_half_width + BUOY_MARGIN_M), BUOY_SPACING_M);
        put(out, "}");
    }
}

static void put_ridge(TrackPrinter *out, const Feature *ridge, LinePose pose)
{
    const float half_length = out->plan->lane_half_width + RIDGE_MARGIN_M;
    const Vec2 from = beside_pose(pose, half_length), to = beside_pose(pose, -half_length);
    begin_item(out, "{");
    put(out,
        "\"x0\": %s, \"z0\": %s, \"x1\": %s, \"z1\": %s, \"amplitude\": %s, \"widthM\": 7, "
        "\"periodS\": 7, \"speed\": 8, \"approachM\": 40}",
        number(from.x, 1).text, number(from.z, 1).text, number(to.x, 1).text, number(to.z, 1).text,
        number(ridge->size, 2).text);
}

static void put_heading(TrackPrinter *out)
{
    const HsimGenerateDef *def = &out->plan->def;
    put(out, "{\n  \"id\": \"generated-%" PRIu64 "\",\n  \"name\": \"Generated %" PRIu64 "\",\n",
        def->seed, def->seed);
    /* The seed is a string, because JavaScript would round it. */
    put(out,
        "  \"extras\": {\"generate\": {\"seed\": \"%" PRIu64 "\", \"length\": %s, \"bends\": %s, "
        "\"obstacles\": %s, \"sea\": %s}},\n",
        def->seed, exact_number(def->length).text, exact_number(def->bends).text,
        exact_number(def->obstacles).text, exact_number(def->sea).text);
    put_vector(out, "  \"lapsToFinish\": 3,\n  \"start\": {\"position\": ",
               (HsimVec3){0.0f, START_HEIGHT_M, -START_SETBACK_M});
    put(out, ", \"yaw\": 0}");
}

static void put_line(TrackPrinter *out)
{
    const CentreLine *line = &out->plan->line;
    put(out, ",\n  \"aiSplines\": [{\"id\": \"main\", \"anchors\": [");
    out->list_is_empty = true;
    for (uint32_t i = 0; i < line->anchor_count; i++) {
        begin_item(out, "");
        put_vector(out, "", at_height(line->anchors[i], 0.0f));
    }
    end_list(out);
    put(out, "}]");
}

static void put_sea(TrackPrinter *out)
{
    const SeaPlan *sea = &out->plan->sea;
    put(out, ",\n  \"sky\": {\"seaStateBeaufort\": %s},\n", number(sea->beaufort, 1).text);
    put(out, "  \"water\": {\n    \"shore\": %s,\n    \"swellBearingDeg\": %s,\n",
        out->plan->def.shore ? "true" : "false", number(sea->bearing_deg, 0).text);
    if (sea->set_depth > 0.0f)
        put(out, "    \"swellSets\": {\"periodS\": %s, \"depth\": %s},\n",
            number(sea->set_period, 0).text, number(sea->set_depth, 2).text);
    put(out,
        "    \"spectrum\": {\"preset\": \"%s\", \"seed\": %" PRIu32 ", \"components\": %d}\n  }",
        sea->preset, sea->spectrum_seed, WAVE_COUNT);
    put_list(out, "waveStamps", FEATURE_RIDGE, put_ridge);
}

static void put_island(TrackPrinter *out, const IslandPlan *island)
{
    IslandGrid grid;
    hsim_island_grid(out->plan, island, &grid);
    begin_item(out, "{");
    put(out,
        "\"origin\": {\"x\": %s, \"z\": %s}, \"cellSize\": %s, \"smooth\": 2, \"surface\": \"%s\", "
        "\"heights\": [",
        number(grid.origin.x, 0).text, number(grid.origin.z, 0).text, number(grid.cell, 0).text,
        out->plan->land_surface);
    for (uint32_t row = 0; row < grid.rows; row++) {
        put(out, "%s\n      [", row > 0 ? "," : "");
        for (uint32_t column = 0; column < grid.columns; column++)
            put(out, "%s%4s", column > 0 ? "," : "", number(grid.heights[row][column], 1).text);
        put(out, "]");
    }
    put(out, "\n    ]}");
}

size_t hsim_plan_print(const TrackPlan *plan, char *text, size_t capacity)
{
    TrackPrinter out = {.plan = plan, .capacity = capacity};
    out.text = text;
    put_heading(&out);
    put_list(&out, "checkpoints", FEATURE_GATE, put_gate);
    put_line(&out);
    put_list(&out, "boostPads", FEATURE_PAD, put_pad);
    put_list(&out, "pickupSpawns", FEATURE_PICKUPS, put_pickups);

    begin_list(&out, "props");
    put_features(&out, FEATURE_RAMP, put_ramp);
    put_features(&out, FEATURE_ROCK, put_rock);
    put_features(&out, FEATURE_BRIDGE, put_bridge);
    end_list(&out);

    begin_list(&out, "propLines");
    put_buoys(&out);
    put_features(&out, FEATURE_LOGS, put_logs);
    end_list(&out);

    put_sea(&out);
    begin_list(&out, "terrain");
    for (uint32_t i = 0; i < plan->island_count; i++)
        put_island(&out, &plan->islands[i]);
    end_list(&out);
    put(&out, "\n}\n");
    return out.length;
}
