/* Making a route one that can be ridden. A hull is swept along each leg, which gives every point
 * its height. Where the sweep fails, A* replaces the part of the leg round that place, and then
 * ever more of the leg, so the route keeps as much of its shape as it can. */
#include "route/kerb.h"
#include "route/planner.h"

/* A path that passes this far from its crossing of a gate has room to turn back to it. */
#define TURNING_ROOM_M 10.0f
/* Smoothing may move the place where the route climbs one kerb by this much. */
#define SAME_KERB_M 15.0f

enum {
    /* A detour first leaves and rejoins the route this many points from the obstacle. */
    FIRST_WINDOW_POINTS = 8,
    WINDOW_GROWTH = 4,
    /* A search round a kerb leaves and rejoins the route this many points from it. */
    KERB_WINDOW_POINTS = 8,
    /* Walls and edges may part a gate's window. This many of the parts are tried. */
    MAX_WINDOW_PARTS = 3
};

typedef struct LegRepair {
    Planner *planner;
    uint32_t leg;
    RouteSpan span;
    /* Indices of new points: the leg's first, and the first after the last flagged stretch. */
    uint32_t leg_start, section_start;
    bool blocked; /* A search has failed on this leg, and another would too. */
    bool fallen;  /* The sweep has gone over an edge since the last detour. */
} LegRepair;

static RoutePoint *added_point(const Planner *planner, uint32_t index)
{
    ASSERT(index < planner_added(planner));
    return (RoutePoint *)planner->next.data + index;
}

static RoutePoint *last_added(const Planner *planner)
{
    return added_point(planner, planner_added(planner) - 1);
}

/* Adds evenly spaced points from the last one to `to`, which a sweep can reach. */
static void add_straight(Planner *planner, HsimVec3 to, uint32_t leg)
{
    if (planner->status != HSIM_OK)
        return;
    const HsimVec3 from = last_added(planner)->position;
    const float length = level_distance(from, to);
    if (length < 0.1f * WALK_STEP_M && land_same_level(from, to))
        return;
    const uint32_t count = 1 + (uint32_t)(length / ROUTE_SPACING_M);
    pathfinder_spend(planner->finder, count);
    HsimVec3 place = from;
    for (uint32_t i = 1; i < count; i++) {
        const HsimVec3 next = vec_lerp(from, to, (float)i / (float)count);
        const LandSweep sweep = hsim_land_sweep(planner->land, place, next, false);
        /* The path may graze an edge, where these samples differ from the search's. */
        place = sweep.stop == LAND_ARRIVED ? sweep.end : (HsimVec3){next.x, place.y, next.z};
        planner_add_place(planner, place, leg);
    }
    planner_add_place(planner, to, leg);
}

/* A path that comes back through a gate has to turn round on the spot, so that is a last resort. */
static PathBarrier barrier_across(const Gate *gate, HsimVec3 crossing)
{
    return (PathBarrier){crossing, gate_forward(gate), TURNING_ROOM_M};
}

/* Replaces the new points after `leave` with a path to the old point `rejoin`, if there is one. A
 * gate at either end is still crossed squarely. */
static bool add_detour(const LegRepair *repair, uint32_t leave, uint32_t rejoin, PathScope scope)
{
    Planner *planner = repair->planner;
    const RoutePoint *target = &planner->route.points[rejoin];
    const bool to_gate = rejoin == repair->span.end;
    const HsimVec3 end = to_gate || target->flags ? target->position
                                                  : floor_meant_by(planner->land, target->position);
    const Gate *behind = planner_gate(planner, repair->leg);
    const Gate *ahead = planner_gate(planner, repair->leg + 1);
    PathQuery query = {
        .from = added_point(planner, leave)->position,
        .to = end,
        .scope = scope,
        .barriers = {barrier_across(behind, added_point(planner, repair->leg_start)->position),
                     barrier_across(ahead, planner->route.points[repair->span.end].position)},
    };
    if (leave == repair->leg_start)
        query.from = hsim_gate_lead(planner->land, query.from, gate_forward(behind), GATE_LEAD_M);
    if (to_gate)
        query.to = hsim_gate_lead(planner->land, end, gate_forward(ahead), -GATE_LEAD_M);
    planner->status = hsim_find_path(planner->finder, &query, planner->error);
    const uint32_t count = path_corner_count(planner->finder);
    if (count == 0)
        return false;

    planner->next.size = (leave + 1) * sizeof(RoutePoint);
    last_added(planner)->flags = 0;
    last_added(planner)->min_speed = 0.0f;
    const HsimVec3 *corners = planner->finder->path.data;
    for (uint32_t i = 0; i < count; i++)
        add_straight(planner, corners[i], repair->leg);
    add_straight(planner, end, repair->leg);
    return true;
}

