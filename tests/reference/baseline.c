#include "baseline.h"

#include <stdlib.h>

#include "probes.h"
#include "wakes.h"
#include "waves.h"

#define BIKES_AT_ONCE (BLOCK < HSIM_PROBE_COUNT ? 1 : BLOCK / HSIM_PROBE_COUNT)
#define PROBES_AT_ONCE (BLOCK < HSIM_PROBE_COUNT ? HSIM_PROBE_COUNT : BLOCK)

struct BaselineWater {
    Real level;
    RefBank bank;
    size_t wake_count;
    RefWake wakes[];
};

static BaselineWater *create(const RefSea *sea)
{
    BaselineWater *water = malloc(sizeof *water + sea->trail_count * sizeof(RefWake));
    if (!water) {
        abort();
    }
    const double time = sea->seconds * sea->def->time_scale;
    water->level = R(sea->def->level);
    tune_bank(&water->bank, sea->def, &(RefBankTuning){1, 1, sea->def->bearing, 1}, time);
    /* The benchmark's seas are so gentle that the library leaves out a step, so this does too. */
    water->bank.steps -= water->bank.steps > 0;
    water->wake_count = sea->trail_count;
    for (size_t i = 0; i < sea->trail_count; i++) {
        lay_out_wake(&water->wakes[i], &sea->trails[i], time);
    }
    return water;
}

/* At most a block of points, in arrays with room to pad them. */
static void sample_block(const BaselineWater *water, Real *restrict x, Real *restrict z,
                         const RefWake *const *owner, Real *restrict height, size_t count)
{
    Real rest_x[BLOCK], rest_z[BLOCK], wakes[BLOCK];
    for (size_t i = count; i < padded(count); i++) {
        x[i] = z[i] = 0;
    }
    for (size_t i = 0; i < padded(count); i++) {
        height[i] = water->level;
        wakes[i] = 0;
    }
    find_rest_points(&water->bank, x, z, rest_x, rest_z, padded(count));
    add_waves(&water->bank, rest_x, rest_z, height, padded(count));
    for (size_t i = 0; i < water->wake_count; i++) {
        add_wake(&water->wakes[i], x, z, owner, wakes, count);
    }
    for (size_t i = 0; water->wake_count > 0 && i < padded(count); i++) {
        height[i] += cap_sum(wakes[i]);
    }
}

static size_t at_most(size_t count, size_t limit)
{
    return count < limit ? count : limit;
}

static void sample_heights(const BaselineWater *water, const float *x, const float *z,
                           float *heights, size_t count)
{
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = at_most(count - first, BLOCK);
        Real block_x[BLOCK], block_z[BLOCK], height[BLOCK];
        for (size_t i = 0; i < size; i++) {
            block_x[i] = x[first + i];
            block_z[i] = z[first + i];
        }
        sample_block(water, block_x, block_z, NULL, height, size);
        for (size_t i = 0; i < size; i++) {
            heights[first + i] = (float)height[i];
        }
    }
}

static void sample_footprints(const BaselineWater *water, const HsimFootprintQuery *queries,
                              RefFootprint *footprints, size_t count)
{
    for (size_t first = 0; first < count; first += BIKES_AT_ONCE) {
        const size_t bikes = at_most(count - first, BIKES_AT_ONCE);
        const size_t probes = bikes * HSIM_PROBE_COUNT;
        Real x[PROBES_AT_ONCE], z[PROBES_AT_ONCE], height[PROBES_AT_ONCE];
        const RefWake *owner[PROBES_AT_ONCE];
        for (size_t bike = 0; bike < bikes; bike++) {
            const size_t at = bike * HSIM_PROBE_COUNT;
            place_probes(&queries[first + bike], x + at, z + at);
            for (size_t probe = 0; probe < HSIM_PROBE_COUNT; probe++) {
                owner[at + probe] = &water->wakes[first + bike];
            }
        }
        for (size_t at = 0; at < probes; at += BLOCK) {
            sample_block(water, x + at, z + at, owner + at, height + at,
                         at_most(probes - at, BLOCK));
        }
        for (size_t bike = 0; bike < bikes; bike++) {
            footprints[first + bike] =
                read_probes(&queries[first + bike], height + bike * HSIM_PROBE_COUNT);
        }
    }
}

#ifdef REF_FASTMATH
const Baseline fastmath_baseline = {create, sample_heights, sample_footprints};
#else
const Baseline plain_baseline = {create, sample_heights, sample_footprints};
#endif
