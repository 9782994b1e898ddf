#include "formats/gltf/markers.h"

#include <stdlib.h>

#include "formats/values.h"
#include "math/geometry.h"
#include "math/precise.h"
#include "water/sea_def.h"

#define DEFAULT_ZONE_HEIGHT_MULT 1.5
#define DEFAULT_ZONE_BLEND_RADIUS_M 20.0
#define MAX_DIRECTION_DEG 36000.0

enum {
    /* A few gates are enough to tell which way up a line is, and a line may be very long. */
    MAX_GATES_COMPARED = 16
};

typedef enum MarkerKind {
    MARKER_START,
    MARKER_GATE,
    MARKER_LINE,
    MARKER_PICKUP,
    MARKER_ZONE,
    MARKER_KIND_COUNT
} MarkerKind;

static const char *const KIND_NAMES[MARKER_KIND_COUNT] = {"start", "checkpoint", "ai_spline",
                                                          "pickup_spawn", "wave_zone"};

typedef struct Marker {
    const GltfNode *node;
    Json extras;
    uint64_t index; /* Of a start or a gate. */
} Marker;

typedef struct MarkerList {
    Marker *items;
    uint32_t count;
} MarkerList;

bool hsim_gltf_has_markers(const GltfScene *scene)
{
    for (uint32_t i = 0; i < scene->node_count; i++) {
        if (is_one_of(scene->nodes[i].own_kind, KIND_NAMES, MARKER_KIND_COUNT))
            return true;
    }
    return false;
}

