/* Fitting a water block into a uniform buffer that is too small for all of its trails. */
#include <float.h>
#include <hoversim.h>

#include "math/scalar.h"

/* The squared distance to the box around a wake. A wake that has dissolved is the farthest. */
static float distance_squared(const HsimBlockTrail *trail, float x, float z)
{
    const float dx = max_f(0.0f, max_f(trail->min_x - x, x - trail->max_x));
    const float dz = max_f(0.0f, max_f(trail->min_z - z, z - trail->max_z));
    return trail->tail > 0.0f ? dx * dx + dz * dz : FLT_MAX;
}

size_t hsim_water_block_trim(HsimWaterBlock *block, float x, float z, uint32_t max_trails)
{
    if (!block)
        return 0;
    const uint32_t count =
        block->trail_count < HSIM_MAX_BIKES ? block->trail_count : HSIM_MAX_BIKES;
    float distances[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < count; i++)
        distances[i] = distance_squared(&block->trails[i], x, z);

    /* Those that stay keep their order, so that the shader adds them up as the sampler does. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && kept < max_trails; i++) {
        uint32_t rank = 0;
        for (uint32_t j = 0; j < count; j++)
            rank += j < i ? distances[j] <= distances[i] : distances[j] < distances[i];
        if (rank < max_trails)
            block->trails[kept++] = block->trails[i];
    }
    block->trail_count = kept;
    return offsetof(HsimWaterBlock, trails) + kept * sizeof *block->trails;
}
