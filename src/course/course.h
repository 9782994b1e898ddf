/* The parts of a track that a race is run by. */
#ifndef HSIM_COURSE_COURSE_H
#define HSIM_COURSE_COURSE_H

#include "math/geometry.h"
#include "surface/surface.h"

/* The ranges of a gate's and a pad's sizes. */
#define MIN_COURSE_SIZE_M 0.001f
#define MAX_COURSE_SIZE_M HSIM_WORLD_LIMIT_M
/* Ground that is higher than this over a floor may be a deck with room for a bike under it. */
#define DECK_CLEARANCE_M 2.0f

typedef struct Gate {
    HsimVec3 position; /* The middle of its base. */
    Axes axes;         /* It is crossed along z. */
    float half_width, height;
    bool afloat; /* Its base is within 4 m of sea level. */
} Gate;

typedef struct Pad {
    HsimVec3 position;
    Axes axes;
    HsimVec3 half_size;
    float strength;
    float radius; /* No part of its box is farther from `position`. */
} Pad;

typedef struct Course {
    bool has_start;
    HsimVec3 start_position;
    float start_yaw;
    uint32_t laps;
    bool loop; /* Otherwise a race runs once, from the first gate to the last. */
    const Gate *gates;
    uint32_t gate_count;
    const HsimVec3 *line; /* Closed. It may be empty, miss gates or run against their order. */
    uint32_t line_count;
    const Pad *pads;
    uint32_t pad_count;
} Course;

/* The laps of a race whose def asks for `laps`. */
static inline uint32_t course_race_laps(const Course *course, uint32_t laps)
{
    return !course->loop ? 1 : laps ? laps : course->laps;
}

#define NO_PAD UINT32_MAX

/* The strongest pad whose box holds `to`, borders included, or that a bike passed right through on
 * its way there from `from`. A pad on the other side of a deck does not count. */
uint32_t hsim_course_sweep_pads(const Course *course, const Surface *surface, HsimVec3 from,
                                HsimVec3 to);

/* Whether solid ground lies between `point` and a floor above it, at `floor_height`. */
bool hsim_course_is_roofed(const Surface *surface, HsimVec3 point, float floor_height);

#endif
