#include "route/pathfinder.h"

#include "route/kerb.h"

/* How far above and below its middle a barrier reaches. */
#define BARRIER_HALF_HEIGHT_M 2.0f
/* A short move is over open water if a capsule of this radius, resting on the sea, meets nothing.
 */
#define AFLOAT_RADIUS_M 1.0f
#define SHORT_MOVE_M 24.0f
/* A move to a neighbouring node is made only near ground, where that test seldom passes. */
#define SINGLE_STEP_M 1.45f

bool hsim_path_crosses_barrier(const PathQuery *query, HsimVec3 from, HsimVec3 to)
{
    for (size_t i = 0; i < COUNT_OF(query->barriers); i++) {
        const PathBarrier *barrier = &query->barriers[i];
        const Vec2 a = vec2_local(vec2_between(barrier->middle, from), barrier->normal);
        const Vec2 b = vec2_local(vec2_between(barrier->middle, to), barrier->normal);
        if ((a.z < 0.0f) == (b.z < 0.0f))
            continue;
        const float share = a.z / (a.z - b.z);
        if (fabsf(lerp_f(a.x, b.x, share)) < barrier->half_length &&
            fabsf(lerp_f(from.y, to.y, share) - barrier->middle.y) < BARRIER_HALF_HEIGHT_M)
            return true;
    }
    return false;
}

/* A test of boxes would seldom say so near a long wall that runs at a slant. */
bool hsim_path_is_afloat(const Land *land, HsimVec3 from, HsimVec3 to, float radius)
{
    if (from.y > land->sea_level || level_distance(from, to) > SHORT_MOVE_M)
        return false;
    const HsimVec3 half = {0.5f * (to.x - from.x), 0.0f, 0.5f * (to.z - from.z)};
    const Capsule room = {land_raised(vec_add(from, half), AFLOAT_RADIUS_M), half, radius};
    return !surface_touches(land->surface, &room);
}

static LandSweep sweep_in_scope(const Land *land, PathScope scope, HsimVec3 from, HsimVec3 to,
                                bool over_edges)
{
    if (level_distance(from, to) > SINGLE_STEP_M &&
        hsim_path_is_afloat(land, from, to, AFLOAT_RADIUS_M))
        return (LandSweep){.stop = LAND_ARRIVED, .end = {to.x, land->sea_level, to.z}, .steps = 1};
    return scope == PATH_NO_KERB ? hsim_sweep_to_kerb(land, from, to, over_edges)
                                 : hsim_land_sweep(land, from, to, over_edges);
}

LandSweep hsim_path_sweep(Pathfinder *finder, const PathQuery *query, HsimVec3 from, HsimVec3 to,
                          bool over_edges)
{
    const HsimVec3 inside = vec_clamp(to, HSIM_WORLD_LIMIT_M);
    LandSweep result = sweep_in_scope(&finder->land, query->scope, from, inside, over_edges);
    if (inside.x != to.x || inside.z != to.z)
        result = (LandSweep){.stop = LAND_WALL, .end = from, .steps = result.steps};
    pathfinder_spend(finder, result.steps);
    return result;
}

bool hsim_path_connects(Pathfinder *finder, const PathQuery *query, HsimVec3 from, HsimVec3 to)
{
    const LandSweep move = hsim_path_sweep(finder, query, from, to, false);
    return move.stop == LAND_ARRIVED && land_same_level(move.end, to);
}
