/* Contacts between one body and the ground. */
#include "collision/contact.h"

/* Enough for the corner of a room, with one to spare. */
#define MAX_PUSHES 4
/* A wall whose normal rises less than this, which is steeper than 57 degrees, is a cliff. */
#define MAX_CLIFF_NORMAL_Y 0.55f
/* A riser may be vertical, give or take rounding, but does not overhang. */
#define MIN_RISER_NORMAL_Y (-0.001f)
/* A riser is steeper than its ramp by more than rounding, so an even hill has no steps. */
#define MIN_RISER_EXTRA_SLOPE 0.02f
#define MIN_TREAD_M 0.1f
/* A way out of moving ground may graze the fixed ground by this much. */
#define MAX_ESCAPE_OVERLAP_M (0.5f * HULL_RADIUS_M)

/* A centre stops short of a face, but one that was placed right on it may leave either way. */
static bool is_blocked(const Surface *surface, HsimVec3 from, HsimVec3 to)
{
    const HsimVec3 direction = vec_sub(to, from);
    const float length = vec_length(direction);
    if (length == 0.0f)
        return false;
    const HsimRay ray = {from, direction, length + ROUNDING_M};
    return surface_cast(surface, &ray).distance > 0.0f;
}

static GroundContact ground_contact(const SolverBody *body, const Surface *surface)
{
    return surface_contact(surface, &body->capsule);
}

/* The change of velocity that stops a body from closing with the ground. It is along the normal,
 * except where a frictionless contact would do the work of the hover or of the thrust. */
static HsimVec3 stopping_change(HsimVec3 velocity, HsimVec3 normal, float closing)
{
    const HsimVec3 level = {normal.x, 0.0f, normal.z};
    const float level_closing = -vec_dot(velocity, level);
    /* A floor adds no speed downhill, or bouncing the hull on it would pay. */
    if (normal.y >= MIN_FLOOR_NORMAL_Y && level_closing <= 0.0f)
        return (HsimVec3){0.0f, closing / normal.y, 0.0f};
    /* A cliff turns no speed into a climb, or thrust would drive a bike up it. */
    if (normal.y > 0.0f && normal.y < MAX_CLIFF_NORMAL_Y) {
        const float part = clamp_f(level_closing, 0.0f, closing);
        return vec_add_scaled(vec_scale(normal, closing - part), level,
                              part / vec_dot(level, level));
    }
    return vec_scale(normal, closing);
}

static void rebound(SolverBody *body, const GroundContact *contact)
{
    const Penetration *overlap = &contact->overlap;
    const HsimVec3 relative = vec_sub(body->velocity, contact->velocity);
    const float closing = -vec_dot(relative, overlap->normal);
    if (closing <= 0.0f)
        return;
    const HsimVec3 change = vec_scale(stopping_change(relative, overlap->normal, closing),
                                      1.0f + body->start->restitution);
    body->velocity = vec_add(body->velocity, change);
    if (fabsf(overlap->normal.y) < MIN_FLOOR_NORMAL_Y)
        hsim_body_kick_yaw(body, vec_sub(overlap->point, body->capsule.centre), change);
    keep_hardest_impact(&body->ground_impact, closing, overlap);
}

/* Whether there is ground to stand on just behind the contact, and no higher than the ramp. A high
 * wall beside a hill has none. */
static bool has_tread(const Surface *surface, const Penetration *overlap, float top)
{
    const HsimVec3 behind = vec_add_scaled(overlap->point, overlap->normal, -MIN_TREAD_M);
    const HsimVec3 from = {behind.x, top, behind.z};
    return surface_cast_down(surface, from, overlap->point.y - MIN_TREAD_M).triangle != NO_TRIANGLE;
}

/* Whether the contact is with a part of the body's ramp that is steeper than the ramp as a whole.
 */
static bool is_step(const SolverBody *body, const Surface *surface, const Penetration *overlap)
{
    const StepRamp *ramp = &body->start->ramp;
    const HsimVec3 normal = overlap->normal;
    const float facing = -(normal.x * body->heading.sin + normal.z * body->heading.cos);
    return ramp->slope > 0.0f && overlap->point.y <= ramp->top && normal.y >= MIN_RISER_NORMAL_Y &&
           facing > (ramp->slope + MIN_RISER_EXTRA_SLOPE) * normal.y &&
           has_tread(surface, overlap, ramp->top);
}

