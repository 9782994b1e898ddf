/* What the water's kernels take, and the tables through which they are called. */
#ifndef HSIM_WATER_KERNELS_H
#define HSIM_WATER_KERNELS_H

#include "water/frame.h"
#include "water/wakes/layout.h"

/* Rings and wakes are summed apart from the rest, each as a height and its slopes along x and z. */
#define WATER_SUM_PARTS 3
#define WATER_SCRATCH_FLOATS (2 * WATER_SUM_PARTS)
/* The parts of those sums that a kernel carries. */
#define FOR_EACH_SUM_PART(p) UNROLLED for (uint32_t p = 0; (p) < CARRIED_SUM_PARTS; (p)++)
#define CARRIED_SUM_PARTS (DUAL_PARTS < WATER_SUM_PARTS ? 1 : WATER_SUM_PARTS)

/* The most points that are culled at once. Long batches leave the fewest lanes empty. */
#define CULL_POINTS 480

/* Any number of points, up to 50 m beyond the world's limit. The arrays need no padding. */
typedef struct WaterPoints {
    size_t count;
    const float *x, *z;
    const int32_t *owner; /* For each point, the slot whose newest wake it skips; or NULL. */
    float *height;
    float *slope_x, *slope_z; /* Both may be NULL. */
    float *rate;              /* Per simulated second; may be NULL. */
    float *flow_x, *flow_z;   /* The horizontal velocity; may be NULL, and needs the slopes. */
    float *scratch; /* WATER_SCRATCH_FLOATS for each point, kept from one stage to the next. */
} WaterPoints;

static inline float *water_wake_sums(const WaterPoints *points, uint32_t part)
{
    return points->scratch + part * points->count;
}

static inline float *water_ring_sums(const WaterPoints *points, uint32_t part)
{
    return points->scratch + (WATER_SUM_PARTS + part) * points->count;
}

typedef struct SamplerKernels {
    /* Writes the wakeless surface, and the rings' sums if the frame has any ring. */
    void (*sample_sea)(const SeaFrame *frame, const WaterPoints *points);
    /* Adds to the wakes' sums. Returns false if no wake reaches any point. */
    bool (*sum_wakes)(const Wakes *wakes, const WaterPoints *points);
    /* Adds the wakes' sums to the wakeless surface. */
    void (*apply_wakes)(const SeaFrame *frame, const WaterPoints *points);
} SamplerKernels;

/* Wakes add nothing to a rate, so this sampler leaves them to that of the heights. */
typedef struct RateKernels {
    void (*sample_sea)(const SeaFrame *frame, const WaterPoints *points);
} RateKernels;

typedef struct LayoutKernels {
    /* Fills `wakes`, whose columns must have room for the list. */
    void (*lay_out)(Wakes *wakes, const SeaFrame *frame, const TrailList *list);
    /* Whether a trail has a wake, and so would be laid out. */
    bool (*has_gain)(const Trail *trail);
} LayoutKernels;

DECLARE_KERNELS(SamplerKernels, hsim_height_kernels, height_kernels)
DECLARE_KERNELS(SamplerKernels, hsim_slope_kernels, slope_kernels)
DECLARE_KERNELS(RateKernels, hsim_rate_kernels, rate_kernels)
DECLARE_KERNELS(LayoutKernels, hsim_layout_kernels, layout_kernels)

#endif
