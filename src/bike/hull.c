#include "bike/hull.h"

/* Enough for the corner of a room, with one to spare. */
#define MAX_PUSHES 4

Capsule hsim_hull_capsule(const Bike *bike)
{
    const SinCos yaw = sin_cos(bike->pose.yaw);
    const SinCos pitch = sin_cos(bike->pose.pitch);
    const HsimVec3 nose = {yaw.sin * pitch.cos, -pitch.sin, yaw.cos * pitch.cos};
    return (Capsule){bike->pose.position, vec_scale(nose, HULL_HALF_LENGTH_M), HULL_RADIUS_M};
}

/* A centre stops short of a face, but one that was placed right on it may leave either way. */
static bool is_blocked(const Surface *surface, HsimVec3 from, HsimVec3 to)
{
    const HsimVec3 way = vec_sub(to, from);
    const float length = vec_length(way);
    if (length == 0.0f)
        return false;
    const HsimRay ray = {from, way, length + ROUNDING_M};
    return surface_cast(surface, &ray).distance > 0.0f;
}

static Overlap ground_overlap(const Hull *hull, const Surface *surface)
{
    return surface_overlap(surface, &hull->capsule);
}

static void rebound(Hull *hull, const Overlap *overlap)
{
    const float closing = -vec_dot(hull->velocity, overlap->normal);
    if (closing <= 0.0f)
        return;
    hull->velocity = vec_add_scaled(hull->velocity, overlap->normal, (1.0f + BOUNCE) * closing);
    note_impact(&hull->impact, closing, overlap);
}

/* Moves the centre to `goal`, or as much of the way as is open, by halves. */
static void move_unless_blocked(Hull *hull, const Surface *surface, HsimVec3 goal)
{
    for (uint32_t i = 0; i < MAX_PUSHES; i++) {
        if (!is_blocked(surface, hull->capsule.centre, goal)) {
            hull->capsule.centre = goal;
            return;
        }
        goal = vec_lerp(hull->capsule.centre, goal, 0.5f);
    }
}

/* Returns the overlap where the hull ends up. */
static Overlap approach_goal(Hull *hull, const Surface *surface)
{
    const HsimVec3 start = hull->capsule.centre;
    const HsimVec3 goal = vec_clamp(hull->goal, HSIM_WORLD_LIMIT_M);
    hull->capsule.centre = goal;
    const Overlap overlap = ground_overlap(hull, surface);
    /* A hull that ends clear has crossed nothing within its own radius. */
    const bool is_short = vec_length(vec_sub(goal, start)) < HULL_RADIUS_M - ROUNDING_M;
    if ((overlap.depth <= CONTACT_SLOP_M && is_short) || !is_blocked(surface, start, goal))
        return overlap;
    hull->capsule.centre = start;
    move_unless_blocked(hull, surface, vec_lerp(start, goal, 0.5f));
    return ground_overlap(hull, surface);
}

void hsim_hull_step(Hull *hull, const Surface *surface)
{
    Overlap overlap = approach_goal(hull, surface);
    for (uint32_t pushes = 1; overlap.depth > CONTACT_SLOP_M; pushes++) {
        const HsimVec3 clear = vec_add_scaled(hull->capsule.centre, overlap.normal, overlap.depth);
        move_unless_blocked(hull, surface, vec_clamp(clear, HSIM_WORLD_LIMIT_M));
        rebound(hull, &overlap);
        if (pushes == MAX_PUSHES)
            break;
        overlap = ground_overlap(hull, surface);
    }
    hull->goal = hull->capsule.centre;
}
