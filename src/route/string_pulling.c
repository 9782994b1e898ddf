#include "route/string_pulling.h"

/* A corner that turns by more than this, about 30 degrees, is moved this far from its obstacle. */
#define CORNER_COSINE 0.87f
#define CORNER_CLEARANCE_M 3.0f

static bool is_in_sight(Pathfinder *finder, const PathQuery *query, HsimVec3 from, HsimVec3 to)
{
    return !hsim_path_crosses_barrier(query, from, to) &&
           hsim_path_connects(finder, query, from, to);
}

/* A shortest path touches what it turns round, so a rounded corner would run into that. This moves
 * a corner outward, at most to the middle of the room that there is. */
static void widen_corner(Pathfinder *finder, const PathQuery *query, HsimVec3 *corner)
{
    const Vec2 in = vec2_unit(vec2_between(corner[-1], *corner));
    const Vec2 out = vec2_unit(vec2_between(*corner, corner[1]));
    if (vec2_dot(in, out) > CORNER_COSINE)
        return;
    const Vec2 outward = vec2_unit((Vec2){in.x - out.x, in.z - out.z});
    const HsimVec3 limit =
        hsim_path_sweep(finder, query, *corner,
                        vec2_move(*corner, outward, 2.0f * CORNER_CLEARANCE_M), false)
            .end;
    const HsimVec3 place =
        hsim_path_sweep(finder, query, *corner, vec_lerp(*corner, limit, 0.5f), false).end;
    if (is_in_sight(finder, query, corner[-1], place) &&
        is_in_sight(finder, query, place, corner[1]))
        *corner = place;
}

/* The farthest of `count` corners that the first connects with, found by doubling and bisection. */
static uint32_t farthest_in_sight(Pathfinder *finder, const PathQuery *query,
                                  const HsimVec3 *corners, uint32_t count)
{
    uint32_t seen = 1, hidden = count;
    while (seen + 1 < hidden) {
        const uint32_t trial = hidden == count ? (uint32_t)min_size(2 * (size_t)seen, count - 1)
                                               : seen + (hidden - seen) / 2;
        if (is_in_sight(finder, query, corners[0], corners[trial]))
            seen = trial;
        else
            hidden = trial;
    }
    return seen;
}

bool hsim_path_simplify(Pathfinder *finder, const PathQuery *query)
{
    HsimVec3 *corners = finder->path.data;
    const uint32_t count = path_corner_count(finder);
    uint32_t kept = 1;
    bool crosses = false;
    for (uint32_t i = 0; i + 1 < count;) {
        i += farthest_in_sight(finder, query, corners + i, count - i);
        crosses = crosses || hsim_path_crosses_barrier(query, corners[kept - 1], corners[i]);
        corners[kept++] = corners[i];
    }
    for (uint32_t i = 1; i + 1 < kept; i++)
        widen_corner(finder, query, &corners[i]);
    finder->path.size = kept * sizeof *corners;
    return !crosses;
}