static int compare_markers(const void *first, const void *second)
{
    const Marker *a = first, *b = second;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

/* The markers of one kind, in order of their index and then of the scene. */
static MarkerList find_markers(JsonReader *reader, const GltfScene *scene, MarkerKind kind,
                               uint32_t most)
{
    MarkerList list = {hsim_json_allocate(reader, scene->node_count, sizeof(Marker)), 0};
    for (uint32_t i = 0; list.items && i < scene->node_count; i++) {
        const GltfNode *node = &scene->nodes[i];
        if (!is_one_of(node->own_kind, &KIND_NAMES[kind], 1))
            continue;
        Marker marker = {node, hsim_json_get(node->json, "extras"), 0};
        if (kind == MARKER_START || kind == MARKER_GATE)
            marker.index =
                hsim_json_integer_or(hsim_json_get(marker.extras, "index"), 0, UINT32_MAX, 0);
        if (list.count == most)
            hsim_json_fail(node->json, HSIM_ERROR_LIMIT,
                           "wanted at most %u nodes of the kind \"%s\", found more", most,
                           KIND_NAMES[kind]);
        list.items[list.count++] = marker;
    }
    if (!list.items || reader->status != HSIM_OK)
        return (MarkerList){0};
    qsort(list.items, list.count, sizeof *list.items, compare_markers);
    return list;
}

static HsimVec3 position_of(const Marker *marker)
{
    return hsim_gltf_read_position(marker->node->json, &marker->node->transform);
}

static HsimQuat rotation_of(const Marker *marker)
{
    HsimQuat rotation = {.w = 1.0f};
    if (!hsim_gltf_rotation(&marker->node->transform, &rotation))
        hsim_json_fail(marker->node->json, HSIM_ERROR_BAD_TRACK,
                       "wanted a marker that faces some way, found one with a scale of 0");
    return rotation;
}

static double yaw_of(const Marker *marker)
{
    const HsimVec3 forward = quat_axes(rotation_of(marker)).z;
    return hsim_atan2((double)forward.x + 0.0, (double)forward.z);
}

static void read_start(MarkerList starts, HsimTrackDef *def)
{
    def->has_start = starts.count > 0;
    if (!def->has_start)
        return;
    def->start_position = position_of(&starts.items[0]);
    def->start_yaw = (float)yaw_of(&starts.items[0]);
}

static void read_gates(JsonReader *reader, MarkerList markers, HsimTrackDef *def)
{
    HsimGate *gates = hsim_json_allocate(reader, markers.count, sizeof *gates);
    def->gates = gates;
    def->gate_count = gates ? markers.count : 0;
    for (uint32_t i = 0; i < def->gate_count; i++) {
        const Marker *marker = &markers.items[i];
        if (i > 0 && marker->index == markers.items[i - 1].index)
            hsim_json_want(hsim_json_get(marker->extras, "index"),
                           "an index that no other checkpoint has");
        gates[i].position = position_of(marker);
        gates[i].rotation = rotation_of(marker);
        gates[i].half_width = hsim_read_size(marker->extras, "half_width");
        gates[i].height = hsim_read_size(marker->extras, "height");
    }
}

static void read_pickups(JsonReader *reader, MarkerList markers, HsimTrackDef *def)
{
    HsimVec3 *pickups = hsim_json_allocate(reader, markers.count, sizeof *pickups);
    def->pickups = pickups;
    def->pickup_count = pickups ? markers.count : 0;
    for (uint32_t i = 0; i < def->pickup_count; i++)
        pickups[i] = position_of(&markers.items[i]);
}

/* ---- The racing line ---- */

static HsimVec3 from_z_up(HsimVec3 point)
{
    return (HsimVec3){point.x, point.z, -point.y};
}

static float distance_to_segment(HsimVec3 point, HsimVec3 from, HsimVec3 to)
{
    const HsimVec3 along = vec_sub(to, from), offset = vec_sub(point, from);
    const float reach = vec_dot(offset, along), length_squared = vec_dot(along, along);
    const float share = reach <= 0.0f             ? 0.0f
                        : reach >= length_squared ? 1.0f
                                                  : reach / length_squared;
    return vec_length(vec_add_scaled(offset, along, -share));
}

/* The sum of the distances from the first gates to the line. */
static float distance_from_gates(const HsimTrackDef *def, bool z_up)
{
    float sum = 0.0f;
    for (uint32_t gate = 0; gate < def->gate_count && gate < MAX_GATES_COMPARED; gate++) {
        float nearest = FLT_MAX;
        for (uint32_t i = 0; i < def->line_count; i++) {
            const HsimVec3 from = def->line[i], to = def->line[(i + 1) % def->line_count];
            nearest = min_f(nearest, distance_to_segment(def->gates[gate].position,
                                                         z_up ? from_z_up(from) : from,
                                                         z_up ? from_z_up(to) : to));
        }
        sum += nearest;
    }
    return sum;
}

/* Blender converts a node's transform to Y up but not its custom properties, so the points may be
 * either way up. They are read in the way that passes nearer to the gates. */
static void read_points(Json list, HsimTrackDef *def)
{
    const uint32_t length = hsim_json_length(list, 2 * 3, HSIM_MAX_LINE_POINTS * 3);
    if (length % 3 != 0)
        hsim_json_want(list, "three numbers for each point");
    HsimVec3 *points = hsim_json_allocate(list.reader, length / 3, sizeof *points);
    if (!points)
        return;
    def->line = points;
    def->line_count = 0;
    float xyz[3];
    uint32_t axis = 0;
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json)) {
        xyz[axis] = (float)hsim_json_number(json, -WORLD_LIMIT_M, WORLD_LIMIT_M);
        axis = (axis + 1) % 3;
        if (axis == 0)
            points[def->line_count++] = (HsimVec3){xyz[0], xyz[1], xyz[2]};
    }
    if (distance_from_gates(def, true) < distance_from_gates(def, false)) {
        for (uint32_t i = 0; i < def->line_count; i++)
            points[i] = from_z_up(points[i]);
    }
}

static void read_line(MarkerList markers, HsimTrackDef *def)
{
    for (uint32_t i = 0; i < markers.count; i++) {
        const Json extras = markers.items[i].extras, points = hsim_json_get(extras, "points");
        if (strcmp(hsim_json_string_or(hsim_json_get(extras, "branch"), "main"), "main") != 0)
            continue;
        if (!points.item)
            hsim_json_note(extras, HSIM_NOTICE_LEFT_OUT,
                           "this ai_spline has no points, so it is not the racing line");
        else if (def->line_count > 0)
            hsim_json_fail(extras, HSIM_ERROR_BAD_TRACK,
                           "wanted one ai_spline of the branch \"main\", found a second");
        else
            read_points(points, def);
    }
}

/* ---- Wave zones ---- */

