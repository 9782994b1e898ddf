/* The water has no closed form to intersect, so it is searched, in batches that fill the vectors.
 *
 * A cast marches through open air in steps that the bound on the slope shows to be safe. Near the
 * surface, a ray takes short steps until it is under. A sphere is instead tested against a lattice
 * of upright columns of water, and then against finer ones around the first that it touches. */
#include "surface/water_cast.h"

#define MARCH_POINTS 16
/* A ray finds any crest that it passes through for this far. */
#define RAY_STEP_M 0.03f
/* A smaller sphere is taken for the ray of its lowest point. */
#define LEAST_RADIUS_M 0.02f
/* A sphere sinks no deeper than this into level water between the columns of its lattice. */
#define LATTICE_SAG_M 0.01f
#define LATTICE_POINTS 256
/* Each round tests a square of columns, half as far apart as in the round before. */
#define POLISH_ROUNDS 6
#define POLISH_SIDE 4
/* The water lies within twice the world's limit of zero, so no cast meets it farther off. */
#define LONGEST_CAST_M (6.0f * HSIM_WORLD_LIMIT_M)
/* A heading with less horizontal length than this strays under 0.1 mm from upright. */
#define LEAST_RUN 1e-9f
#define NO_TOUCH FLT_MAX

typedef struct WaterCast {
    const Surface *surface;
    HsimVec3 origin, heading;
    float radius;
    float start, end; /* No water is touched outside these distances. */
    float slope;
    float run;          /* The heading's horizontal length. */
    float way_x, way_z; /* Its horizontal direction, of unit length. */
} WaterCast;

/* A column of water, and the distance at which the cast touches it. */
typedef struct WaterTouch {
    float distance, x, z;
} WaterTouch;

static float within_world(float coordinate)
{
    return clamp_f(coordinate, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M);
}

/* The water under the ray at `distance`. */
static WaterTouch column_at(const WaterCast *cast, float distance)
{
    return (WaterTouch){distance, within_world(cast->origin.x + cast->heading.x * distance),
                        within_world(cast->origin.z + cast->heading.z * distance)};
}

/* The ray's height over the water, at points that are `step` apart. */
static void sample_gaps(const WaterCast *cast, float from, float step, float gaps[MARCH_POINTS])
{
    float x[MARCH_POINTS], z[MARCH_POINTS];
    for (int32_t i = 0; i < MARCH_POINTS; i++) {
        const WaterTouch column = column_at(cast, from + step * (float)i);
        x[i] = column.x;
        z[i] = column.z;
    }
    hsim_surface_water_heights(cast->surface, x, z, gaps, MARCH_POINTS);
    for (int32_t i = 0; i < MARCH_POINTS; i++)
        gaps[i] = cast->origin.y + cast->heading.y * (from + step * (float)i) - gaps[i];
}

/* Returns a distance from `from` on before which the ray is surely more than `clearance` over the
 * water. Within RAY_STEP_M after it the ray is not, unless the result is past the cast's end. */
static float march(const WaterCast *cast, float from, float clearance)
{
    const float fastest = cast->slope * cast->run + fabsf(cast->heading.y); /* Of the gap, per m. */
    for (float step = RAY_STEP_M; from <= cast->end;) {
        float gaps[MARCH_POINTS];
        sample_gaps(cast, from, step, gaps);
        if (gaps[0] <= clearance)
            return from;
        uint32_t at = 0;
        while (at + 1 < MARCH_POINTS && gaps[at + 1] > clearance &&
               (step == RAY_STEP_M || gaps[at] + gaps[at + 1] - 2.0f * clearance > fastest * step))
            at++;
        from += step * (float)at;
        const bool blocked = at + 1 < MARCH_POINTS;
        if (blocked && step == RAY_STEP_M)
            return from;
        /* A step that proved too long is halved at least, so the march cannot stall. */
        step = clamp_f((gaps[at] - clearance) / fastest, RAY_STEP_M,
                       blocked ? max_f(0.5f * step, RAY_STEP_M) : LONGEST_CAST_M / MARCH_POINTS);
    }
    return from;
}

