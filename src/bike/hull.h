/* A bike as a solid body, for the length of one move. */
#ifndef HSIM_BIKE_HULL_H
#define HSIM_BIKE_HULL_H

#include "bike/bike.h"

/* No part of a hull is farther from its centre. */
#define HULL_REACH_M (HULL_RADIUS_M + HULL_HALF_LENGTH_M)
/* Less than a hull's radius, so that a step cannot skip a wall with no thickness. */
#define MAX_STEP_M 0.4f
/* Hits are dull. */
#define BOUNCE 0.05f
/* An overlap that is left alone, as rounding would only bring it back. */
#define CONTACT_SLOP_M 1e-5f
/* Twice what a position can be out by, anywhere in the world. */
#define ROUNDING_M 0.002f

/* The hardest hit of a tick. */
typedef struct Impact {
    float speed; /* At which they closed; 0 for none. */
    HsimVec3 point, normal;
} Impact;

typedef struct Hull {
    const Bike *bike; /* As it was before the move. */
    Capsule capsule;
    HsimVec3 velocity;
    HsimVec3 goal; /* Where other hulls would have it, before the ground has had its say. */
    float strayed; /* The farthest that it has been from its free_position(). */
    Impact impact; /* On the ground. */
} Hull;

static inline void note_impact(Impact *impact, float speed, const Overlap *overlap)
{
    if (speed > impact->speed)
        *impact = (Impact){speed, overlap->point, overlap->normal};
}

static inline HsimVec3 starting_velocity(const Bike *bike)
{
    return vec_clamp(bike->motion.velocity, HSIM_MAX_SPEED_M_S);
}

/* Where the bike would be after `time`, with nothing in its way. */
static inline HsimVec3 free_position(const Bike *bike, float time)
{
    return vec_add_scaled(bike->pose.position, starting_velocity(bike), time);
}

static inline bool parted_along(HsimVec3 way, HsimVec3 apart, HsimVec3 half_a, HsimVec3 half_b,
                                float distance)
{
    const float room =
        vec_dot(apart, way) - (fabsf(vec_dot(half_a, way)) + fabsf(vec_dot(half_b, way)));
    return room * fabsf(room) > distance * distance * vec_dot(way, way) + NEGLIGIBLE;
}

static inline HsimVec3 square_to_axis(HsimVec3 v, HsimVec3 half_axis)
{
    const float per_squared = 1.0f / (HULL_HALF_LENGTH_M * HULL_HALF_LENGTH_M);
    return vec_add_scaled(v, half_axis, -vec_dot(v, half_axis) * per_squared);
}

/* A quick test, which may miss a gap but finds none that is not there: along the line between the
 * centres, and square to each hull. Swapping the hulls changes nothing. */
static inline bool hulls_are_parted(HsimVec3 apart, HsimVec3 half_a, HsimVec3 half_b, float gap)
{
    const float distance = 2.0f * HULL_RADIUS_M + gap + ROUNDING_M;
    return parted_along(apart, apart, half_a, half_b, distance) ||
           parted_along(square_to_axis(apart, half_a), apart, half_a, half_b, distance) ||
           parted_along(square_to_axis(apart, half_b), apart, half_a, half_b, distance);
}

/* Where the bike stands. */
Capsule hsim_hull_capsule(const Bike *bike);

/* Takes the hull toward its goal and then out of the ground. Its centre never passes through a
 * triangle, however far it is sent. */
void hsim_hull_step(Hull *hull, const Surface *surface);

#endif
