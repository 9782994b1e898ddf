/* The arithmetic here is King Tide's, so that each collider stands where the track's maker saw its
 * model. That includes ending an open curve one point short of its last anchor. */
#include "formats/prop_line.h"

#include "base/simd.h"
#include "formats/json_fields.h"
#include "formats/runtime.h"
#include "formats/values.h"
#include "ground/soup.h"
#include "math/precise.h"
#include "math/random.h"

#define MIN_SPACING_M 0.001
/* A shorter segment has no direction. */
#define MIN_SEGMENT_M 1e-9
/* This bounds the time that the lines of one track can take. */
#define MAX_CURVE_POINTS 10000000

#define FNV_BASIS UINT32_C(0x811C9DC5)
#define FNV_PRIME UINT32_C(0x01000193)
#define SEED_STEP UINT32_C(0x9E3779B1)
#define SEED_FOR_ZERO UINT32_C(0x12345678)

enum {
    SPACED_BY_LENGTH,
    SPACED_BY_COUNT
};

static const char *const SPACING_MODES[] = {"arcLength", "count"};

#define LENGTH_FIELD(member, ...)                                                                  \
    FIELD(PropLine, member, -2 * WORLD_LIMIT_M, 2 * WORLD_LIMIT_M, __VA_ARGS__)
#define ANGLE_FIELD(member, name)                                                                  \
    FIELD(PropLine, member, -MAX_ANGLE_RAD, MAX_ANGLE_RAD, KEY(name, KEY_DEGREES))
#define SCALE_FIELD(member, name)                                                                  \
    FIELD(PropLine, member, -HSIM_MAX_SCALE, HSIM_MAX_SCALE, .initial = 1, .key = (name))

static const Field PROP_LINE[] = {
    FIELD_OPAQUE(PropLine, json),
    FIELD_OPAQUE(PropLine, seed),
    FIELD_OPAQUE(PropLine, curve),
    FIELD_OPAQUE(PropLine, length),
    FIELD_OPAQUE(PropLine, copy_count),
    FIELD(PropLine, closed, 0, 1, .key = "closed"),
    FIELD(PropLine, t0, 0, 1, KEY("bind.t0", KEY_CLAMPED)),
    FIELD(PropLine, t1, 0, 1, .initial = 1, KEY("bind.t1", KEY_CLAMPED)),
    FIELD(PropLine, spacing_mode, 0, SPACED_BY_COUNT, .key = "spacingMode",
          .choices = SPACING_MODES),
    FIELD(PropLine, spacing, MIN_SPACING_M, FLT_MAX, .initial = 1, KEY("spacingM", KEY_CLAMPED)),
    FIELD(PropLine, count, 1, FLT_MAX, .initial = 1, KEY("count", KEY_CLAMPED)),
    LENGTH_FIELD(side_offset, .key = "offsetM"),
    LENGTH_FIELD(up_offset, .key = "normalOffsetM"),
    FIELD(PropLine, aligned, 0, 1, .initial = 1, .key = "alignToTangent"),
    ANGLE_FIELD(yaw, "yawDeg"),
    SCALE_FIELD(scale, "scale"),
    LENGTH_FIELD(jitter_radius, .key = "jitter.posM"),
    ANGLE_FIELD(jitter_yaw, "jitter.yawDeg"),
    SCALE_FIELD(jitter_scale_min, "jitter.scaleMin"),
    SCALE_FIELD(jitter_scale_max, "jitter.scaleMax"),
    FIELD(PropLine, seated, 0, 1, .key = "seatToTerrain"),
};
const FieldTable hsim_prop_line_fields = FIELD_TABLE(PropLine, PROP_LINE);

/* ---- The curve ---- */

static Vec3d lerp_points(Vec3d from, Vec3d to, double u)
{
    return (Vec3d){from.x + (to.x - from.x) * u, from.y + (to.y - from.y) * u,
                   from.z + (to.z - from.z) * u};
}

