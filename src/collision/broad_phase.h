/* The broad phase: finding the bodies that may touch during a move, by sweep and prune. */
#ifndef HSIM_COLLISION_BROAD_PHASE_H
#define HSIM_COLLISION_BROAD_PHASE_H

#include "collision/body.h"

#define BODY_SET_WORD_BITS 32

/* A bit for each body. */
typedef struct BodySet {
    uint32_t words[HSIM_MAX_BIKES / BODY_SET_WORD_BITS];
} BodySet;

/* A circle in X and Z around all that a body covers during the move. */
typedef struct Proxy {
    float low, high; /* Along the sweep axis. */
    float across, radius;
    uint32_t body;
} Proxy;

/* The owner allocates each array with an item for each body. */
typedef struct BroadPhase {
    Proxy *proxies; /* Sorted by `low`. The order is kept only to make the next sort quick. */
    uint32_t body_count;
    BodySet *neighbours; /* The bodies that each one is paired with. */
    bool any_pairs;
    HsimVec3 *half_axes;
    BodySet has_half_axis; /* Each is computed when it is first needed. */
} BroadPhase;

static inline bool body_set_has(const BodySet *set, uint32_t body)
{
    return set->words[body / BODY_SET_WORD_BITS] >> (body % BODY_SET_WORD_BITS) & 1u;
}

/* Starts a move of `body_count` bodies, with no pairs. */
void hsim_broad_phase_reset(BroadPhase *phase, uint32_t body_count);

/* Pairs every two bodies whose filters match and whose moves may touch, and returns whether any
 * pair is new. */
bool hsim_broad_phase_update(BroadPhase *phase, const Body *bodies, const BodyMove *moves);

#endif
