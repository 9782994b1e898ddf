/* The marks that bikes leave on the water: trails and splash rings. DualPart of the state block. */
#ifndef HSIM_WATER_WAKES_TRAIL_H
#define HSIM_WATER_WAKES_TRAIL_H

#include "schema/fields.h"
#include "water/constants.h"

/* Crumbs, oldest first, and then the head. All zero is no trail. */
typedef struct Trail {
    float x[HSIM_TRAIL_POINTS], z[HSIM_TRAIL_POINTS];
    float arc[HSIM_TRAIL_POINTS]; /* m of path from the oldest crumb. */
    float age[HSIM_TRAIL_POINTS]; /* Water seconds. */
    float strength[HSIM_TRAIL_POINTS];
    float velocity_x, velocity_z, weight; /* Of the hull, if it fed the head on the last tick. */
    uint32_t point_count;
} Trail;

extern const FieldTable hsim_trail_fields;

/* A trail has a crumb and a head at least. */
static inline bool trail_is_laid(const Trail *trail)
{
    return trail->point_count >= 2;
}

/* Until its head is too old. With half a tick to spare, rounding cannot add or lose one. */
static inline bool trail_has_wake(const Trail *trail, float tick_s)
{
    return trail_is_laid(trail) &&
           trail->age[trail->point_count - 1] <= WAKE_LIFE_S + 0.5f * tick_s;
}

/* Where the wake has faded to nothing. It moves on as evenly as the head does. */
static inline float trail_tail_arc(const Trail *trail)
{
    const uint32_t head = trail->point_count - 1;
    return trail->arc[0] + (trail->arc[head] - trail->arc[head - 1]) -
           TRAIL_SPACING_M * (float)(int32_t)(HSIM_TRAIL_POINTS - trail->point_count);
}

#endif
