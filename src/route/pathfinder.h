/* What the stages of finding a path share: the query, the budget of work, and the tests of a move.
 */
#ifndef HSIM_ROUTE_PATHFINDER_H
#define HSIM_ROUTE_PATHFINDER_H

#include "base/memory.h"
#include "surface/land.h"

enum {
    /* The steps of a sweep that all searches for one route may take: a few seconds at most. */
    SEARCH_WORK = 12000000,
    /* A track with a blocked leg has to be mended anyway, so it then gets only this much more. */
    WORK_AFTER_BLOCKAGE = 1500000,
    /* The part that may go on avoiding kerbs, which block nothing. */
    KERB_WORK = 500000,
    /* After finding this many kerbs with no way round, a route takes the rest as they come. */
    MAX_FIXED_KERBS = 32
};

typedef enum PathScope {
    PATH_NO_KERB, /* Up no kerb, and long enough to reach the foot of a ramp. */
    PATH_NEARBY,  /* Little longer than the straight line. A failure is then cheap. */
    PATH_ANYWHERE /* However long the way round. */
} PathScope;

/* A level line that a path should not cross on its own level. */
typedef struct PathBarrier {
    HsimVec3 middle;
    Vec2 normal;
    float half_length; /* 0 for no barrier. */
} PathBarrier;

typedef struct PathQuery {
    HsimVec3 from, to;
    PathScope scope;
    /* A nearby path never crosses these, and any other only to save a long way round. */
    PathBarrier barriers[2];
} PathQuery;

/* What all the searches for one route share. */
typedef struct Pathfinder {
    Land land;
    /* The steps of sweeps that they may still take. It bounds the time that a track takes to load.
     */
    uint32_t work_left;
    uint32_t kerb_work; /* What the searches round kerbs have taken. */
    /* Kerbs with no way round, so that each round of smoothing does not search again. */
    HsimVec3 fixed_kerbs[MAX_FIXED_KERBS];
    uint32_t fixed_kerb_count;
    bool cut_short; /* Whether any search has stopped for lack of work. */
    /* The result: HsimVec3 corners from the start to the goal, both included. A sweep leads from
     * each to the next. It is empty if no path was found. */
    Buffer path;
} Pathfinder;

bool hsim_path_crosses_barrier(const PathQuery *query, HsimVec3 from, HsimVec3 to);

/* Whether the sea is free for `radius` round a short move. */
bool hsim_path_is_afloat(const Land *land, HsimVec3 from, HsimVec3 to, float radius);

/* These are hsim_land_sweep() and hsim_land_connects() within the query's scope, and they spend the
 * finder's work. The limit of the world is a wall. */
LandSweep hsim_path_sweep(Pathfinder *finder, const PathQuery *query, HsimVec3 from, HsimVec3 to,
                          bool over_edges);
bool hsim_path_connects(Pathfinder *finder, const PathQuery *query, HsimVec3 from, HsimVec3 to);

static inline uint32_t path_corner_count(const Pathfinder *finder)
{
    return (uint32_t)(finder->path.size / sizeof(HsimVec3));
}

static inline void pathfinder_spend(Pathfinder *finder, uint32_t work)
{
    finder->work_left -= work < finder->work_left ? work : finder->work_left;
}

#endif
