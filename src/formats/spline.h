/* Smooth curves through given values. */
#ifndef HSIM_FORMATS_SPLINE_H
#define HSIM_FORMATS_SPLINE_H

#include "formats/json.h"

enum {
    POINTS_PER_ANCHOR = 12
};

/* A closed racing line. */
typedef struct SplinePoints {
    const HsimVec3 *points;
    uint32_t count;
    /* The count that a splineT is a fraction of. It is more than `count` if the last anchor only
     * repeated the first, and so was dropped. */
    uint32_t written_count;
} SplinePoints;

/* The Catmull-Rom curve at `u` of the way from p[1] to p[2]. */
double hsim_catmull_rom(const double p[4], double u);

/* The closed curve through a list of anchors, each of which `read_anchor` makes an HsimVec3. */
SplinePoints hsim_read_anchored_line(Json list, JsonItemReader *read_anchor);

#endif
