/* The narrow phase: moving an island's bodies in substeps, and resolving their contacts. */
#ifndef HSIM_COLLISION_CONTACT_H
#define HSIM_COLLISION_CONTACT_H

#include "collision/body.h"
#include "surface/surface.h"

/* An overlap this shallow is left alone, since rounding would only bring it back. */
#define CONTACT_SLOP_M 1e-5f

/* A body in the middle of a move. */
typedef struct SolverBody {
    const Body *start;
    Capsule capsule;
    SinCos heading;
    HsimVec3 velocity;
    float yaw_rate;
    bool touched;
    HsimVec3 target; /* Where it is headed in this substep, if the ground allows. */
    float deviation; /* The farthest that it has been from its unobstructed path. */
    Impact ground_impact;
} SolverBody;

/* Bodies that are connected by pairs, or one body alone. The pairs index `bodies`, and are resolved
 * in the order given. */
typedef struct Island {
    SolverBody *bodies;
    uint32_t body_count;
    BodyPair *pairs;
    uint32_t pair_count;
} Island;

static inline void keep_hardest_impact(Impact *impact, float speed, const Penetration *overlap)
{
    if (speed > impact->speed)
        *impact = (Impact){speed, overlap->point, overlap->normal, overlap->material};
}

/* Turns a body whose velocity has been changed by a hit at `offset` from its centre. */
void hsim_body_kick_yaw(SolverBody *body, HsimVec3 offset, HsimVec3 change);

/* Moves the bodies for `dt` seconds, and records their impacts and deviations. */
void hsim_island_move(const Island *island, const Surface *surface, float dt);

/* Moves the body toward its target and then out of the ground. Its centre never passes through a
 * fixed triangle, however far away the target is. */
void hsim_body_advance(SolverBody *body, const Surface *surface);

/* Moving ground can come to enclose a body: by a jump, by being switched on, or by passing over one
 * that it has squeezed. This puts such a body outside, by the nearest way that the fixed ground
 * leaves open. The surface must have moving ground, and the body must be at its target. */
void hsim_body_escape(SolverBody *body, const Surface *surface);

#endif
