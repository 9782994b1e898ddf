/* Contacts between one body and the ground. */
#include "collision/contact.h"

/* Enough for the corner of a room, with one to spare. */
#define MAX_PUSHES 4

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

static Penetration ground_overlap(const SolverBody *body, const Surface *surface)
{
    return surface_overlap(surface, &body->capsule);
}

static void rebound(SolverBody *body, const Penetration *overlap)
{
    const float closing = -vec_dot(body->velocity, overlap->normal);
    if (closing <= 0.0f)
        return;
    body->velocity = vec_add_scaled(body->velocity, overlap->normal,
                                    (1.0f + body->start->restitution) * closing);
    keep_hardest_impact(&body->ground_impact, closing, overlap);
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

/* Returns the overlap where the body ends up. */
static Penetration approach_target(SolverBody *body, const Surface *surface)
{
    const HsimVec3 start = body->capsule.centre;
    const HsimVec3 target = vec_clamp(body->target, HSIM_WORLD_LIMIT_M);
    body->capsule.centre = target;
    const Penetration overlap = ground_overlap(body, surface);
    /* A hull that ends clear has crossed nothing within its own radius. */
    const bool is_short = vec_length(vec_sub(target, start)) < HULL_RADIUS_M - ROUNDING_M;
    if ((overlap.depth <= CONTACT_SLOP_M && is_short) || !is_blocked(surface, start, target))
        return overlap;
    body->capsule.centre = start;
    move_unless_blocked(body, surface, vec_lerp(start, target, 0.5f));
    return ground_overlap(body, surface);
}

void hsim_body_advance(SolverBody *body, const Surface *surface)
{
    Penetration overlap = approach_target(body, surface);
    for (uint32_t pushes = 1; overlap.depth > CONTACT_SLOP_M; pushes++) {
        const HsimVec3 clear = vec_add_scaled(body->capsule.centre, overlap.normal, overlap.depth);
        move_unless_blocked(body, surface, vec_clamp(clear, HSIM_WORLD_LIMIT_M));
        rebound(body, &overlap);
        if (pushes == MAX_PUSHES)
            break;
        overlap = ground_overlap(body, surface);
    }
    body->target = body->capsule.centre;
}
