/* Sampling a bank of Gerstner waves.
 *
 * A Gerstner wave carries water sideways, so the height at a point belongs to the water that rests
 * somewhere else. A fixed-point iteration inverts that map, and the waves are summed at the result.
 *
 * A zone's bank is the open sea's, turned and scaled. The work is therefore done in the open sea's
 * axes and lengths, and only the first phases and the final shift depend on the bank. */
#ifndef HSIM_WATER_WAVES_GERSTNER_H
#define HSIM_WATER_WAVES_GERSTNER_H

#include "math/dual_lanes.h"
#include "water/frame.h"

/* The sea is sampled in batches of this many vectors, one stage at a time. */
#define BATCH_VECTORS (LANE_COUNT < 8 ? 8 : 64 / LANE_COUNT)

/* A vector of points. */
typedef struct WavePoints {
    Lanes x, z;
    DualLanes shoaling; /* The share of the waves that the depth leaves. */
} WavePoints;

/* What the waves do there. */
typedef struct WaveSum {
    DualLanes height;
    DualLanes shift_x, shift_z; /* How far the pinch has carried this water from its rest point. */
} WaveSum;

/* The iteration toward a vector of rest points. */
typedef struct InverseMap {
    Lanes phases[PADDED_WAVES]; /* At the points themselves. */
    Lanes shift_x, shift_z;
} InverseMap;

LANES_INLINE void start_inverse(InverseMap *inverse, const SeaFrame *frame, uint32_t bank,
                                const WavePoints *at)
{
    const Lanes cell_x = lanes_round(at->x * (1.0f / PHASE_CELL_M));
    const Lanes cell_z = lanes_round(at->z * (1.0f / PHASE_CELL_M));
    const Lanes x = at->x - cell_x * PHASE_CELL_M;
    const Lanes z = at->z - cell_z * PHASE_CELL_M;
    const uint32_t wave_count = frame->sea->wave_count;
    const bool other_cells = mask_any(MASK_OF(cell_x != 0.0f) | MASK_OF(cell_z != 0.0f));
    for (uint32_t i = 0; i < wave_count; i++) {
        const WaveNumber *k = &frame->sea->banks[bank].numbers[i];
        Lanes at_cell = lanes_of(frame->banks[bank].phases[i]);
        if (other_cells)
            at_cell = at_cell + cell_x * k->cell_x + cell_z * k->cell_z;
        inverse->phases[i] = at_cell + (x * k->x + z * k->z);
    }
    inverse->shift_x = inverse->shift_z = lanes_of(0.0f);
}

LANES_INLINE Lanes phase_at_rest(const InverseMap *inverse, const SeaFrame *frame, size_t wave)
{
    const WaveNumber *k = &frame->sea->banks[0].numbers[wave];
    return inverse->phases[wave] - inverse->shift_x * k->x - inverse->shift_z * k->z;
}

/* One cosine is a long chain of dependent operations. Interleaving a group of waves gives the
 * processor independent work to overlap. */
#define FOR_EACH_IN_GROUP(i) UNROLLED for (uint32_t i = 0; (i) < WAVE_GROUP; (i)++)

/* Each step shrinks the errors of those before it, so only the last needs the fine cosine. */
LANES_INLINE void refine_inverse(InverseMap *inverse, const SeaFrame *frame, Lanes pinch,
                                 uint32_t step)
{
    const bool last = step == INVERSE_STEPS - 1;
    Lanes x = lanes_of(0.0f);
    Lanes z = lanes_of(0.0f);
    const uint32_t wave_count = frame->sea->wave_count;
    for (size_t first = 0; first < wave_count; first += WAVE_GROUP) {
        Lanes u[WAVE_GROUP];
        Lanes u2[WAVE_GROUP];
        FOR_EACH_IN_GROUP(i)
        u[i] = step == 0 ? inverse->phases[first + i] : phase_at_rest(inverse, frame, first + i);
        FOR_EACH_IN_GROUP(i) u[i] = lanes_reduce_turns(u[i]);
        FOR_EACH_IN_GROUP(i) u2[i] = u[i] * u[i];
        FOR_EACH_IN_GROUP(i)
        u[i] = last ? lanes_cos_fine(u[i], u2[i]) : lanes_cos_rough(u[i], u2[i]);
        FOR_EACH_IN_GROUP(i)
        {
            x += u[i] * frame->waves[first + i].pinch_x.value;
            z += u[i] * frame->waves[first + i].pinch_z.value;
        }
    }
    const Lanes scale = last ? pinch : pinch * ROUGH_COS_SCALE;
    inverse->shift_x = x * scale;
    inverse->shift_z = z * scale;
}

