/* A sequence of random draws. C does not fix the order in which arguments, operands or
 * initialisers are evaluated, so no statement may hold two draws. */
#ifndef HSIM_GENERATE_DRAWS_H
#define HSIM_GENERATE_DRAWS_H

#include "math/random.h"
#include "math/scalar.h"

typedef struct Draws {
    uint64_t seed, index;
} Draws;

/* A sequence of its own, so that however much is drawn from it, `parent` goes on the same. */
static inline Draws draws_split(Draws *parent)
{
    return (Draws){random_bits(parent->seed, parent->index++), 0};
}

static inline float draw_between(Draws *draws, float low, float high)
{
    return lerp_f(low, high, random_share(draws->seed, draws->index++));
}

/* From 0 to count - 1. */
static inline uint32_t draw_index(Draws *draws, uint32_t count)
{
    return (uint32_t)(random_bits(draws->seed, draws->index++) % count);
}

static inline bool draw_chance(Draws *draws, float chance)
{
    return draw_between(draws, 0.0f, 1.0f) < chance;
}

static inline float draw_sign(Draws *draws)
{
    return draw_chance(draws, 0.5f) ? 1.0f : -1.0f;
}

static inline float draw_angle(Draws *draws)
{
    return draw_between(draws, -PI_F, PI_F);
}

/* One of the two whole numbers next to `mean`, such that the average is `mean`. */
static inline uint32_t draw_count(Draws *draws, float mean)
{
    return (uint32_t)(mean + draw_between(draws, 0.0f, 1.0f));
}

#endif