/* The anchor that is `place` after the one before the first. */
static Vec3d anchor_at(const PropCurve *curve, uint32_t place)
{
    const uint32_t count = curve->source_count;
    if (curve->closed)
        return curve->anchors[(place + count - 1) % count];
    return curve->anchors[place == 0 ? 0 : min_size(place, count) - 1];
}

static Vec3d curve_point(const PropCurve *curve, uint32_t index)
{
    index %= curve->point_count;
    if (curve->spline)
        return vec3d_of(curve->spline[(curve->first + index) % curve->source_count]);
    const uint32_t span = index / POINTS_PER_ANCHOR;
    const double u = (double)(index % POINTS_PER_ANCHOR) / POINTS_PER_ANCHOR;
    const Vec3d a = anchor_at(curve, span), b = anchor_at(curve, span + 1);
    const Vec3d c = anchor_at(curve, span + 2), d = anchor_at(curve, span + 3);
    if (curve->source_count == 2)
        return lerp_points(b, c, u);
    return (Vec3d){hsim_catmull_rom((const double[]){a.x, b.x, c.x, d.x}, u),
                   hsim_catmull_rom((const double[]){a.y, b.y, c.y, d.y}, u),
                   hsim_catmull_rom((const double[]){a.z, b.z, c.z, d.z}, u)};
}

typedef struct CurveSegment {
    uint32_t index;
    Vec3d from, to;
    double start, length; /* m along the curve, seen from above */
} CurveSegment;

static CurveSegment next_segment(const PropCurve *curve, const CurveSegment *segment)
{
    const Vec3d from = segment->to, to = curve_point(curve, segment->index + 2);
    const double x = to.x - from.x, z = to.z - from.z;
    return (CurveSegment){segment->index + 1, from, to, segment->start + segment->length,
                          sqrt(x * x + z * z)};
}

static CurveSegment first_segment(const PropCurve *curve)
{
    return next_segment(curve, &(CurveSegment){.index = UINT32_MAX, .to = curve_point(curve, 0)});
}

/* Moves on to the first segment whose end reaches `distance`, or else to the last. */
static void advance(const PropCurve *curve, CurveSegment *segment, double distance)
{
    const uint32_t count = curve->point_count - !curve->closed;
    while (segment->start + segment->length < distance && segment->index + 1 < count)
        *segment = next_segment(curve, segment);
}

static void read_anchor(Json json, void *item)
{
    hsim_json_expect_object(json);
    Vec3d *anchor = item;
    anchor->x = hsim_json_number(hsim_json_get(json, "x"), -WORLD_LIMIT_M, WORLD_LIMIT_M);
    anchor->y = hsim_json_number(hsim_json_get(json, "y"), -WORLD_LIMIT_M, WORLD_LIMIT_M);
    anchor->z = hsim_json_number(hsim_json_get(json, "z"), -WORLD_LIMIT_M, WORLD_LIMIT_M);
}

static PropCurve read_anchored_curve(const PropLine *line)
{
    PropCurve curve = {.closed = line->closed};
    curve.anchors = hsim_json_list(hsim_json_get(line->json, "anchors"), 2,
                                   HSIM_MAX_LINE_POINTS / POINTS_PER_ANCHOR, sizeof(Vec3d),
                                   read_anchor, &curve.source_count);
    if (curve.source_count > 0)
        curve.point_count = (curve.source_count - !curve.closed) * POINTS_PER_ANCHOR;
    return curve;
}

static void count_points(PropLineContext *context, Json at, uint64_t count)
{
    context->point_count += count;
    if (context->point_count > MAX_CURVE_POINTS)
        hsim_json_fail(at, HSIM_ERROR_LIMIT,
                       "wanted at most %d points in the curves of all prop lines, found more",
                       MAX_CURVE_POINTS);
}

