/* The parts of a track that a race is run by. */
#ifndef HSIM_COURSE_COURSE_H
#define HSIM_COURSE_COURSE_H

#include "math/geometry.h"

/* The ranges of a gate's and a pad's sizes. */
#define MIN_COURSE_SIZE_M 0.001f
#define MAX_COURSE_SIZE_M HSIM_WORLD_LIMIT_M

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
} Pad;

typedef struct Course {
    bool has_start;
    HsimVec3 start_position;
    float start_yaw;
    uint32_t laps;
    const Gate *gates;
    uint32_t gate_count;
    const HsimVec3 *line; /* Closed. It may be empty, miss gates or run against their order. */
    uint32_t line_count;
    const Pad *pads;
    uint32_t pad_count;
} Course;

#define NO_PAD UINT32_MAX

/* The first pad whose box holds `point`, borders included. */
uint32_t hsim_course_find_pad(const Course *course, HsimVec3 point);

#endif
