#include "surface/surface.h"

/* Points that are sampled at once, on the stack. */
#define BATCH_POINTS 256

static void sample_with_wakes(const Surface *surface, const WaterPoints *points)
{
    hsim_water_sample_sea(surface->water, points);
    hsim_water_add_wakes(surface->water, points);
}

void hsim_surface_water_heights(const Surface *surface, const float *x, const float *z,
                                float *heights, size_t count)
{
    sample_with_wakes(surface, &(WaterPoints){.count = count, .x = x, .z = z, .height = heights});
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
        sample_with_wakes(surface, &points);
        for (size_t i = 0; i < points.count; i++)
            samples[first + i] =
                (HsimWaterSample){height[i], normal_of_slope(slope_x[i], slope_z[i]), rate[i]};
    }
}

static HsimSurfaceSample higher_of(const Surface *surface, HsimVec3 point,
                                   const HsimWaterSample *water)
{
    const GroundDrop drop = surface_ground_above(surface, point, water->height, -FLT_MAX);
    if (drop.triangle == NO_TRIANGLE)
        return (HsimSurfaceSample){water->height, water->normal, water->rate, WATER_GRIP, false};
    return (HsimSurfaceSample){drop.height, hsim_ground_normal(surface->ground, drop.triangle),
                               0.0f, surface_grip(surface, drop), true};
}

void hsim_surface_sample_points(const Surface *surface, const HsimVec3 *points,
                                HsimSurfaceSample *samples, size_t count)
{
    float x[BATCH_POINTS], z[BATCH_POINTS];
    HsimWaterSample water[BATCH_POINTS];
    for (size_t first = 0; first < count; first += BATCH_POINTS) {
        const size_t size = min_size(count - first, BATCH_POINTS);
        for (size_t i = 0; i < size; i++) {
            x[i] = points[first + i].x;
            z[i] = points[first + i].z;
        }
        hsim_surface_sample_water(surface, x, z, water, size);
        for (size_t i = 0; i < size; i++)
            samples[first + i] = higher_of(surface, points[first + i], &water[i]);
    }
}
