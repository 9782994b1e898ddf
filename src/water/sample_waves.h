/* The kernel of a bank of Gerstner waves.
 *
 * Every bank is the open sea's, turned and scaled. So the work is done in the open sea's axes and
 * lengths, and only the phases at the start and the shift at the end belong to the bank. */
#ifndef HSIM_WATER_SAMPLE_WAVES_H
#define HSIM_WATER_SAMPLE_WAVES_H

#include "water/dual.h"
#include "water/frame.h"

/* The sea is sampled in blocks of this many vectors, each stage over the whole block. */
#define BLOCK_VECTORS (LANE_COUNT < 8 ? 8 : 64 / LANE_COUNT)

/* A vector of points. */
typedef struct Spot {
    Lanes x, z;
    Dual shoaling; /* The share of the waves that the depth leaves. */
} Spot;

/* What the waves do there. */
typedef struct Swell {
    Dual height;
    Dual shift_x, shift_z; /* How far the pinch has carried this water from its rest point. */
} Swell;

/* The search for a vector of rest points. */
typedef struct Search {
    Lanes phases[WAVE_ROOM]; /* At the points themselves. */
    Lanes shift_x, shift_z;
} Search;

LANES_INLINE void start_search(Search *search, const SeaFrame *frame, uint32_t bank,
                               const Spot *spot)
{
    const Lanes cell_x = lanes_round(spot->x * (1.0f / PHASE_CELL_M));
    const Lanes cell_z = lanes_round(spot->z * (1.0f / PHASE_CELL_M));
    const Lanes x = spot->x - cell_x * PHASE_CELL_M;
    const Lanes z = spot->z - cell_z * PHASE_CELL_M;
    const uint32_t wave_count = frame->sea->wave_count;
    for (uint32_t i = 0; i < wave_count; i++) {
        const WaveNumber *k = &frame->sea->banks[bank].numbers[i];
        search->phases[i] =
            (frame->banks[bank].phases[i] + cell_x * k->cell_x + cell_z * k->cell_z) +
            (x * k->x + z * k->z);
    }
    search->shift_x = search->shift_z = lanes_of(0.0f);
}

LANES_INLINE Lanes phase_at_rest(const Search *search, const SeaFrame *frame, size_t wave)
{
    const WaveNumber *k = &frame->sea->banks[0].numbers[wave];
    return search->phases[wave] - search->shift_x * k->x - search->shift_z * k->z;
}

/* One cosine is a long chain of operations, and a processor looks only so far ahead. So a rank of
 * waves goes through each operation together. */
#define ABREAST(i) UNROLLED for (uint32_t i = 0; (i) < WAVE_RANK; (i)++)

/* Each step shrinks the errors of those before it, so only the last needs the fine cosine. */
LANES_INLINE void refine_search(Search *search, const SeaFrame *frame, Lanes pinch, uint32_t step)
{
    const bool last = step == INVERSE_STEPS - 1;
    Lanes x = lanes_of(0.0f);
    Lanes z = lanes_of(0.0f);
    const uint32_t wave_count = frame->sea->wave_count;
    for (size_t first = 0; first < wave_count; first += WAVE_RANK) {
        Lanes u[WAVE_RANK];
        Lanes u2[WAVE_RANK];
        ABREAST(i)
        u[i] = step == 0 ? search->phases[first + i] : phase_at_rest(search, frame, first + i);
        ABREAST(i) u[i] = from_zero_of_cos(u[i]);
        ABREAST(i) u2[i] = u[i] * u[i];
        ABREAST(i) u[i] = last ? fine_cos(u[i], u2[i]) : rough_cos(u[i], u2[i]);
        ABREAST(i)
        {
            x += u[i] * frame->waves[first + i].pinch_x.value;
            z += u[i] * frame->waves[first + i].pinch_z.value;
        }
    }
    const Lanes scale = last ? pinch : pinch * ROUGH_COS_SCALE;
    search->shift_x = x * scale;
    search->shift_z = z * scale;
}