static WaterTouch first_on_ray(const WaterCast *cast)
{
    const float from = march(cast, cast->start, 0.0f);
    if (from > cast->end)
        return (WaterTouch){.distance = NO_TOUCH};
    const float step = RAY_STEP_M / (MARCH_POINTS - 1);
    float gaps[MARCH_POINTS];
    sample_gaps(cast, from, step, gaps);
    WaterTouch touch = column_at(cast, from);
    if (gaps[0] <= 0.0f) {
        touch.distance = from > 0.0f ? from : gaps[0];
        return touch;
    }
    uint32_t at = 1;
    while (at + 1 < MARCH_POINTS && gaps[at] > 0.0f)
        at++;
    const float share = gaps[at] < 0.0f ? gaps[at - 1] / (gaps[at - 1] - gaps[at]) : 1.0f;
    return column_at(cast, from + step * ((float)(at - 1) + share));
}

/* The column's own upright plane along the cast cuts the sphere in a circle, so this is a problem
 * in two dimensions. The circle meets either the column's side or its top. */
static float distance_to_column(const WaterCast *cast, float x, float z, float height)
{
    const float away_x = x - cast->origin.x, away_z = z - cast->origin.z;
    const float ahead = away_x * cast->way_x + away_z * cast->way_z;
    const float aside = away_x * cast->way_z - away_z * cast->way_x;
    const float rise = height - cast->origin.y;
    const float squared_radius = cast->radius * cast->radius - aside * aside;
    const float over_ray = rise * cast->run - ahead * cast->heading.y;
    const float room = squared_radius - over_ray * over_ray;
    if (squared_radius < 0.0f || (room < 0.0f && over_ray < 0.0f))
        return NO_TOUCH;

    if (ahead * ahead <= squared_radius) {
        const float depth = rise + sqrtf(squared_radius - ahead * ahead);
        if (depth >= 0.0f)
            return -depth;
    } else if (ahead > 0.0f && cast->run > 0.0f) {
        const float to_side = (ahead - sqrtf(squared_radius)) / cast->run;
        if (cast->heading.y * to_side <= rise)
            return to_side;
    }
    const float to_nearest = ahead * cast->run + rise * cast->heading.y;
    return room < 0.0f || to_nearest < 0.0f ? NO_TOUCH : max_f(to_nearest - sqrtf(room), 0.0f);
}

typedef struct ColumnBatch {
    uint32_t count;
    float x[LATTICE_POINTS], z[LATTICE_POINTS];
} ColumnBatch;

/* Adds the column that lies so far ahead of (x, z) and to its side. */
static void add_column(ColumnBatch *batch, const WaterCast *cast, float x, float z, float ahead,
                       float aside)
{
    ASSERT(batch->count < LATTICE_POINTS);
    batch->x[batch->count] = within_world(x + (ahead * cast->way_x + aside * cast->way_z));
    batch->z[batch->count++] = within_world(z + (ahead * cast->way_z - aside * cast->way_x));
}

/* Empties the batch, and replaces `first` with any of its columns that is touched sooner. */
static void test_columns(ColumnBatch *batch, const WaterCast *cast, WaterTouch *first)
{
    float heights[LATTICE_POINTS];
    hsim_surface_water_heights(cast->surface, batch->x, batch->z, heights, batch->count);
    for (uint32_t i = 0; i < batch->count; i++) {
        const float distance = distance_to_column(cast, batch->x[i], batch->z[i], heights[i]);
        if (distance < first->distance)
            *first = (WaterTouch){distance, batch->x[i], batch->z[i]};
    }
    batch->count = 0;
}

/* The rows lie across the cast, nearest first. Every other row is moved sideways by half the
 * spacing, so that a ridge which runs along the cast is less easily missed. */
static WaterTouch scan_lattice(const WaterCast *cast, float spacing)
{
    const int32_t half_spacings = (int32_t)(2.0f * cast->radius / spacing);
    const uint32_t batch_rows = LATTICE_POINTS / (uint32_t)(half_spacings + 1);
    /* A sphere whose centre is higher than this clears the steepest water. */
    const float clearance = cast->radius * hypot_f(cast->slope, 1.0f);
    WaterTouch first = {.distance = NO_TOUCH};
    ColumnBatch batch = {0};
    float clear = cast->start; /* Every column that is touched before this has been tested. */
    for (int32_t row = INT32_MIN;;) {
        const float length = min_f(cast->end, max_f(first.distance, 0.0f));
        clear = march(cast, clear, clearance);
        const int32_t first_row = (int32_t)((clear * cast->run - cast->radius) / spacing);
        const int32_t last_row = (int32_t)((length * cast->run + cast->radius) / spacing);
        row = first_row > row ? first_row : row;
        if (row > last_row || clear > cast->end)
            return first;
        for (uint32_t rows = 0; rows < batch_rows && row <= last_row; rows++, row++) {
            const int32_t outermost = half_spacings - ((half_spacings ^ row) & 1);
            for (int32_t i = -outermost; i <= outermost; i += 2)
                add_column(&batch, cast, cast->origin.x, cast->origin.z, spacing * (float)row,
                           0.5f * spacing * (float)i);
        }
        test_columns(&batch, cast, &first);
        const float scanned = spacing * (float)row - cast->radius;
        if (scanned > clear * cast->run)
            clear = scanned < length * cast->run ? scanned / cast->run : length;
    }
}

