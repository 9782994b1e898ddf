#include "surface/surface.h"

/* Points that are sampled at once, on the stack. */
#define BATCH_POINTS 256

void hsim_surface_water_heights(const Surface *surface, const float *x, const float *z,
                                float *heights, size_t count)
{
    hsim_water_sample_points(surface->water,
                             &(WaterPoints){.count = count, .x = x, .z = z, .height = heights});
}

float hsim_surface_water_height(const Surface *surface, float x, float z)
{
    float height;
    hsim_surface_water_heights(surface, &x, &z, &height, 1);
    return height;
}

void hsim_surface_sample_water(const Surface *surface, const float *x, const float *z,
                               HsimWaterSample *samples, size_t count)
{
    float height[BATCH_POINTS], slope_x[BATCH_POINTS], slope_z[BATCH_POINTS], rate[BATCH_POINTS];
    for (size_t first = 0; first < count; first += BATCH_POINTS) {
        const WaterPoints points = {.count = min_size(count - first, BATCH_POINTS),
                                    .x = x + first,
                                    .z = z + first,
                                    .height = height,
                                    .slope_x = slope_x,
                                    .slope_z = slope_z,
                                    .rate = rate};
        hsim_water_sample_points(surface->water, &points);
        for (size_t i = 0; i < points.count; i++)
            samples[first + i] =
                (HsimWaterSample){height[i], normal_of_slope(slope_x[i], slope_z[i]), rate[i]};
    }
}

/* The next two functions take one batch, which is never empty. */
static void raise_to_ground(const Surface *surface, const HsimVec3 *points,
                            HsimSurfaceSample *samples, size_t count)
{
    VerticalRay rays[BATCH_POINTS];
    GroundHit hits[BATCH_POINTS];
    size_t at = 0;
    do
        rays[at] = (VerticalRay){points[at].x, points[at].z, points[at].y, samples[at].height};
    while (++at < count);
    hsim_ground_cast_down_all(surface->ground, surface->simd, rays, hits, count);
    for (size_t i = 0; i < count; i++)
        if (is_above_water(hits[i], samples[i].height))
            samples[i] = (HsimSurfaceSample){hits[i].height,
                                             hsim_ground_normal(surface->ground, hits[i].triangle),
                                             0.0f, surface_grip(surface, hits[i]), true};
}

static void lay_on_water(const Surface *surface, const HsimVec3 *points, HsimSurfaceSample *samples,
                         size_t count)
{
    float x[BATCH_POINTS], z[BATCH_POINTS];
    HsimWaterSample water[BATCH_POINTS];
    size_t at = 0;
    do {
        x[at] = points[at].x;
        z[at] = points[at].z;
    } while (++at < count);
    hsim_surface_sample_water(surface, x, z, water, count);
    for (size_t i = 0; i < count; i++)
        samples[i] =
            (HsimSurfaceSample){water[i].height, water[i].normal, water[i].rate, WATER_GRIP, false};
}

void hsim_surface_sample_points(const Surface *surface, const HsimVec3 *points,
                                HsimSurfaceSample *samples, size_t count)
{
    for (size_t first = 0; first < count; first += BATCH_POINTS) {
        const size_t size = min_size(count - first, BATCH_POINTS);
        lay_on_water(surface, points + first, samples + first, size);
        if (surface->has_ground)
            raise_to_ground(surface, points + first, samples + first, size);
    }
}
