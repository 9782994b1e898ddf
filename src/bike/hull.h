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

/* Where the bike stands. */
Capsule hsim_hull_capsule(const Bike *bike);

/* Takes the hull toward its goal and then out of the ground. Its centre never passes through a
 * triangle, however far it is sent. */
void hsim_hull_step(Hull *hull, const Surface *surface);

#endif