/* The sums over the waves, with derivatives by the rest point. The shift is at a pinch of 1. */
LANES_INLINE Swell sum_waves(const Search *search, const SeaFrame *frame, float freq_mult)
{
    Swell sum = {dual_constant(0.0f), dual_constant(0.0f), dual_constant(0.0f)};
    const uint32_t wave_count = frame->sea->wave_count;
    for (size_t first = 0; first < wave_count; first += WAVE_RANK) {
        Lanes sin[WAVE_RANK];
        Lanes phase[WAVE_RANK];
        ABREAST(i) phase[i] = phase_at_rest(search, frame, first + i);
        ABREAST(i) sin[i] = from_zero_of_cos(phase[i] - 0.25f);
        ABREAST(i) sin[i] = fine_cos(sin[i], sin[i] * sin[i]);
        ABREAST(i)
        {
            const WaveFrame *wave = &frame->waves[first + i];
            const WaveNumber *k = &frame->sea->banks[0].numbers[first + i];
            const Dual turns = dual_plane(phase[i], k->x, k->z, -wave->frequency * freq_mult);
            const Lanes cos = cos_turns(phase[i]);
            const Dual rise = dual_chain(turns, sin[i], TAU_F * cos);
            const Dual shift = dual_chain(turns, cos, -TAU_F * sin[i]);
            sum.height = dual_add(sum.height, dual_gain(rise, wave->amplitude));
            sum.shift_x = dual_add(sum.shift_x, dual_gain(shift, wave->pinch_x));
            sum.shift_z = dual_add(sum.shift_z, dual_gain(shift, wave->pinch_z));
        }
    }
    return sum;
}

/* Turns derivatives by the rest point into derivatives by the world point. The two are tied by
 * point = rest + pinch(point) * sum.shift(rest), and its Jacobian gives the motion of the rest. */
LANES_INLINE Swell seen_from_world(const Swell *sum, const Search *search, const Bank *bank,
                                   Dual pinch)
{
    const Lanes xx = 1.0f + value_of(pinch) * part_of(sum->shift_x, BY_X);
    const Lanes xz = value_of(pinch) * part_of(sum->shift_x, BY_Z);
    const Lanes zx = value_of(pinch) * part_of(sum->shift_z, BY_X);
    const Lanes zz = 1.0f + value_of(pinch) * part_of(sum->shift_z, BY_Z);
    const Lanes inverse = 1.0f / lanes_max(xx * zz - xz * zx, lanes_of(MIN_JACOBIAN));

    const float cos = bank->turn_cos * bank->freq_mult;
    const float sin = bank->turn_sin * bank->freq_mult;
    Swell swell = {sum->height, dual_plane(search->shift_x, cos, sin, 0.0f),
                   dual_plane(search->shift_z, -sin, cos, 0.0f)};
    FOR_EACH_DERIVATIVE(p)
    {
        Lanes x = swell.shift_x.part[p] - pinch.part[p] * value_of(sum->shift_x);
        Lanes z = swell.shift_z.part[p] - pinch.part[p] * value_of(sum->shift_z);
        if (p == BY_TIME) {
            x -= value_of(pinch) * sum->shift_x.part[p];
            z -= value_of(pinch) * sum->shift_z.part[p];
        }
        const Lanes rest_x = (zz * x - xz * z) * inverse;
        const Lanes rest_z = (xx * z - zx * x) * inverse;
        const Lanes rise =
            part_of(sum->height, BY_X) * rest_x + part_of(sum->height, BY_Z) * rest_z;
        swell.height.part[p] = p == BY_TIME ? rise + sum->height.part[p] : rise;
        swell.shift_x.part[p] -= rest_x;
        swell.shift_z.part[p] -= rest_z;
    }
    return swell;
}

/* Fills `swells` for `count` spots. Their shifts are still in the open sea's axes and lengths. */
LANES_INLINE void sample_spots(Swell *swells, const SeaFrame *frame, uint32_t bank,
                               const Spot *spots, uint32_t count)
{
    const Changing pinch = frame->banks[bank].pinch;
    Search searches[BLOCK_VECTORS];
    for (uint32_t v = 0; v < count; v++)
        start_search(&searches[v], frame, bank, &spots[v]);
    if (pinch.value > 0.0f) {
        UNROLLED
        for (uint32_t step = 0; step < INVERSE_STEPS; step++) {
            for (uint32_t v = 0; v < count; v++)
                refine_search(&searches[v], frame, value_of(spots[v].shoaling) * pinch.value, step);
        }
    }
    const Bank *layout = &frame->sea->banks[bank];
    for (uint32_t v = 0; v < count; v++) {
        const Swell sum = sum_waves(&searches[v], frame, layout->freq_mult);
        swells[v] =
            seen_from_world(&sum, &searches[v], layout, dual_gain(spots[v].shoaling, pinch));
        swells[v].height = dual_mul(swells[v].height, spots[v].shoaling);
    }
}

static void sample_bank(Swell *swells, const SeaFrame *frame, uint32_t bank, const Spot *spots,
                        uint32_t count)
{
    sample_spots(swells, frame, bank, spots, count);
}

#endif
