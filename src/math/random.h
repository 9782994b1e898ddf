/* Random numbers as a pure function of a seed, so that there is no generator to save. */
#ifndef HSIM_MATH_RANDOM_H
#define HSIM_MATH_RANDOM_H

#include <stdint.h>

/* Draw number `index` of SplitMix64 started from `seed`. */
static inline uint64_t random_bits(uint64_t seed, uint64_t index)
{
    uint64_t z = seed + (index + 1) * UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
    return z ^ (z >> 31);
}

/* In [0, 1). */
static inline float random_share(uint64_t seed, uint64_t index)
{
    return (float)(uint32_t)(random_bits(seed, index) >> 40) * 0x1p-24f;
}

/* The next draw of Mulberry32, in [0, 1). Track files rely on this very sequence, for their spectra
 * and their prop lines. */
static inline double random_mulberry32(uint32_t *state)
{
    *state += 0x6D2B79F5u;
    uint32_t x = (*state ^ *state >> 15) * (*state | 1u);
    x ^= x + (x ^ x >> 7) * (x | 61u);
    return (double)(x ^ x >> 14) * 0x1p-32;
}

#endif
