#include "surface/footprint.h"

/* A probe sees a landing this far below the hull, and a hill this far above it. */
#define RAY_DEPTH_M 6.0f
#define RAY_LIFT_M 3.0f
/* A larger break in the surface, down or up, is an edge and not a slope. */
#define LEDGE_M 0.75f
#define WALL_M 1.25f

static bool is_centre_only(const ProbeQuery *query)
{
    return query->footprint->mode == HSIM_FOOTPRINT_CENTRE_ONLY;
}

/* A fast bike meets a slope early. */
static float reach_of(const ProbeQuery *query)
{
    const HsimFootprint *footprint = query->footprint;
    return footprint->half_length +
           min_f(query->speed * footprint->reach_time, footprint->reach_max);
}

static void place_probes(const ProbeQuery *query, float *x, float *z)
{
    const float reach = reach_of(query);
    const float half_width = query->footprint->half_width;
    const HsimVec3 at = query->position;
    const SinCos heading = query->heading;
    x[HSIM_PROBE_CENTRE] = at.x;
    z[HSIM_PROBE_CENTRE] = at.z;
    x[HSIM_PROBE_BOW] = at.x + reach * heading.sin;
    z[HSIM_PROBE_BOW] = at.z + reach * heading.cos;
    x[HSIM_PROBE_STERN] = at.x - reach * heading.sin;
    z[HSIM_PROBE_STERN] = at.z - reach * heading.cos;
    x[HSIM_PROBE_STARBOARD] = at.x + half_width * heading.cos;
    z[HSIM_PROBE_STARBOARD] = at.z - half_width * heading.sin;
    x[HSIM_PROBE_PORT] = at.x - half_width * heading.cos;
    z[HSIM_PROBE_PORT] = at.z + half_width * heading.sin;
}

void hsim_probes_place(ProbeSet *probes, uint32_t count)
{
    const size_t points = (size_t)count * HSIM_PROBE_COUNT;
    float *x = probes->floats;
    float *z = x + points;
    probes->count = count;
    bool needs_slopes = false;
    WaterPoints *water = &probes->water;
    water->count = points;
    water->x = x;
    water->z = z;
    water->owner = probes->owners;
    water->height = x + 2 * points;
    water->rate = x + 5 * points;
    water->scratch = x + 6 * points;
    for (uint32_t i = 0; i < count; i++) {
        const ProbeQuery *query = &probes->queries[i];
        const size_t first = first_probe_of(query);
        place_probes(query, x + first, z + first);
        for (size_t probe = 0; probe < HSIM_PROBE_COUNT; probe++)
            probes->owners[first + probe] = query->owner;
        needs_slopes |= is_centre_only(query);
    }
    water->slope_x = needs_slopes ? x + 3 * points : NULL;
    water->slope_z = needs_slopes ? x + 4 * points : NULL;
}

void hsim_probes_sample_waves(const ProbeSet *probes, const Surface *surface)
{
    hsim_water_sample_sea(surface->water, &probes->water);
}

void hsim_probes_add_wakes(const ProbeSet *probes, const Surface *surface)
{
    hsim_water_add_wakes(surface->water, &probes->water);
}

static HsimProbe water_probe(const WaterPoints *water, size_t at)
{
    return (HsimProbe){water->x[at], water->z[at], water->height[at], water->rate[at],
                       HSIM_SOURCE_WATER};
}

/* The ray runs from the hull's height down to the water, so a bike under a bridge does not ride on
 * the bridge. */
static VerticalRay vertical_ray_of(const HsimProbe *probe, const ProbeQuery *query)
{
    const float hull = query->position.y;
    return (VerticalRay){probe->x, probe->z, hull, max_f(probe->height, hull - RAY_DEPTH_M)};
}

/* Moves the first `count` probes from the water onto any higher fixed ground. Returns the triangle
 * that the centre stands on. */
static uint32_t raise_to_ground(HsimFootprintSample *sample, const VerticalRay *rays, size_t count,
                                const Surface *surface)
{
    GroundHit hits[HSIM_PROBE_COUNT];
    hsim_ground_cast_down_all(surface->ground, surface->simd, rays, hits, count);
    for (size_t i = 0; i < count; i++) {
        HsimProbe *probe = &sample->probes[i];
        if (is_above_water(hits[i], probe->height))
            *probe = (HsimProbe){probe->x, probe->z, hits[i].height, 0.0f, HSIM_SOURCE_GROUND};
    }
    if (sample->probes[HSIM_PROBE_CENTRE].source != HSIM_SOURCE_GROUND)
        return NO_TRIANGLE;
    sample->material = surface_material(surface, hits[HSIM_PROBE_CENTRE]);
    sample->grip = hsim_material_grip(sample->material);
    return hits[HSIM_PROBE_CENTRE].triangle;
}

