/* What the water's kernels take, and the tables through which they are called. */
#ifndef HSIM_WATER_KERNELS_H
#define HSIM_WATER_KERNELS_H

#include "base/simd.h"
#include "water/frame.h"
#include "water/wakes/trail.h"

/* The slot of a point that belongs to no bike. */
#define NO_OWNER (-1)

/* Any number of points, up to 50 m beyond the world's limit; the arrays need no padding. */
typedef struct WaterPoints {
    size_t count;
    const float *x, *z;
    const int32_t *owner; /* The slot whose newest wake each passes over; NULL for none. */
    float *height;
    float *slope_x, *slope_z; /* NULL for heights alone. */
    float *rate;              /* Per simulated second; NULL with the slopes. */
} WaterPoints;

/* The sides of the wedge that holds a wake lean out by the angle whose sine is WAKE_SPREAD. */
#define WEDGE_COS sqrtf(1.0f - WAKE_SPREAD * WAKE_SPREAD)

/* Far more than the rounding of any test against a wedge. */
#define WEDGE_SLACK_M 0.05f

/* A trail's segments, one to a lane. One that leaves no wake starts too far away to be found. */
typedef struct Segments {
    _Alignas(VECTOR_BYTES) float x[HSIM_TRAIL_POINTS];
    float z[HSIM_TRAIL_POINTS];
    float own_x[HSIM_TRAIL_POINTS]; /* For the trail's own bike, which misses the newest too. */
    float run_x[HSIM_TRAIL_POINTS], run_z[HSIM_TRAIL_POINTS];
    float share_x[HSIM_TRAIL_POINTS], share_z[HSIM_TRAIL_POINTS]; /* Of the run, per metre. */
    float head_arc, tail_arc;                                     /* The wake is zero at both. */
    int32_t slot;
} Segments;

/* The wedges around a few wakes, one to a lane. The sides are metres from the head. */
typedef struct Wedges {
    float head_x[MAX_LANES], head_z[MAX_LANES];
    float back_x[MAX_LANES], back_z[MAX_LANES]; /* A unit vector down the middle. */
    float back[MAX_LANES], left[MAX_LANES], right[MAX_LANES], front[MAX_LANES];
    float own_front[MAX_LANES]; /* Of the part that its own bike feels. */
    Segments segments[MAX_LANES];
} Wedges;

/* The wakes that are there to be felt, in the order in which they are summed. */
typedef struct Wakes {
    const Trail *trails; /* Indexed by slot. */
    Wedges *wedges;      /* Room for every slot; finite, even where unused. */
    uint32_t count;
    float tick_s; /* The water seconds in a tick. */
} Wakes;

typedef struct SamplerKernels {
    void (*sample_sea)(const SeaFrame *frame, const WaterPoints *points);
    void (*add_wakes)(const SeaFrame *frame, const Wakes *wakes, const WaterPoints *points);
} SamplerKernels;

typedef struct LayoutKernels {
    /* Fills in the wedges and the count from the trails in `slots`. */
    void (*lay_out)(Wakes *wakes, const uint8_t *slots, uint32_t slot_count);
} LayoutKernels;

DECLARE_KERNELS(SamplerKernels, hsim_height_kernels, height_kernels)
DECLARE_KERNELS(SamplerKernels, hsim_slope_kernels, slope_kernels)
DECLARE_KERNELS(LayoutKernels, hsim_layout_kernels, layout_kernels)

#endif