/* The sums over the waves, with derivatives by the rest point. The shift is at a pinch of 1. */
LANES_INLINE WaveSum sum_waves(const InverseMap *inverse, const SeaFrame *frame, float freq_mult)
{
    WaveSum sum = {duals_constant(0.0f), duals_constant(0.0f), duals_constant(0.0f)};
    const uint32_t wave_count = frame->sea->wave_count;
    for (size_t first = 0; first < wave_count; first += WAVE_GROUP) {
        Lanes sin[WAVE_GROUP];
        Lanes phase[WAVE_GROUP];
        FOR_EACH_IN_GROUP(i) phase[i] = phase_at_rest(inverse, frame, first + i);
        FOR_EACH_IN_GROUP(i) sin[i] = lanes_reduce_turns(phase[i] - 0.25f);
        FOR_EACH_IN_GROUP(i) sin[i] = lanes_cos_fine(sin[i], sin[i] * sin[i]);
        FOR_EACH_IN_GROUP(i)
        {
            const WaveFrame *wave = &frame->waves[first + i];
            const WaveNumber *k = &frame->sea->banks[0].numbers[first + i];
            const DualLanes turns = duals_plane(phase[i], k->x, k->z, -wave->frequency * freq_mult);
            const Lanes cos = lanes_cos_turns(phase[i]);
            const DualLanes rise = duals_chain(turns, sin[i], TAU_F * cos);
            const DualLanes shift = duals_chain(turns, cos, -TAU_F * sin[i]);
            sum.height = duals_add(sum.height, duals_gain(rise, wave->amplitude));
            sum.shift_x = duals_add(sum.shift_x, duals_gain(shift, wave->pinch_x));
            sum.shift_z = duals_add(sum.shift_z, duals_gain(shift, wave->pinch_z));
        }
    }
    return sum;
}

/* Turns derivatives by the rest point into derivatives by the world point. The two are tied by
 * point = rest + pinch(point) * sum.shift(rest), and its Jacobian gives the motion of the rest. */
LANES_INLINE WaveSum apply_inverse_jacobian(const WaveSum *sum, const InverseMap *inverse,
                                            const WaveBank *bank, DualLanes pinch)
{
    const Lanes xx = 1.0f + duals_value(pinch) * duals_part(sum->shift_x, DUAL_DX);
    const Lanes xz = duals_value(pinch) * duals_part(sum->shift_x, DUAL_DZ);
    const Lanes zx = duals_value(pinch) * duals_part(sum->shift_z, DUAL_DX);
    const Lanes zz = 1.0f + duals_value(pinch) * duals_part(sum->shift_z, DUAL_DZ);
    const Lanes inverse_det = 1.0f / lanes_max(xx * zz - xz * zx, lanes_of(MIN_JACOBIAN));

    const float cos = bank->turn_cos * bank->freq_mult;
    const float sin = bank->turn_sin * bank->freq_mult;
    WaveSum swell = {sum->height, duals_plane(inverse->shift_x, cos, sin, 0.0f),
                     duals_plane(inverse->shift_z, -sin, cos, 0.0f)};
    FOR_EACH_DERIVATIVE(p)
    {
        Lanes x = swell.shift_x.part[p] - pinch.part[p] * duals_value(sum->shift_x);
        Lanes z = swell.shift_z.part[p] - pinch.part[p] * duals_value(sum->shift_z);
        if (p == DUAL_DT) {
            x -= duals_value(pinch) * sum->shift_x.part[p];
            z -= duals_value(pinch) * sum->shift_z.part[p];
        }
        const Lanes rest_x = (zz * x - xz * z) * inverse_det;
        const Lanes rest_z = (xx * z - zx * x) * inverse_det;
        const Lanes rise =
            duals_part(sum->height, DUAL_DX) * rest_x + duals_part(sum->height, DUAL_DZ) * rest_z;
        swell.height.part[p] = p == DUAL_DT ? rise + sum->height.part[p] : rise;
        swell.shift_x.part[p] -= rest_x;
        swell.shift_z.part[p] -= rest_z;
    }
    return swell;
}

/* Fills `swells` for `count` vectors. Their shifts are still in the open sea's axes and lengths. */
LANES_INLINE void sample_bank_inline(WaveSum *swells, const SeaFrame *frame, uint32_t bank,
                                     const WavePoints *points, uint32_t count)
{
    const Dual pinch = frame->banks[bank].pinch;
    InverseMap inverses[BATCH_VECTORS];
    for (uint32_t v = 0; v < count; v++)
        start_inverse(&inverses[v], frame, bank, &points[v]);
    if (pinch.value > 0.0f) {
        UNROLLED
        for (uint32_t step = 0; step < INVERSE_STEPS; step++) {
            if (step == 1 && frame->banks[bank].inverse_steps < INVERSE_STEPS)
                continue; /* The first and the last step are special, so a middle one is skipped. */
            for (uint32_t v = 0; v < count; v++)
                refine_inverse(&inverses[v], frame, duals_value(points[v].shoaling) * pinch.value,
                               step);
        }
    }
    const WaveBank *layout = &frame->sea->banks[bank];
    for (uint32_t v = 0; v < count; v++) {
        const WaveSum sum = sum_waves(&inverses[v], frame, layout->freq_mult);
        swells[v] = apply_inverse_jacobian(&sum, &inverses[v], layout,
                                           duals_gain(points[v].shoaling, pinch));
        swells[v].height = duals_mul(swells[v].height, points[v].shoaling);
    }
}

/* The same, as one copy for every caller whose count is not a constant. */
static void sample_bank(WaveSum *swells, const SeaFrame *frame, uint32_t bank,
                        const WavePoints *points, uint32_t count)
{
    sample_bank_inline(swells, frame, bank, points, count);
}

#endif