/* Moves the centre to `target`. If the ground blocks that, it tries half as far, and so on. */
static void move_unless_blocked(SolverBody *body, const Surface *surface, HsimVec3 target)
{
    for (uint32_t i = 0; i < MAX_PUSHES; i++) {
        if (!is_blocked(surface, body->capsule.centre, target)) {
            body->capsule.centre = target;
            return;
        }
        target = vec_lerp(body->capsule.centre, target, 0.5f);
    }
}

/* Returns the contact where the body ends up. */
static GroundContact approach_target(SolverBody *body, const Surface *surface)
{
    const HsimVec3 start = body->capsule.centre;
    const HsimVec3 target = vec_clamp(body->target, HSIM_WORLD_LIMIT_M);
    body->capsule.centre = target;
    const GroundContact contact = ground_contact(body, surface);
    /* A hull that ends clear has crossed nothing within its own radius. */
    const bool is_short = vec_length(vec_sub(target, start)) < HULL_RADIUS_M - ROUNDING_M;
    if ((contact.overlap.depth <= CONTACT_SLOP_M && is_short) ||
        !is_blocked(surface, start, target))
        return contact;
    body->capsule.centre = start;
    body->touched = true;
    move_unless_blocked(body, surface, vec_lerp(start, target, 0.5f));
    return ground_contact(body, surface);
}

/* A step lifts the hull straight up, and is then met as if it were the ramp. */
static void resolve_overlap(SolverBody *body, const Surface *surface, GroundContact contact)
{
    Penetration *overlap = &contact.overlap;
    HsimVec3 push = vec_scale(overlap->normal, overlap->depth);
    if (is_step(body, surface, overlap)) {
        const float slope = body->start->ramp.slope;
        push = (HsimVec3){0.0f, overlap->depth + HULL_RADIUS_M * (1.0f - overlap->normal.y), 0.0f};
        overlap->normal = normal_of_slope(slope * body->heading.sin, slope * body->heading.cos);
    }
    move_unless_blocked(body, surface,
                        vec_clamp(vec_add(body->capsule.centre, push), HSIM_WORLD_LIMIT_M));
    rebound(body, &contact);
    body->touched = true;
}

/* Returns whether the body may still be squeezed, with moving ground among what it met. */
static bool push_out(SolverBody *body, const Surface *surface, GroundContact contact)
{
    bool met_moving_ground = false;
    for (uint32_t pushes = 1; contact.overlap.depth > CONTACT_SLOP_M; pushes++) {
        resolve_overlap(body, surface, contact);
        met_moving_ground |= contact.on_moving_ground;
        if (pushes == MAX_PUSHES)
            return met_moving_ground;
        contact = ground_contact(body, surface);
    }
    return false;
}

void hsim_body_advance(SolverBody *body, const Surface *surface)
{
    GroundContact contact = approach_target(body, surface);
    /* Fixed ground has the last word in a squeeze. */
    while (push_out(body, surface, contact)) {
        surface = surface->fixed;
        contact = ground_contact(body, surface);
    }
    body->target = body->capsule.centre;
}

static bool can_escape_to(const SolverBody *body, const Surface *surface, HsimVec3 place)
{
    const Capsule hull = {place, body->capsule.half_axis, HULL_RADIUS_M};
    HsimRay exits[EXIT_COUNT];
    return vec_within(place, HSIM_WORLD_LIMIT_M) &&
           !is_blocked(surface->fixed, body->capsule.centre, place) &&
           surface_overlap(surface->fixed, &hull).depth < MAX_ESCAPE_OVERLAP_M &&
           !hsim_moving_encloses(&surface->moving, place, exits);
}

void hsim_body_escape(SolverBody *body, const Surface *surface)
{
    HsimRay exits[EXIT_COUNT];
    if (!hsim_moving_encloses(&surface->moving, body->capsule.centre, exits))
        return;
    float shortest = FLT_MAX;
    for (const HsimRay *way = exits; way < exits + EXIT_COUNT; way++) {
        const HsimVec3 place =
            vec_add_scaled(way->origin, way->direction, way->max_distance + HULL_REACH_M);
        if (way->max_distance < shortest && can_escape_to(body, surface, place)) {
            shortest = way->max_distance;
            body->target = place;
        }
    }
    body->capsule.centre = body->target;
    body->touched = true;
    hsim_body_advance(body, surface->fixed);
}
