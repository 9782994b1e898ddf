/* Seeded courses with walls, flyovers, tunnels, gaps and narrow starts. */
#ifndef HSIM_TESTS_ROUTE_OBSTACLE_COURSE_H
#define HSIM_TESTS_ROUTE_OBSTACLE_COURSE_H

#include "support/support.h"

typedef enum Obstacle {
    OBSTACLE_NARROW_START, /* A raised road, which may bend behind the start. */
    OBSTACLE_WALL,         /* It reaches far to one side, and may have a door. */
    OBSTACLE_DECK,         /* A gate on a narrow deck with a ramp at each end. */
    OBSTACLE_FLYOVER,      /* A gate under a bridge, and the next one on it. */
    OBSTACLE_TUNNEL,       /* A gate in a tunnel through a block. */
    OBSTACLE_GAP,          /* A gate on a deck that only a jump reaches. */
    OBSTACLE_SEALED,       /* A gate that cannot be reached. */
    OBSTACLE_COUNT
} Obstacle;

enum {
    MAX_OBSTACLE_GATES = 16,
    MAX_OBSTACLE_PROPS = 48,
    MAX_OBSTACLE_LINE_POINTS = 48
};

typedef struct ObstacleCourse {
    HsimTrackDef def; /* One lap of flat water. It points into the lists below. */
    HsimGate gates[MAX_OBSTACLE_GATES];
    HsimProp props[MAX_OBSTACLE_PROPS];
    HsimVec3 line[MAX_OBSTACLE_LINE_POINTS];
    bool has[OBSTACLE_COUNT];
    uint32_t sealed_gate; /* With OBSTACLE_SEALED. Every other gate can be reached. */
} ObstacleCourse;

/* A square of four sides at any angle, with an obstacle on each. Half have a line. */
void obstacle_course_make(ObstacleCourse *course, uint64_t seed);

#endif
