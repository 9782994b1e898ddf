/* What the files of the observation share. Each function fills one group. */
#ifndef HSIM_OBSERVATION_GROUPS_H
#define HSIM_OBSERVATION_GROUPS_H

#include "observation/observation.h"

/* The bike that observes. */
typedef struct Viewpoint {
    const RaceContext *context;
    const Bike *bike;
    const Racer *racer;
    Vec2 forward;
} Viewpoint;

/* A vector in the bike's level frame. */
static inline HsimVec3 view_vector(const Viewpoint *view, HsimVec3 vector)
{
    const Vec2 level = vec2_local(vec2_of(vector), view->forward);
    return (HsimVec3){level.x, vector.y, level.z};
}

static inline HsimVec3 view_point(const Viewpoint *view, HsimVec3 point)
{
    return view_vector(view, vec_sub(point, view->bike->pose.position));
}

/* ---- columns.c ---- */

#define GROUP_COUNT 12

/* Neighbouring columns of an HsimObservation. */
typedef struct ColumnRun {
    uint32_t first, count;
} ColumnRun;

/* Lists the columns of `groups` in as few runs as it can, and returns how many that is. */
uint32_t hsim_column_runs(uint32_t groups, ColumnRun runs[GROUP_COUNT]);

/* ---- self.c ---- */

/* The groups that are the bike's own: its motion, condition, moves and stats. */
void hsim_observe_self(const Viewpoint *view, uint32_t groups, HsimObservation *seen);

/* ---- course.c ---- */

/* The gates, the race, the pads and the route. */
void hsim_observe_course(const Viewpoint *view, uint32_t groups, HsimObservation *seen);

/* ---- rivals_kernel.c ---- */

typedef struct RivalKernels {
    /* Fills in the rivals that each of `count` bikes has, and leaves the rest as they were. */
    void (*observe)(const Viewpoint *views, const HsimBikeId *bikes, uint32_t count,
                    HsimObservation *seen);
} RivalKernels;

DECLARE_KERNELS(RivalKernels, hsim_rival_kernels, rival_kernels)

#endif