/* The same for moving ground. Sets `normal` if the centre stands on that. */
static void raise_to_moving(HsimFootprintSample *sample, const VerticalRay *rays, size_t count,
                            const Surface *surface, HsimVec3 *normal)
{
    for (size_t i = 0; i < count; i++) {
        HsimProbe *probe = &sample->probes[i];
        HsimSurfaceSample top = {.height = probe->height};
        HsimMaterial material;
        if (!hsim_surface_raise_to_moving(surface, &rays[i], &top, &material))
            continue;
        *probe = (HsimProbe){probe->x, probe->z, top.height, top.rate, HSIM_SOURCE_GROUND};
        if (i == HSIM_PROBE_CENTRE) {
            sample->grip = top.grip;
            sample->material = material;
            *normal = top.normal;
        }
    }
}

static float limit_slope(float slope)
{
    return clamp_f(slope, -MAX_SLOPE, MAX_SLOPE);
}

static void read_centre_only(const ProbeQuery *query, const WaterPoints *water, size_t at,
                             const Surface *surface, HsimFootprintSample *sample)
{
    *sample = (HsimFootprintSample){
        .probes = {water_probe(water, at)}, .grip = WATER_GRIP, .material = HSIM_MATERIAL_WATER};
    float slope_x = water->slope_x[at];
    float slope_z = water->slope_z[at];
    const VerticalRay ray = vertical_ray_of(&sample->probes[HSIM_PROBE_CENTRE], query);
    const uint32_t triangle =
        surface->has_ground ? raise_to_ground(sample, &ray, 1, surface) : NO_TRIANGLE;
    HsimVec3 normal = {0};
    if (triangle != NO_TRIANGLE)
        normal = hsim_ground_normal(surface->ground, triangle);
    if (surface->fixed)
        raise_to_moving(sample, &ray, 1, surface, &normal);
    if (sample->probes[HSIM_PROBE_CENTRE].source == HSIM_SOURCE_GROUND) {
        slope_x = -normal.x / max_f(normal.y, 1.0f / MAX_SLOPE);
        slope_z = -normal.z / max_f(normal.y, 1.0f / MAX_SLOPE);
    }
    const SinCos heading = query->heading;
    sample->height = sample->probes[HSIM_PROBE_CENTRE].height;
    sample->rate = sample->probes[HSIM_PROBE_CENTRE].rate;
    sample->slope_forward = limit_slope(slope_x * heading.sin + slope_z * heading.cos);
    sample->slope_starboard = limit_slope(slope_x * heading.cos - slope_z * heading.sin);
}

/* Two probes on opposite sides of the centre. */
typedef struct ProbePair {
    HsimProbe *ends; /* The one along `direction`, then the other. */
    HsimVec3 direction;
    float distance;
    float slope; /* Of the step before. */
} ProbePair;

static const float PAIR_SIGNS[2] = {1.0f, -1.0f};

/* The roof rule: a probe that the hull can see is in open space, where all above it is a roof.
 * Only a probe that is hidden inside a hill casts its ray from higher up. */
static void lift_hidden(const ProbePair *pair, VerticalRay ends[2], const ProbeQuery *query,
                        const Surface *surface)
{
    for (size_t end = 0; end < 2; end++) {
        const HsimRay line_of_sight = {query->position, vec_scale(pair->direction, PAIR_SIGNS[end]),
                                       pair->distance};
        if (surface_cast(surface, &line_of_sight).hit)
            ends[end].top += RAY_LIFT_M;
    }
}

/* The ledge rule: a probe that is far from the height it expected keeps that height, so a bike
 * holds its line to the lip of a ramp and does not climb a wall. */
static void ignore_ledges(const ProbePair *pair, const HsimProbe *centre)
{
    float expected[2];
    int32_t offset_sign[2]; /* -1 too low, +1 too high. */
    for (size_t end = 0; end < 2; end++) {
        const HsimProbe *probe = &pair->ends[end];
        expected[end] = centre->height + PAIR_SIGNS[end] * pair->distance * pair->slope;
        const float above = probe->height - expected[end];
        const bool on_ground =
            probe->source == HSIM_SOURCE_GROUND || centre->source == HSIM_SOURCE_GROUND;
        offset_sign[end] = on_ground ? (above > WALL_M) - (above < -LEDGE_M) : 0;
    }
    if (offset_sign[0] == -offset_sign[1])
        return; /* Both are as expected, or they lie on one steep plane. */
    for (size_t end = 0; end < 2; end++) {
        HsimProbe *probe = &pair->ends[end];
        if (offset_sign[end])
            *probe =
                (HsimProbe){probe->x, probe->z, expected[end], centre->rate, HSIM_SOURCE_LEDGE};
    }
}