/* The first old point after `stretch` that begins a flagged stretch or ends the leg. */
static uint32_t end_of_section(const LegRepair *repair, uint32_t stretch)
{
    uint32_t end = stretch + 1;
    while (end < repair->span.end && repair->planner->route.points[end].flags == 0)
        end++;
    return end;
}

static bool is_worth_avoiding_kerb(const Pathfinder *finder, HsimVec3 place)
{
    for (uint32_t i = 0; i < finder->fixed_kerb_count; i++)
        if (vec_length(vec_sub(place, finder->fixed_kerbs[i])) < SAME_KERB_M)
            return false;
    return finder->fixed_kerb_count < MAX_FIXED_KERBS && finder->kerb_work < KERB_WORK;
}

/* As go_round(), for a stretch that climbs a kerb. That is no blockage, so only a short way round
 * is sought. */
static uint32_t go_round_kerb(const LegRepair *repair, uint32_t stretch)
{
    const Planner *planner = repair->planner;
    Pathfinder *finder = planner->finder;
    const HsimVec3 foot = last_added(planner)->position;
    if (repair->blocked || !is_worth_avoiding_kerb(finder, foot))
        return stretch;
    const uint32_t here = planner_added(planner) - 1;
    const uint32_t leave =
        here - (uint32_t)min_size(KERB_WINDOW_POINTS, here - repair->section_start);
    const uint32_t rejoin =
        (uint32_t)min_size(stretch + 1 + KERB_WINDOW_POINTS, end_of_section(repair, stretch));
    const uint32_t work = finder->work_left;
    const bool found = add_detour(repair, leave, rejoin, PATH_NO_KERB);
    finder->kerb_work += work - finder->work_left;
    if (found)
        return rejoin;
    finder->fixed_kerbs[finder->fixed_kerb_count++] = foot;
    return stretch;
}

/* Goes round stretch `stretch`. Returns the old point that it has then reached, or `stretch` if it
 * found no way. A detour keeps between the jumps on either side for as long as it can. */
static uint32_t go_round(LegRepair *repair, uint32_t stretch, PathScope widest)
{
    const Planner *planner = repair->planner;
    const uint32_t here = planner_added(planner) - 1;
    const uint32_t section_end = end_of_section(repair, stretch);
    for (uint32_t window = FIRST_WINDOW_POINTS;; window *= WINDOW_GROWTH) {
        const uint32_t leave = here - (uint32_t)min_size(window, here - repair->section_start);
        const uint32_t rejoin = (uint32_t)min_size(stretch + 1 + window, section_end);
        const bool whole = leave == repair->section_start && rejoin == section_end;
        if (add_detour(repair, leave, rejoin, whole ? widest : PATH_NEARBY))
            return rejoin;
        if (whole || planner->status != HSIM_OK)
            break;
    }
    const bool has_jump =
        repair->section_start != repair->leg_start || section_end != repair->span.end;
    if (has_jump && planner->status == HSIM_OK &&
        add_detour(repair, repair->leg_start, repair->span.end, widest))
        return repair->span.end;
    return stretch;
}

/* Tries the parts of the next gate's window that are cut off from the route's crossing of it. */
static bool reach_other_crossing(const LegRepair *repair)
{
    Planner *planner = repair->planner;
    const Gate *gate = planner_gate(planner, repair->leg + 1);
    HsimVec3 *crossing = &planner->route.points[repair->span.end].position;
    HsimVec3 tried[MAX_WINDOW_PARTS] = {*crossing}, place;
    uint32_t count = 1, index = 0;
    while (count < MAX_WINDOW_PARTS && planner->status == HSIM_OK &&
           planner->finder->work_left > 0 &&
           hsim_gate_next_crossing(planner->land, gate, &index, &place)) {
        bool is_new = true;
        for (uint32_t i = 0; i < count && is_new; i++)
            is_new = !hsim_land_connects(planner->land, tried[i], place);
        if (!is_new)
            continue;
        *crossing = tried[count++] = place;
        if (add_detour(repair, repair->leg_start, repair->span.end, PATH_ANYWHERE))
            return true;
    }
    *crossing = tried[0];
    return false;
}

/* Where the stretch from the last new point to `to` ends, if it meets no wall. */
static bool ride_stretch(LegRepair *repair, HsimVec3 *to)
{
    const Land *land = repair->planner->land;
    const HsimVec3 from = last_added(repair->planner)->position;
    if (level_distance(from, *to) > MAX_MEASURED_STRETCH_M)
        return hsim_land_walk(land, from, to);
    const LandSweep sweep = hsim_land_sweep(land, from, *to, true);
    repair->fallen = repair->fallen || sweep.fall > 0.0f;
    *to = sweep.end;
    return sweep.stop == LAND_ARRIVED;
}

