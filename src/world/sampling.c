/* The public calls that sample the water and the ride surface. */
#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "world/blend.h"
#include "world/sampling.h"

/* Footprints that are read at once, on the stack. */
#define BATCH_QUERIES 32

HsimStatus hsim_sampling_check_lists(const HsimWorld *world, const void *inputs, const char *name,
                                     const void *results, size_t count, HsimError *error)
{
    if (!world)
        return fail_on_null(error, "world");
    if (count > 0 && (!inputs || !results))
        return fail_on_null(error, inputs ? "results" : name);
    return HSIM_OK;
}

/* By its bits, which order as the magnitudes do, with NaN above them all. */
static int32_t outside_world(float coordinate)
{
    return (int32_t)(float_bits(coordinate) & INT32_MAX) > (int32_t)float_bits(HSIM_WORLD_LIMIT_M);
}

static HsimStatus refuse_coordinate(float coordinate, const char *name, size_t index,
                                    const char *member, HsimError *error)
{
    const FloatMode host = float_mode_enter();
    const HsimStatus status = is_finite(coordinate) ? HSIM_ERROR_LIMIT : HSIM_ERROR_NOT_FINITE;
    hsim_check_range(error, member, (double)coordinate, -(double)HSIM_WORLD_LIMIT_M,
                     (double)HSIM_WORLD_LIMIT_M);
    hsim_error_prefix(error, "%s[%" PRIu64 "]", name, (uint64_t)index);
    float_mode_leave(host);
    return fail_as(error, status);
}

static HsimStatus check_coordinates(const float *coordinates, const char *name, size_t count,
                                    HsimError *error)
{
    /* With no early exit this loop vectorises; only a failure pays for the search. */
    int32_t any_outside = 0;
    for (size_t i = 0; i < count; i++)
        any_outside |= outside_world(coordinates[i]);
    for (size_t i = 0; any_outside && i < count; i++)
        if (outside_world(coordinates[i]))
            return refuse_coordinate(coordinates[i], name, i, "", error);
    return HSIM_OK;
}

HsimStatus hsim_sampling_check_point(HsimVec3 point, const char *name, size_t index,
                                     const char *member, HsimError *error)
{
    const float coordinates[] = {point.x, point.y, point.z};
    for (size_t axis = 0; axis < COUNT_OF(coordinates); axis++)
        if (outside_world(coordinates[axis]))
            return refuse_coordinate(coordinates[axis], name, index, member, error);
    return HSIM_OK;
}

static HsimStatus check_water_points(const HsimWorld *world, const float *x, const float *z,
                                     const void *results, size_t count, HsimError *error)
{
    HsimStatus status =
        hsim_sampling_check_lists(world, x ? z : NULL, x ? "z" : "x", results, count, error);
    if (status == HSIM_OK)
        status = check_coordinates(x, "x", count, error);
    return status == HSIM_OK ? check_coordinates(z, "z", count, error) : status;
}

float hsim_water_height(const HsimWorld *world, float x, float z)
{
    if (!world || outside_world(x) || outside_world(z))
        return NAN;
    const FloatMode host = float_mode_enter();
    const float height = hsim_surface_water_height(&world->surface, x, z);
    float_mode_leave(host);
    return height;
}

HsimStatus hsim_water_heights(const HsimWorld *world, const float *x, const float *z,
                              float *heights, size_t count, HsimError *error)
{
    const HsimStatus status = check_water_points(world, x, z, heights, count, error);
    if (status == HSIM_OK && count > 0) {
        const FloatMode host = float_mode_enter();
        hsim_surface_water_heights(&world->surface, x, z, heights, count);
        float_mode_leave(host);
    }
    return status;
}

HsimStatus hsim_water_samples(const HsimWorld *world, const float *x, const float *z,
                              HsimWaterSample *samples, size_t count, HsimError *error)
{
    const HsimStatus status = check_water_points(world, x, z, samples, count, error);
    if (status == HSIM_OK) {
        const FloatMode host = float_mode_enter();
        hsim_surface_sample_water(&world->surface, x, z, samples, NULL, count);
        float_mode_leave(host);
    }
    return status;
}

HsimStatus hsim_water_sample(const HsimWorld *world, float x, float z, HsimWaterSample *sample)
{
    return hsim_water_samples(world, &x, &z, sample, 1, NULL);
}

HsimStatus hsim_water_blended_samples(const HsimWorld *world, float blend, const float *x,
                                      const float *z, HsimWaterSample *samples,
                                      HsimVec3 *velocities, size_t count, HsimError *error)
{
    const FloatMode host = float_mode_enter();
    float lag;
    HsimStatus status = check_water_points(world, x, z, samples, count, error);
    if (status == HSIM_OK)
        status = hsim_blend_lag(blend, &lag, error);
    if (status == HSIM_OK) {
        BlendedSurface room;
        const Surface *surface = hsim_world_surface_before(world, lag, true, &room);
        hsim_surface_sample_water(surface, x, z, samples, velocities, count);
    }
    float_mode_leave(host);
    return status;
}

HsimStatus hsim_surface_samples(const HsimWorld *world, const HsimVec3 *points,
                                HsimSurfaceSample *samples, size_t count, HsimError *error)
{
    HsimStatus status = hsim_sampling_check_lists(world, points, "points", samples, count, error);
    for (size_t i = 0; status == HSIM_OK && i < count; i++)
        status = hsim_sampling_check_point(points[i], "points", i, "", error);
    if (status == HSIM_OK) {
        const FloatMode host = float_mode_enter();
        hsim_surface_sample_points(&world->surface, points, samples, count);
        float_mode_leave(host);
    }
    return status;
}