/* The box about the probes, from as low as any ray goes to as high as any may start. */
static inline Box box_of_rays(const HsimProbe *probes, float hull)
{
    const HsimProbe *centre = &probes[HSIM_PROBE_CENTRE];
    Box box = {{centre->x, centre->height, centre->z}, {centre->x, hull + RAY_LIFT_M, centre->z}};
    for (const HsimProbe *probe = centre + 1; probe < probes + HSIM_PROBE_COUNT; probe++) {
        box.min = vec_min(box.min, (HsimVec3){probe->x, probe->height, probe->z});
        box.max.x = max_f(box.max.x, probe->x);
        box.max.z = max_f(box.max.z, probe->z);
    }
    box.min.y = max_f(box.min.y, hull - RAY_DEPTH_M);
    return box;
}

/* `around` is the probes' box_of_rays(). */
static void read_ground(const ProbeQuery *query, const Surface *surface, Box around,
                        HsimFootprintSample *sample)
{
    HsimProbe *probes = sample->probes;
    const float hull = query->position.y;
    VerticalRay rays[HSIM_PROBE_COUNT];
    for (size_t i = 0; i < HSIM_PROBE_COUNT; i++)
        rays[i] = vertical_ray_of(&probes[i], query);
    const SinCos heading = query->heading;
    const ProbePair pairs[] = {
        {&probes[HSIM_PROBE_BOW],
         {heading.sin, 0.0f, heading.cos},
         sample->reach,
         query->slope_forward},
        {&probes[HSIM_PROBE_STARBOARD],
         {heading.cos, 0.0f, -heading.sin},
         query->footprint->half_width,
         query->slope_starboard},
    };
    around.min.y = around.max.y = hull;
    if (surface_has_ground_in(surface, &around))
        for (size_t i = 0; i < COUNT_OF(pairs); i++)
            lift_hidden(&pairs[i], &rays[pairs[i].ends - probes], query, surface);
    raise_to_ground(sample, rays, HSIM_PROBE_COUNT, surface);
    if (surface->fixed)
        raise_to_moving(sample, rays, HSIM_PROBE_COUNT, surface, &(HsimVec3){0});
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        ignore_ledges(&pairs[i], &probes[HSIM_PROBE_CENTRE]);
}

static inline void summarise(HsimFootprintSample *sample, const HsimProbe *probes, float reach,
                             float half_width)
{
    const HsimProbe bow = probes[HSIM_PROBE_BOW], stern = probes[HSIM_PROBE_STERN];
    const HsimProbe starboard = probes[HSIM_PROBE_STARBOARD], port = probes[HSIM_PROBE_PORT];
    sample->height = 0.25f * ((bow.height + stern.height) + (starboard.height + port.height));
    sample->rate = 0.25f * ((bow.rate + stern.rate) + (starboard.rate + port.rate));
    sample->slope_forward = limit_slope((bow.height - stern.height) / (2.0f * reach));
    sample->slope_starboard = limit_slope((starboard.height - port.height) / (2.0f * half_width));
}

/* The water is read first, and summarised again in the rarer case that there is ground. */
static inline void read_probes(const ProbeQuery *query, const WaterPoints *water, size_t first,
                               const Surface *surface, HsimFootprintSample *sample)
{
    const float reach = reach_of(query), half_width = query->footprint->half_width;
    HsimProbe probes[HSIM_PROBE_COUNT];
    for (size_t i = 0; i < HSIM_PROBE_COUNT; i++)
        sample->probes[i] = probes[i] = water_probe(water, first + i);
    sample->reach = reach;
    sample->grip = WATER_GRIP;
    sample->material = HSIM_MATERIAL_WATER;
    summarise(sample, probes, reach, half_width);
    if (!surface->has_ground)
        return;
    const Box around = box_of_rays(probes, query->position.y);
    if (surface_may_have_ground_in(surface, &around)) {
        read_ground(query, surface, around, sample);
        summarise(sample, sample->probes, reach, half_width);
    }
}

/* Most footprints are far from all moving ground, and can be read without it. */
static const Surface *surface_under(const ProbeQuery *query, const Surface *surface)
{
    const HsimVec3 at = query->position;
    const float reach = max_f(reach_of(query), query->footprint->half_width);
    const Box around = {{at.x - reach, at.y - RAY_DEPTH_M, at.z - reach},
                        {at.x + reach, at.y + RAY_LIFT_M, at.z + reach}};
    return moving_is_near(&surface->moving, &around) ? surface : surface->fixed;
}

void hsim_probes_read(const ProbeSet *probes, const Surface *surface)
{
    CachedSurface room;
    const Surface *whole = surface_cached(surface, &room);
    for (uint32_t i = 0; i < probes->count; i++) {
        const ProbeQuery *query = &probes->queries[i];
        const Surface *under = whole->fixed ? surface_under(query, whole) : whole;
        const size_t first = first_probe_of(query);
        if (is_centre_only(query))
            read_centre_only(query, &probes->water, first, under, query->sample);
        else
            read_probes(query, &probes->water, first, under, query->sample);
    }
}
