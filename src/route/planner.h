/* Planning a path through a chain of gates: a lap, an open route, or the run-up from the grid.
 * Each stage reads the current points and writes the next ones. */
#ifndef HSIM_ROUTE_PLANNER_H
#define HSIM_ROUTE_PLANNER_H

#include "route/astar.h"
#include "route/route.h"

/* Between points, on any course of a sane length. */
#define ROUTE_SPACING_M 4.0f
/* Only a course of over 100 km has longer stretches, and the ground along those is not measured. */
#define MAX_MEASURED_STRETCH_M (4.0f * ROUTE_SPACING_M)
/* The route runs square to a gate for this far on each side, where the ground allows. */
#define GATE_LEAD_M 5.0f
/* A finished route's corridor reaches no farther than this to each side. */
#define CORRIDOR_REACH_M 9.0f

typedef struct Planner {
    const Course *course;
    /* Where the last leg ends. On a loop that is gate 0, and otherwise a gate with no width. */
    Gate end;
    const Land *land;
    Pathfinder *finder;
    bool open_line;    /* Whether the track's line stops at its last point. */
    bool follows_line; /* Whether the first route was taken from the track's line. */
    Route route;       /* Its points are those of `current`. */
    Buffer current, next;
    /* Once this is a failure, new points are dropped and the route stays as it was. */
    HsimStatus status;
    HsimError *error;
} Planner;

/* Plans the route through the gates of `planner->course`, of which there is at least one. */
void hsim_planner_run(Planner *planner);
void hsim_planner_free(Planner *planner);

/* ---- Writing the next points. The legs come in order, and each begins in its gate. ---- */

/* Of `point`, it keeps the position, the leg, the flags and the least speed. */
void hsim_planner_add(Planner *planner, RoutePoint point);
/* Ends the last stretch, and makes the new points the route. */
void hsim_planner_commit(Planner *planner);
/* Sets `along`, `length` and `distance`, from 0, and `gate_points`, for a route with no run-up. */
void hsim_route_measure(Route *route);

/* ---- The stages ---- */

/* The first, rough route: through each gate from behind, along the track's line where that helps.
 */
void hsim_planner_seed(Planner *planner);
/* Spaces the points evenly, except those of flagged stretches. */
void hsim_planner_resample(Planner *planner);
/* Flags each gap that the route can jump, and the take-off before it. */
void hsim_planner_find_jumps(Planner *planner);
/* Puts every point on the floor, and goes round whatever is in the way. It flags a stretch that has
 * no way round. Returns whether it made any detour. */
bool hsim_planner_repair(Planner *planner);
/* Sets each point's `low` and `high`, up to `reach`, to keep `margin` from walls and edges. Unlike
 * those of a finished route, they may both lie to one side. */
void hsim_planner_measure_corridor(Planner *planner, float reach, float margin);
/* Moves the route toward a good racing line, within its corridor and the gates' windows. */
void hsim_planner_smooth(Planner *planner);

/* The place `length` metres from `crossing` along `way`, or a nearer one if a wall or an edge is in
 * the way. A negative length leads into the gate. */
HsimVec3 hsim_gate_lead(const Land *land, HsimVec3 crossing, Vec2 way, float length);
/* Lists the places where a gate can be ridden through, from its middle outward. Start `*index` at
 * 0, and call it until it returns false. */
bool hsim_gate_next_crossing(const Land *land, const Gate *gate, uint32_t *index, HsimVec3 *place);
/* The place where the route first tries to cross a gate: its middle, unless that is obstructed. */
HsimVec3 hsim_gate_crossing(const Land *land, const Gate *gate);

/* The floor that a rough point stands for. The track's line may run a little under it. */
static inline HsimVec3 floor_meant_by(const Land *land, HsimVec3 position)
{
    return hsim_land_settle(land, land_raised(position, -0.5f * WALK_STEP_M));
}

/* Leg `index` runs from this gate to gate `index` + 1. */
static inline const Gate *planner_gate(const Planner *planner, uint32_t index)
{
    ASSERT(index <= planner->course->gate_count);
    return index < planner->course->gate_count ? &planner->course->gates[index] : &planner->end;
}

static inline uint32_t planner_added(const Planner *planner)
{
    return (uint32_t)(planner->next.size / sizeof(RoutePoint));
}

static inline void planner_add_place(Planner *planner, HsimVec3 place, uint32_t leg)
{
    hsim_planner_add(planner, (RoutePoint){.position = place, .leg = leg});
}

/* Whether a point begins or ends a flagged stretch, and so stays where it is. */
static inline bool is_pinned(const Route *route, uint32_t index)
{
    return (route->points[index].flags | route->points[route_previous(route, index)].flags) != 0;
}

/* A gate with no width, which holds a path to one place and heading. */
static inline Gate gate_at_place(HsimVec3 place, Vec2 forward)
{
    const Axes axes = {
        {forward.z, 0.0f, -forward.x}, {0.0f, 1.0f, 0.0f}, {forward.x, 0.0f, forward.z}};
    return (Gate){.position = place, .axes = axes};
}

#endif