/* Whether the sweep, having reached `place`, is on the level that the old point `index` needs. */
static bool is_on_level(const LegRepair *repair, uint32_t index, HsimVec3 place)
{
    const RoutePoint *point = &repair->planner->route.points[index];
    if (index == repair->span.end || point->flags != 0)
        return land_same_level(place, point->position);
    if (!repair->fallen || place.y > point->position.y - WALK_STEP_M)
        return true;
    /* After a fall, a floor at the old point's own height is the road that it has fallen off. */
    const HsimVec3 floor = floor_meant_by(repair->planner->land, point->position);
    return land_same_level(floor, place) || floor.y < point->position.y - 2.0f * WALK_STEP_M;
}

/* The base of a gate may be buried, so any floor in its window will do as a second choice. */
static bool is_in_window(const Gate *gate, HsimVec3 place)
{
    return place.y >= gate->position.y && place.y < gate->position.y + gate->height;
}

/* Returns the old point that it has reached. */
static uint32_t repair_stretch(LegRepair *repair, uint32_t stretch, bool *detoured)
{
    Planner *planner = repair->planner;
    const RoutePoint *point = &planner->route.points[stretch];
    HsimVec3 place = point[1].position;
    if (point->flags != 0) {
        last_added(planner)->flags = point->flags;
        last_added(planner)->min_speed = point->min_speed;
        repair->section_start = planner_added(planner);
        repair->fallen = false;
        planner_add_place(planner, place, repair->leg);
        return stretch + 1;
    }
    const bool open = ride_stretch(repair, &place);
    const bool to_gate = stretch + 1 == repair->span.end;
    if (!open || !is_on_level(repair, stretch + 1, place)) {
        const bool will_do =
            open && to_gate && is_in_window(planner_gate(planner, repair->leg + 1), place);
        const uint32_t reached =
            repair->blocked ? stretch
                            : go_round(repair, stretch, will_do ? PATH_NEARBY : PATH_ANYWHERE);
        repair->fallen = false;
        if (reached > stretch) {
            *detoured = true;
            return reached;
        }
        if (!will_do && !repair->blocked && reach_other_crossing(repair)) {
            *detoured = true;
            return repair->span.end;
        }
        if (!will_do) {
            repair->blocked = true;
            planner->finder->work_left =
                (uint32_t)min_size(planner->finder->work_left, WORK_AFTER_BLOCKAGE);
            last_added(planner)->flags = ROUTE_BLOCKED;
            place = to_gate || point[1].flags ? point[1].position
                                              : floor_meant_by(planner->land, point[1].position);
        }
    } else if (hsim_kerb_between(planner->land, last_added(planner)->position, place)) {
        const uint32_t reached = go_round_kerb(repair, stretch);
        if (reached > stretch) {
            *detoured = true;
            return reached;
        }
    }
    planner_add_place(planner, place, repair->leg);
    return stretch + 1;
}

/* Returns whether it made any detour. */
static bool repair_legs(Planner *planner)
{
    const Route *route = &planner->route;
    bool detoured = false;
    if (planner->status == HSIM_OK)
        planner_add_place(planner, route->points[0].position, 0);
    for (uint32_t leg = 0; leg < route->gate_count && planner->status == HSIM_OK; leg++) {
        const uint32_t start = planner_added(planner) - 1;
        LegRepair repair = {planner, leg, route_leg(route, leg), start, start, false, false};
        added_point(planner, start)->leg = leg;
        for (uint32_t i = repair.span.first; i < repair.span.end; i++)
            repair.blocked = repair.blocked || (route->points[i].flags & ROUTE_BLOCKED);
        for (uint32_t i = repair.span.first; i < repair.span.end && planner->status == HSIM_OK;)
            i = repair_stretch(&repair, i, &detoured);
    }
    return detoured;
}

bool hsim_planner_repair(Planner *planner)
{
    bool detoured = false, moved = true;
    /* If the last leg of a loop finds another crossing of gate 0, leg 0 must start from there. */
    for (uint32_t pass = 0; pass < 2 && moved; pass++) {
        detoured |= repair_legs(planner);
        if (planner->status != HSIM_OK)
            break;
        const HsimVec3 end = last_added(planner)->position;
        HsimVec3 *start = &added_point(planner, 0)->position;
        moved = planner->route.loop && pass == 0 && vec_length(vec_sub(end, *start)) > WALK_STEP_M;
        *start = moved ? end : *start;
        planner->next.size -= sizeof(RoutePoint); /* The commit ends the last stretch. */
        hsim_planner_commit(planner);
    }
    return detoured;
}
