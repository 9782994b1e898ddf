/* The centre line of a generated course: circular bends joined by their common tangents, as a belt
 * runs round pulleys. It never comes near itself, and no bend is tighter than a bike can ride. */
#ifndef HSIM_GENERATE_CENTRE_LINE_H
#define HSIM_GENERATE_CENTRE_LINE_H

#include "generate/draws.h"
#include "math/vec2.h"

/* The line runs straight for this far up to the lap line, which leaves room for the grid. */
#define GRID_STRAIGHT_M 55.0f
#define ANCHOR_SPACING_M 16

enum {
    MAX_BENDS = 40,
    MAX_ANCHORS = (int)HSIM_MAX_GENERATED_LENGTH_M / ANCHOR_SPACING_M + 2
};

/* A bend and the straight that follows it. */
typedef struct Bend {
    Vec2 centre;
    float radius;
    float side; /* 1 for a turn to starboard, and -1 for one to port. */
    /* The rest follow from the circles. */
    float start; /* The distance from the lap line. */
    float turn;  /* In radians, above 0. */
    float exit_yaw;
    float straight;
} Bend;

typedef struct CentreLine {
    Bend bends[MAX_BENDS];
    uint32_t bend_count;
    float length;
    Vec2 anchors[MAX_ANCHORS]; /* Evenly spaced, from the lap line on. */
    uint32_t anchor_count;
} CentreLine;

typedef struct LinePose {
    Vec2 position;
    float yaw;
} LinePose;

static inline float bend_end(const Bend *bend)
{
    return bend->start + bend->turn * bend->radius;
}

static inline float bend_apex(const Bend *bend)
{
    return 0.5f * (bend->start + bend_end(bend));
}

/* The point `offset` metres to starboard of a pose. */
static inline Vec2 beside_pose(LinePose pose, float offset)
{
    return vec2_add(pose.position, vec2_scale(vec2_starboard(vec2_forward(pose.yaw)), offset));
}

/* The lap line is at the origin, faces +Z, and lies on the longest straight. `tightness` runs from
 * 0 to 1. */
void hsim_centre_line_draw(CentreLine *line, Draws draws, float length, float tightness);

/* For a distance from 0 to the line's length. */
LinePose hsim_centre_line_pose(const CentreLine *line, float distance);

/* How far a point is from the line. */
float hsim_centre_line_distance(const CentreLine *line, Vec2 point);

#endif