static WaterTouch first_on_sphere(const WaterCast *cast)
{
    float spacing = min_f(2.0f * sqrtf(LATTICE_SAG_M * cast->radius), cast->radius);
    WaterTouch first = scan_lattice(cast, spacing);
    ColumnBatch batch;
    batch.count = 0;
    for (uint32_t round = 0; round < POLISH_ROUNDS && first.distance != NO_TOUCH; round++) {
        spacing *= 0.5f;
        const float middle = 0.5f * (POLISH_SIDE - 1);
        for (uint32_t row = 0; row < POLISH_SIDE; row++)
            for (uint32_t i = 0; i < POLISH_SIDE; i++)
                add_column(&batch, cast, first.x, first.z, spacing * ((float)row - middle),
                           spacing * ((float)i - middle));
        test_columns(&batch, cast, &first);
    }
    return first;
}

/* Narrows the cast to where it is low enough to meet water, and over the world. */
static void clip(WaterCast *cast, const WaterBounds *bounds)
{
    const float bottom = cast->origin.y - cast->radius;
    const float above = bottom - bounds->top;
    const float climb = cast->heading.y;
    if (above > 0.0f)
        cast->start = above / max_f(-climb, NEGLIGIBLE);
    if (climb > 0.0f)
        cast->end = min_f(cast->end, -above / max_f(climb, NEGLIGIBLE));
    const bool clears_open_sea = climb >= 0.0f && bottom > bounds->open_top;
    const float limit =
        clears_open_sea ? min_f(bounds->local_reach, HSIM_WORLD_LIMIT_M) : HSIM_WORLD_LIMIT_M;
    const float origins[] = {cast->origin.x, cast->origin.z};
    const float headings[] = {cast->heading.x, cast->heading.z};
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        const float room = limit + cast->radius - (headings[i] < 0.0f ? -origins[i] : origins[i]);
        if (room < cast->end * fabsf(headings[i]))
            cast->end = room / fabsf(headings[i]);
    }
}

HsimRayHit hsim_surface_cast_water(const Surface *surface, const WaterBounds *bounds,
                                   const HsimRay *ray, float radius)
{
    const HsimVec3 heading = vec3d_narrow(vec3d_unit(vec3d_of(ray->direction)));
    const float run = hypot_f(heading.x, heading.z);
    const bool upright = run < LEAST_RUN;
    WaterCast cast = {.surface = surface,
                      .origin = ray->origin,
                      .heading = heading,
                      .radius = radius,
                      .end = min_f(ray->max_distance, LONGEST_CAST_M),
                      .slope = bounds->slope,
                      .run = upright ? 0.0f : run,
                      .way_x = upright ? 1.0f : heading.x / run,
                      .way_z = upright ? 0.0f : heading.z / run};
    if (radius < LEAST_RADIUS_M) {
        cast.origin.y -= radius;
        cast.radius = 0.0f;
    }
    clip(&cast, bounds);
    if (cast.start > cast.end)
        return (HsimRayHit){0};
    const WaterTouch touch = cast.radius > 0.0f ? first_on_sphere(&cast) : first_on_ray(&cast);
    if (touch.distance > cast.end)
        return (HsimRayHit){0};

    HsimWaterSample sample;
    HsimVec3 velocity;
    hsim_surface_sample_water(surface, &touch.x, &touch.z, &sample, &velocity, 1);
    return (HsimRayHit){.distance = touch.distance,
                        .position = {touch.x, sample.height, touch.z},
                        .normal = sample.normal,
                        .material = HSIM_MATERIAL_WATER,
                        .hit = true,
                        .velocity = velocity};
}
