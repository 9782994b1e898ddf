/* What the contact solver takes and gives back. It knows nothing of bikes. */
#ifndef HSIM_COLLISION_BODY_H
#define HSIM_COLLISION_BODY_H

#include "base/filter.h"
#include "ground/shapes.h"

/* Every body's shape, its hull, is a capsule along its nose. */
#define HULL_RADIUS_M 0.45f
#define HULL_HALF_LENGTH_M 0.6f
/* No part of a hull is farther from its centre. */
#define HULL_REACH_M (HULL_RADIUS_M + HULL_HALF_LENGTH_M)
/* This is twice the rounding error of a position, anywhere in the world. */
#define ROUNDING_M 0.002f
/* A body is clear of the world's limit when it is this far inside. */
#define LIMIT_CLEARANCE_M 1.0f

/* A rise ahead of a body, whose risers it mounts as if they were a ramp. */
typedef struct StepRamp {
    float slope; /* Rise per metre toward the nose, at most 1. It is 0 if there is no ramp. */
    float top;   /* A contact above this height is not part of it. */
} StepRamp;

/* A body at the start of a move. */
typedef struct Body {
    HsimVec3 position;
    HsimVec3 velocity; /* Each component is within HSIM_MAX_SPEED_M_S. */
    float yaw, pitch;  /* They hold for the whole move. */
    float yaw_rate;
    float mass;
    float restitution; /* Between two bodies, the larger counts. */
    float turn_share;  /* How much a contact turns it, where 1 is usual. */
    HsimFilter filter;
    StepRamp ramp;
} Body;

/* The hardest hit of a move. */
typedef struct Impact {
    float speed; /* The closing speed, or 0 if there was no hit. */
    HsimVec3 point, normal;
    HsimMaterial material; /* Of the ground. */
} Impact;

/* The outcome of one body's move. */
typedef struct BodyMove {
    HsimVec3 free_travel; /* The displacement with nothing in the way. */
    float margin; /* A bound on how far it has been from that line. It only grows during a move. */
    /* Whether it met nothing, and ends clear of the world's limit. If so, it has moved by
     * `free_travel`, and the members below may not be set. */
    bool is_free;
    HsimVec3 position, velocity;
    float yaw_rate;
    Impact ground_impact;
} BodyMove;

/* Two bodies that may touch during a move. */
typedef struct BodyPair {
    uint8_t a, b;
    Impact impact; /* Its normal points toward a. */
} BodyPair;

static inline bool is_clear_of_limit(HsimVec3 position)
{
    return vec_within(position, HSIM_WORLD_LIMIT_M - LIMIT_CLEARANCE_M);
}

static inline Capsule body_capsule(const Body *body)
{
    const SinCos yaw = sin_cos(body->yaw);
    const SinCos pitch = sin_cos(body->pitch);
    const HsimVec3 nose = {yaw.sin * pitch.cos, -pitch.sin, yaw.cos * pitch.cos};
    return (Capsule){body->position, vec_scale(nose, HULL_HALF_LENGTH_M), HULL_RADIUS_M};
}

static inline bool is_separating_axis(HsimVec3 axis, HsimVec3 offset, HsimVec3 half_a,
                                      HsimVec3 half_b, float distance)
{
    const float room =
        vec_dot(offset, axis) - (fabsf(vec_dot(half_a, axis)) + fabsf(vec_dot(half_b, axis)));
    return room * fabsf(room) > distance * distance * vec_dot(axis, axis) + NEGLIGIBLE;
}

static inline HsimVec3 perpendicular_to_hull(HsimVec3 v, HsimVec3 half_axis)
{
    const float per_squared = 1.0f / (HULL_HALF_LENGTH_M * HULL_HALF_LENGTH_M);
    return vec_add_scaled(v, half_axis, -vec_dot(v, half_axis) * per_squared);
}

/* Whether two hulls, whose centres are `offset` apart, surely have `gap` between them. It tries
 * three separating axes: the line between the centres, and one perpendicular to each hull. It may
 * miss a gap, but never reports a false one. Swapping the hulls changes nothing. */
static inline bool hulls_are_separated(HsimVec3 offset, HsimVec3 half_a, HsimVec3 half_b, float gap)
{
    const float distance = 2.0f * HULL_RADIUS_M + gap + ROUNDING_M;
    return is_separating_axis(offset, offset, half_a, half_b, distance) ||
           is_separating_axis(perpendicular_to_hull(offset, half_a), offset, half_a, half_b,
                              distance) ||
           is_separating_axis(perpendicular_to_hull(offset, half_b), offset, half_a, half_b,
                              distance);
}

#endif
