/* The broad phase: finding the bodies that may touch during a move. */
#ifndef HSIM_COLLISION_BROAD_PHASE_H
#define HSIM_COLLISION_BROAD_PHASE_H

#include "base/simd.h"
#include "collision/body.h"

#define BODY_SET_WORD_BITS 32

/* A bit for each body. */
typedef struct BodySet {
    uint32_t words[HSIM_MAX_BIKES / BODY_SET_WORD_BITS];
} BodySet;

/* The owner allocates each array with an item for each body. */
typedef struct BroadPhase {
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
static inline void broad_phase_reset(BroadPhase *phase, uint32_t body_count)
{
    if (phase->any_pairs)
        memset(phase->neighbours, 0, phase->body_count * sizeof(BodySet));
    phase->body_count = body_count;
    phase->any_pairs = false;
    phase->has_half_axis = (BodySet){0};
}

typedef struct BroadPhaseKernels {
    /* Pairs every two bodies whose filters match and whose moves may touch, and returns whether any
     * pair is new. */
    bool (*update)(BroadPhase *phase, const Body *bodies, const BodyMove *moves);
} BroadPhaseKernels;

DECLARE_KERNELS(BroadPhaseKernels, hsim_broad_phase_kernels, broad_phase_kernels)

#endif