static double positive_or(Json extras, const char *key, double fallback)
{
    const Json json = hsim_json_get(extras, key);
    return json.item ? hsim_json_positive(json, ANY_NUMBER) : fallback;
}

static HsimWaveZone read_zone(const Marker *marker)
{
    const Json extras = marker->extras, direction = hsim_json_get(extras, "direction_deg");
    const HsimVec3 position = position_of(marker);
    HsimWaveZone zone = {.x = (double)position.x, .z = (double)position.z, .yaw = yaw_of(marker)};
    zone.half_width = hsim_json_positive(hsim_json_get(extras, "half_width"), ANY_NUMBER);
    zone.half_depth = hsim_json_positive(hsim_json_get(extras, "half_depth"), ANY_NUMBER);
    zone.height_mult = positive_or(extras, "height_mult", DEFAULT_ZONE_HEIGHT_MULT);
    zone.freq_mult = positive_or(extras, "freq_mult", 1.0);
    zone.blend_radius = positive_or(extras, "blend_radius_m", DEFAULT_ZONE_BLEND_RADIUS_M);
    zone.has_bearing = direction.item != NULL;
    zone.bearing = hsim_json_number_or(direction, -MAX_DIRECTION_DEG, MAX_DIRECTION_DEG, 0.0) *
                   RADIANS_PER_DEGREE;
    zone.surge_amplitude =
        hsim_json_number_or(hsim_json_get(extras, "surge_amplitude"), -ANY_NUMBER, ANY_NUMBER, 0.0);
    if (zone.surge_amplitude != 0.0)
        zone.surge_period = hsim_json_positive(hsim_json_get(extras, "surge_period_s"), ANY_NUMBER);
    return zone;
}

/* The sea knows a zone's ranges. Checking each zone alone lets the message name its node. */
static void check_zone(const HsimWaveZone *zone, Json extras)
{
    HsimError error;
    if (json_ok(extras) && hsim_fields_check(&hsim_zone_fields, zone, "zone", &error) != HSIM_OK)
        hsim_json_fail(extras, HSIM_ERROR_BAD_TRACK, "as %s", error.message);
}

static void read_zones(JsonReader *reader, MarkerList markers, HsimSeaDef *sea)
{
    HsimWaveZone *zones = hsim_json_allocate(reader, markers.count, sizeof *zones);
    sea->zones = zones;
    sea->zone_count = zones ? markers.count : 0;
    for (uint32_t i = 0; i < sea->zone_count; i++) {
        zones[i] = read_zone(&markers.items[i]);
        check_zone(&zones[i], markers.items[i].extras);
    }
}

/* A marker whose kind is misspelt or missing would drop out of the course unseen. */
static void note_lost_marker(const GltfNode *node)
{
    const Json extras = hsim_json_get(node->json, "extras");
    if (hsim_json_get(extras, "half_width").item && hsim_json_get(extras, "height").item &&
        !is_one_of(node->own_kind, KIND_NAMES, MARKER_KIND_COUNT))
        hsim_json_note(extras, HSIM_NOTICE_UNKNOWN_KEY,
                       "this has the sizes of a gate, but its kind is not \"checkpoint\"");
    else
        hsim_gltf_note_near_kind(extras, KIND_NAMES, MARKER_KIND_COUNT, "is not a marker");
}

void hsim_gltf_read_markers(JsonReader *reader, const GltfScene *scene, HsimTrackDef *def)
{
    for (uint32_t i = 0; i < scene->node_count; i++)
        note_lost_marker(&scene->nodes[i]);
    HsimTrackDef result = *def;
    read_start(find_markers(reader, scene, MARKER_START, UINT32_MAX), &result);
    read_gates(reader, find_markers(reader, scene, MARKER_GATE, HSIM_MAX_GATES), &result);
    if (def->line_count == 0)
        read_line(find_markers(reader, scene, MARKER_LINE, UINT32_MAX), &result);
    if (def->pickup_count == 0)
        read_pickups(reader, find_markers(reader, scene, MARKER_PICKUP, HSIM_MAX_PICKUPS), &result);
    if (def->sea.zone_count == 0)
        read_zones(reader, find_markers(reader, scene, MARKER_ZONE, HSIM_MAX_ZONES), &result.sea);
    if (reader->status == HSIM_OK)
        *def = result;
}