static SplinePoints find_spline(PropLineContext *context, Json key)
{
    const HsimTrackDef *def = context->def;
    const char *id = hsim_json_string_or(key, MAIN_SPLINE);
    if (context->spline_id && strcmp(context->spline_id, id) == 0)
        return context->spline;
    count_points(context, key, hsim_json_length(context->splines, 0, UINT32_MAX));
    SplinePoints spline = hsim_read_named_spline(context->splines, id);
    count_points(context, key, spline.count);
    if (spline.count == 0 && strcmp(id, MAIN_SPLINE) == 0) /* The line may be the model's. */
        spline = (SplinePoints){def->line, def->line_count, def->line_count};
    if (spline.count == 0)
        hsim_json_fail(key, HSIM_ERROR_BAD_TRACK,
                       "wanted a spline with the id \"%.40s\" in aiSplines, found none", id);
    context->spline_id = json_ok(key) ? id : NULL;
    return context->spline = spline;
}

static uint32_t point_at_fraction(const SplinePoints *spline, double fraction)
{
    return (uint32_t)min_size((size_t)(fraction * spline->written_count), spline->count - 1);
}

static PropCurve read_bound_curve(PropLineContext *context, const PropLine *line, Json bind)
{
    const SplinePoints spline = find_spline(context, hsim_json_get(bind, "spline"));
    if (!json_ok(bind) || !spline.points)
        return (PropCurve){0};
    const uint32_t first = point_at_fraction(&spline, line->t0);
    const uint32_t last = point_at_fraction(&spline, line->t1);
    return (PropCurve){.spline = spline.points,
                       .source_count = spline.count,
                       .first = first,
                       .point_count = (last + spline.count - first) % spline.count + 1,
                       .closed = line->t0 == 0.0 && line->t1 == 1.0};
}

/* ---- Counting ---- */

static uint32_t fnv1a(const char *text)
{
    uint32_t hash = FNV_BASIS;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * FNV_PRIME;
    return hash;
}

PropLine hsim_prop_line_read(PropLineContext *context, Json json)
{
    PropLine line = {.json = json};
    hsim_json_read_struct(json, &hsim_prop_line_fields, &line);
    line.seed = fnv1a(hsim_json_string(hsim_json_get(json, "id")));
    const Json bind = hsim_json_get(json, "bind");
    line.curve =
        hsim_json_given(bind) ? read_bound_curve(context, &line, bind) : read_anchored_curve(&line);
    count_points(context, json, line.curve.point_count);
    if (!json_ok(json) || line.curve.point_count == 0)
        return line;

    CurveSegment last = first_segment(&line.curve);
    advance(&line.curve, &last, DBL_MAX);
    line.length = last.start + last.length;
    const double wanted =
        line.spacing_mode == SPACED_BY_COUNT ? line.count : line.length / line.spacing;
    if (line.length > 0.0)
        line.copy_count = wanted < 1.0 ? 1.0 : wanted > UINT32_MAX ? wanted : floor_d(wanted + 0.5);
    else
        hsim_json_note(json, HSIM_NOTICE_LEFT_OUT, "the curve has no length, so it has no copies");
    return line;
}

/* ---- Placing ---- */

/* The def has no placements yet, so no line is seated on an asset. */
static const Ground *fixed_ground(PropLineContext *context, JsonReader *reader)
{
    if (context->ground)
        return context->ground;
    const HsimTrackDef *def = context->def;
    Buffer soup = {.allocator = def->allocator};
    uint32_t count;
    reader->status = hsim_soup_gather(def, &soup, &count, reader->error);
    if (reader->status == HSIM_OK)
        context->ground = hsim_ground_create(soup.data, soup.size / sizeof(Triangle),
                                             &def->allocator, reader->error);
    hsim_buffer_free(&soup);
    if (!context->ground) {
        hsim_error_prefix(reader->error, "%s: ", reader->file);
        reader->status = reader->error->status;
    }
    return context->ground;
}