HsimStatus hsim_surface_sample(const HsimWorld *world, HsimVec3 point, HsimSurfaceSample *sample)
{
    return hsim_surface_samples(world, &point, sample, 1, NULL);
}

/* The queries of a list mostly share a footprint, which is then checked once. */
static HsimStatus check_footprint(const HsimFootprintQuery *queries, size_t index, HsimError *error)
{
    const HsimFootprint *footprint = &queries[index].footprint;
    if (index > 0 && memcmp(footprint, &queries[index - 1].footprint, sizeof *footprint) == 0)
        return HSIM_OK;
    return hsim_fields_check(&hsim_footprint_fields, footprint, ".footprint", error);
}

/* For a table that is a constant, this comes down to a few comparisons. */
static inline bool floats_are_in_range(const Field *fields, size_t count, const void *object)
{
    bool in_range = true;
#pragma GCC unroll 8
    for (const Field *field = fields; field < fields + count; field++) {
        if (field->count == 0)
            continue;
        ASSERT(field->type == FIELD_FLOAT && field->count == 1);
        float value;
        memcpy(&value, (const uint8_t *)object + field->offset, sizeof value);
        in_range &= (double)value >= field->min && (double)value <= field->max;
    }
    return in_range;
}

static HsimStatus check_query(const HsimWorld *world, const HsimFootprintQuery *queries,
                              size_t index, HsimError *error)
{
    static const Field QUERY[] = {
        FIELD(HsimFootprintQuery, yaw, -MAX_ANGLE_RAD, MAX_ANGLE_RAD),
        FIELD(HsimFootprintQuery, speed, 0, 2.0f * HSIM_MAX_SPEED_M_S),
        FIELD(HsimFootprintQuery, slope_forward, -MAX_SLOPE, MAX_SLOPE),
        FIELD(HsimFootprintQuery, slope_starboard, -MAX_SLOPE, MAX_SLOPE),
        FIELD_OPAQUE(HsimFootprintQuery, footprint), /* These three are checked below. */
        FIELD_OPAQUE(HsimFootprintQuery, position),
        FIELD_OPAQUE(HsimFootprintQuery, bike),
    };
    static const FieldTable QUERY_FIELDS = FIELD_TABLE(HsimFootprintQuery, QUERY);
    const HsimFootprintQuery *query = &queries[index];
    HsimStatus status = check_footprint(queries, index, error);
    if (status == HSIM_OK && !floats_are_in_range(QUERY, COUNT_OF(QUERY), query))
        status = hsim_fields_check(&QUERY_FIELDS, query, "", error);
    if (status == HSIM_OK && query->bike && !hsim_world_find_bike(world, query->bike, &status))
        hsim_error_set(error, status, ".bike: wanted 0 or a bike in this world, found %" PRIu32,
                       query->bike);
    if (status == HSIM_OK)
        return hsim_sampling_check_point(query->position, "queries", index, ".position", error);
    hsim_error_prefix(error, "queries[%" PRIu64 "]", (uint64_t)index);
    return status;
}

static void read_footprints(const Surface *surface, const HsimFootprintQuery *queries,
                            HsimFootprintSample *samples, uint32_t count)
{
    ProbeQuery batch[BATCH_QUERIES];
    float floats[BATCH_QUERIES * PROBE_FLOATS];
    int32_t owners[BATCH_QUERIES * HSIM_PROBE_COUNT];
    ProbeSet probes = {.queries = batch, .floats = floats, .owners = owners};
    for (uint32_t i = 0; i < count; i++) {
        const HsimFootprintQuery *query = &queries[i];
        batch[i] = (ProbeQuery){.footprint = &query->footprint,
                                .sample = &samples[i],
                                .position = query->position,
                                .heading = sin_cos(query->yaw),
                                .speed = query->speed,
                                .slope_forward = query->slope_forward,
                                .slope_starboard = query->slope_starboard,
                                .owner = query->bike ? (int32_t)slot_of(query->bike) : NO_OWNER,
                                .rank = i};
    }
    hsim_probes_place(&probes, count);
    hsim_probes_sample_waves(&probes, surface);
    hsim_probes_add_wakes(&probes, surface);
    hsim_probes_read(&probes, surface);
}

HsimStatus hsim_footprint_samples(const HsimWorld *world, const HsimFootprintQuery *queries,
                                  HsimFootprintSample *samples, size_t count, HsimError *error)
{
    const FloatMode host = float_mode_enter();
    HsimStatus status = hsim_sampling_check_lists(world, queries, "queries", samples, count, error);
    for (size_t i = 0; status == HSIM_OK && i < count; i++)
        status = check_query(world, queries, i, error);
    for (size_t first = 0; status == HSIM_OK && first < count; first += BATCH_QUERIES)
        read_footprints(&world->surface, queries + first, samples + first,
                        (uint32_t)min_size(count - first, BATCH_QUERIES));
    float_mode_leave(host);
    return status;
}

HsimStatus hsim_footprint_sample(const HsimWorld *world, const HsimFootprintQuery *query,
                                 HsimFootprintSample *sample, HsimError *error)
{
    return hsim_footprint_samples(world, query, sample, 1, error);
}