void hsim_prop_lines_close(PropLineContext *context)
{
    hsim_ground_destroy(context->ground, &context->def->allocator);
}

static double seat(const Ground *ground, Vec3d point)
{
    const float top = 2.0f * HSIM_WORLD_LIMIT_M;
    const GroundHit hit = hsim_ground_cast_down(
        ground, hsim_simd_widest(), (HsimVec3){(float)point.x, top, (float)point.z}, -top);
    return hit.triangle == NO_TRIANGLE ? point.y : (double)hit.height;
}

static bool check_position(const PropLine *line, uint32_t index, Vec3d p)
{
    if (!is_within_world(p.x, p.y, p.z))
        hsim_json_fail(line->json, HSIM_ERROR_BAD_TRACK,
                       "wanted copies within %g m of 0, found copy %u at (%g, %g, %g)",
                       WORLD_LIMIT_M, index, p.x, p.y, p.z);
    return json_ok(line->json);
}

/* `ground` is NULL unless the line is seated. */
static void place_copy(const PropLine *line, uint32_t index, const CurveSegment *segment,
                       double distance, const Ground *ground, HsimPlacement *copy)
{
    const bool has_direction = segment->length >= MIN_SEGMENT_M;
    const Vec3d tangent =
        has_direction ? vec3d_scale(vec3d_sub(segment->to, segment->from), 1.0 / segment->length)
                      : (Vec3d){.z = 1.0};
    Vec3d point = lerp_points(segment->from, segment->to,
                              has_direction ? (distance - segment->start) / segment->length : 0.0);

    uint32_t state = line->seed ^ (index * SEED_STEP);
    state = state ? state : SEED_FOR_ZERO;
    const PreciseSinCos bearing = hsim_sin_cos(TAU * random_mulberry32(&state));
    const double radius = line->jitter_radius * random_mulberry32(&state);
    const double turn = line->jitter_yaw * (2.0 * random_mulberry32(&state) - 1.0);
    const double growth =
        (line->jitter_scale_max - line->jitter_scale_min) * random_mulberry32(&state);

    point.x += radius * bearing.cos - line->side_offset * tangent.z;
    point.z += radius * bearing.sin + line->side_offset * tangent.x;
    if (ground && check_position(line, index, point))
        point.y = seat(ground, point);
    point.y += line->up_offset;
    if (check_position(line, index, point))
        copy->position = vec3d_narrow(point);

    const double heading = line->aligned ? hsim_atan2(tangent.x, tangent.z) : 0.0;
    const PreciseSinCos half_yaw = hsim_sin_cos(0.5 * (heading + line->yaw + turn));
    copy->rotation = (HsimQuat){.y = (float)half_yaw.sin, .w = (float)half_yaw.cos};

    const float scale =
        max_f((float)(line->scale * (line->jitter_scale_min + growth)), HSIM_MIN_SCALE);
    if (scale > HSIM_MAX_SCALE)
        hsim_json_fail(line->json, HSIM_ERROR_BAD_TRACK,
                       "wanted a scale of at most %g, found %g for copy %u", (double)HSIM_MAX_SCALE,
                       (double)scale, index);
    copy->scale = (HsimVec3){scale, scale, scale};
}

void hsim_prop_line_expand(PropLineContext *context, const PropLine *line, HsimPlacement *copies)
{
    const Ground *ground = line->seated ? fixed_ground(context, line->json.reader) : NULL;
    const uint32_t count = (uint32_t)line->copy_count, gaps = count - !line->curve.closed;
    CurveSegment segment = first_segment(&line->curve);
    for (uint32_t i = 0; i < count && json_ok(line->json); i++) {
        const double distance = gaps > 0 ? line->length * i / gaps : 0.5 * line->length;
        advance(&line->curve, &segment, distance);
        place_copy(line, i, &segment, distance, ground, &copies[i]);
    }
}
