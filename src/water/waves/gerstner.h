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
#include "math/vec2_lanes.h"
#include "water/frame.h"

#define LAST_STEP (INVERSE_STEPS - 1)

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

/* The derivatives of a sum over the waves, by the rest point and by time. */
typedef struct RestGradient {
    Lanes x, z, time;
} RestGradient;

typedef struct WaveGradients {
    RestGradient height, shift_x, shift_z; /* The shift is at a pinch of 1. */
} WaveGradients;

/* The iteration toward a vector of rest points. */
typedef struct InverseMap {
    union {
        Lanes phases[PADDED_WAVES]; /* At the points themselves. */
        Lanes sin[PADDED_WAVES];    /* Each takes its phase's place, to spare the stack. */
    };
    Lanes shift_x, shift_z;
    /* These and the sines are of the phases at the rest points, over -ABS_SIN_SCALE and
     * FINE_COS_SCALE. Only derivatives need them. */
    Lanes cos[DUAL_PARTS > 1 ? PADDED_WAVES : 1];
    WaveGradients by_rest;
} InverseMap;

/* One cosine is a long chain of dependent operations. Interleaving a group of waves gives the
 * processor independent work to overlap. */
#define FOR_EACH_IN_GROUP(i) UNROLLED for (uint32_t i = 0; (i) < WAVE_GROUP; (i)++)

/* Most seas have one group, so the first is taken outside the loop. */
#define FOR_EACH_LATER_GROUP(first, frame)                                                         \
    for (size_t first = WAVE_GROUP; UNLIKELY((first) < (frame)->sea->wave_count);                  \
         (first) += WAVE_GROUP)

/* Adding in pairs makes the chain of additions half as long. */
LANES_INLINE Lanes group_sum(const Lanes terms[WAVE_GROUP])
{
    _Static_assert(WAVE_GROUP == 6, "every term is added");
    return ((terms[0] + terms[1]) + (terms[2] + terms[3])) + (terms[4] + terms[5]);
}

/* The phases at points that are within half a cell of the origin, or else of `cell`. */
LANES_INLINE void start_group(InverseMap *inverse, const SeaFrame *frame, uint32_t bank,
                              size_t first, Vec2Lanes point, const Vec2Lanes *cell)
{
    FOR_EACH_IN_GROUP(i)
    {
        const WaveNumber *k = &frame->sea->banks[bank].numbers[first + i];
        Lanes at_cell = lanes_of(frame->banks[bank].phases[first + i]);
        if (cell)
            at_cell = at_cell + cell->x * k->cell_x + cell->z * k->cell_z;
        inverse->phases[first + i] = at_cell + (point.x * k->x + point.z * k->z);
    }
}

LANES_INLINE void start_inverse(InverseMap *inverse, const SeaFrame *frame, uint32_t bank,
                                const WavePoints *at)
{
    const Vec2Lanes point = {at->x, at->z};
    if (bits_less(lanes_of(0.5f * PHASE_CELL_M), lanes_max(lanes_abs(at->x), lanes_abs(at->z)))) {
        const Vec2Lanes cell = {lanes_round(at->x * (1.0f / PHASE_CELL_M)),
                                lanes_round(at->z * (1.0f / PHASE_CELL_M))};
        const Vec2Lanes rest = {at->x - cell.x * PHASE_CELL_M, at->z - cell.z * PHASE_CELL_M};
        for (size_t first = 0; first < frame->sea->wave_count; first += WAVE_GROUP)
            start_group(inverse, frame, bank, first, rest, &cell);
    } else {
        start_group(inverse, frame, bank, 0, point, NULL);
        FOR_EACH_LATER_GROUP(first, frame) start_group(inverse, frame, bank, first, point, NULL);
    }
    inverse->shift_x = inverse->shift_z = lanes_of(0.0f);
}

LANES_INLINE Lanes phase_at_rest(const InverseMap *inverse, const SeaFrame *frame, size_t wave)
{
    const WaveNumber *k = &frame->sea->banks[0].numbers[wave];
    return inverse->phases[wave] - inverse->shift_x * k->x - inverse->shift_z * k->z;
}

/* Each step shrinks the errors of those before it, so only the last needs the fine cosine. */
LANES_INLINE Vec2Lanes shift_of_group(const InverseMap *inverse, const SeaFrame *frame,
                                      size_t first, uint32_t step)
{
    Lanes u[WAVE_GROUP], u2[WAVE_GROUP], terms[WAVE_GROUP];
    FOR_EACH_IN_GROUP(i)
    u[i] = step == 0 ? inverse->phases[first + i] : phase_at_rest(inverse, frame, first + i);
    FOR_EACH_IN_GROUP(i) u[i] = lanes_reduce_turns(u[i]);
    FOR_EACH_IN_GROUP(i) u2[i] = u[i] * u[i];
    FOR_EACH_IN_GROUP(i)
    u[i] = step == LAST_STEP ? lanes_cos_fine(u[i], u2[i]) : lanes_cos_rough(u[i], u2[i]);
    FOR_EACH_IN_GROUP(i) terms[i] = u[i] * frame->waves[first + i].pinch_x.value;
    const Lanes x = group_sum(terms);
    FOR_EACH_IN_GROUP(i) terms[i] = u[i] * frame->waves[first + i].pinch_z.value;
    return (Vec2Lanes){x, group_sum(terms)};
}

LANES_INLINE void refine_inverse(InverseMap *inverse, const SeaFrame *frame, Lanes pinch,
                                 uint32_t step)
{
    Vec2Lanes shift = shift_of_group(inverse, frame, 0, step);
    FOR_EACH_LATER_GROUP(first, frame)
    {
        const Vec2Lanes more = shift_of_group(inverse, frame, first, step);
        shift = (Vec2Lanes){shift.x + more.x, shift.z + more.z};
    }
    const Lanes scale = pinch * (step == LAST_STEP ? FINE_COS_SCALE : ROUGH_COS_SCALE);
    inverse->shift_x = shift.x * scale;
    inverse->shift_z = shift.z * scale;
}

/* Returns the group's height, and keeps its sines and cosines if there are derivatives to find. */
LANES_INLINE Lanes height_of_group(InverseMap *inverse, const SeaFrame *frame, size_t first)
{
    Lanes turns[WAVE_GROUP], u[WAVE_GROUP], u2[WAVE_GROUP];
    FOR_EACH_IN_GROUP(i) turns[i] = phase_at_rest(inverse, frame, first + i) - 0.25f;
    FOR_EACH_IN_GROUP(i) u[i] = lanes_reduce_turns(turns[i]);
    FOR_EACH_IN_GROUP(i) u2[i] = u[i] * u[i];
    FOR_EACH_IN_GROUP(i)
    {
        u[i] = lanes_cos_fine(u[i], u2[i]);
        if (DUAL_PARTS > 1) {
            inverse->sin[first + i] = u[i];
            inverse->cos[first + i] =
                lanes_times_sign(lanes_abs_sin(u2[i]), lanes_off_whole(turns[i]));
        }
    }
    FOR_EACH_IN_GROUP(i) u[i] *= frame->waves[first + i].amplitude.value;
    return group_sum(u);
}

LANES_INLINE Lanes sum_waves(InverseMap *inverse, const SeaFrame *frame)
{
    Lanes height = height_of_group(inverse, frame, 0);
    FOR_EACH_LATER_GROUP(first, frame) height += height_of_group(inverse, frame, first);
    return height * FINE_COS_SCALE;
}

/* Adds a wave's term, given the term's derivative by its phase. */
LANES_INLINE void add_gradient(RestGradient *sum, Lanes by_phase, const WaveNumber *k,
                               float frequency, size_t wave)
{
    const RestGradient term = {by_phase * k->x, by_phase * k->z, by_phase * frequency};
    *sum =
        wave == 0 ? term : (RestGradient){sum->x + term.x, sum->z + term.z, sum->time + term.time};
}

LANES_INLINE void add_gradients(WaveGradients *sums, const InverseMap *inverse,
                                const SeaFrame *frame, size_t i)
{
    const WaveFrame *wave = &frame->waves[i];
    const WaveNumber *k = &frame->sea->banks[0].numbers[i];
    add_gradient(&sums->height, inverse->cos[i] * wave->amplitude.value, k, wave->frequency, i);
    add_gradient(&sums->shift_x, inverse->sin[i] * wave->pinch_x.value, k, wave->frequency, i);
    add_gradient(&sums->shift_z, inverse->sin[i] * wave->pinch_z.value, k, wave->frequency, i);
}

LANES_INLINE RestGradient scale_gradient(RestGradient sum, Lanes scale, float freq_mult)
{
    return (RestGradient){sum.x * scale, sum.z * scale, sum.time * (scale * -freq_mult)};
}

/* With the waves' gains and the pinch held still. */
LANES_INLINE WaveGradients sum_gradients(const InverseMap *inverse, const SeaFrame *frame,
                                         Lanes pinch, float freq_mult)
{
    WaveGradients sums = {0};
    FOR_EACH_IN_GROUP(i) add_gradients(&sums, inverse, frame, i);
    for (size_t i = WAVE_GROUP; UNLIKELY(i < frame->sea->wave_count); i++)
        add_gradients(&sums, inverse, frame, i);
    const Lanes shift_scale = pinch * (-TAU_F * FINE_COS_SCALE);
    return (WaveGradients){scale_gradient(sums.height, lanes_of(-TAU_F * ABS_SIN_SCALE), freq_mult),
                           scale_gradient(sums.shift_x, shift_scale, freq_mult),
                           scale_gradient(sums.shift_z, shift_scale, freq_mult)};
}

/* Adds the derivatives that come of a change in the waves' gains, or in the pinch. */
LANES_INLINE void add_changes(WaveSum *direct, const InverseMap *inverse, const SeaFrame *frame,
                              DualLanes pinch)
{
    DualLanes height = duals_constant(0.0f), shift_x = height, shift_z = height;
    for (size_t i = 0; i < frame->sea->wave_count; i++) {
        const WaveFrame *wave = &frame->waves[i];
        height = duals_add(height, duals_times(duals_of(wave->amplitude), inverse->sin[i]));
        shift_x = duals_add(shift_x, duals_times(duals_of(wave->pinch_x), inverse->cos[i]));
        shift_z = duals_add(shift_z, duals_times(duals_of(wave->pinch_z), inverse->cos[i]));
    }
    pinch = duals_scale(pinch, -ABS_SIN_SCALE);
    direct->height = duals_add(direct->height, duals_scale(height, FINE_COS_SCALE));
    direct->shift_x = duals_add(direct->shift_x, duals_mul(shift_x, pinch));
    direct->shift_z = duals_add(direct->shift_z, duals_mul(shift_z, pinch));
}

LANES_INLINE DualLanes rate_of(RestGradient gradient)
{
    return duals_from_parts(lanes_of(0.0f), lanes_of(0.0f), lanes_of(0.0f), gradient.time);
}

/* Gives `swell` its derivatives by the world point. That is tied to the rest point by
 * point = rest + shift(rest, point, time), whose Jacobian gives the motion of the rest point. */
LANES_INLINE void differentiate(WaveSum *swell, const InverseMap *inverse, const SeaFrame *frame,
                                const WaveBank *bank, DualLanes pinch)
{
    const WaveGradients by_rest = inverse->by_rest;
    /* The derivatives at a fixed rest point. The values are not used. */
    WaveSum direct = {rate_of(by_rest.height), rate_of(by_rest.shift_x), rate_of(by_rest.shift_z)};
    if (frame->gains_change || mask_any(duals_changing(pinch)))
        add_changes(&direct, inverse, frame, pinch);

    const Lanes xx = 1.0f + by_rest.shift_x.x, xz = by_rest.shift_x.z;
    const Lanes zx = by_rest.shift_z.x, zz = 1.0f + by_rest.shift_z.z;
    const Lanes inverse_det = 1.0f / lanes_max(xx * zz - xz * zx, lanes_of(MIN_JACOBIAN));
    const float cos = bank->turn_cos * bank->freq_mult;
    const float sin = bank->turn_sin * bank->freq_mult;
    const DualLanes point_x = duals_plane(lanes_of(0.0f), cos, sin, 0.0f);
    const DualLanes point_z = duals_plane(lanes_of(0.0f), -sin, cos, 0.0f);
    FOR_EACH_DERIVATIVE(p)
    {
        const Lanes x = point_x.part[p] - direct.shift_x.part[p];
        const Lanes z = point_z.part[p] - direct.shift_z.part[p];
        const Lanes rest_x = (zz * x - xz * z) * inverse_det;
        const Lanes rest_z = (xx * z - zx * x) * inverse_det;
        swell->height.part[p] =
            direct.height.part[p] + (by_rest.height.x * rest_x + by_rest.height.z * rest_z);
        swell->shift_x.part[p] = point_x.part[p] - rest_x;
        swell->shift_z.part[p] = point_z.part[p] - rest_z;
    }
}

/* Fills `swells` for `count` vectors, with as many `inverses` for scratch. Their shifts are still
 * in the open sea's axes and lengths. */
LANES_INLINE void sample_bank_inline(WaveSum *swells, InverseMap *inverses, const SeaFrame *frame,
                                     uint32_t bank, const WavePoints *points, uint32_t count)
{
    if (frame->sea->wave_count == 0) {
        memset(swells, 0, count * sizeof *swells);
        return;
    }
    const Dual pinch = frame->banks[bank].pinch;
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
    for (uint32_t v = 0; v < count; v++) {
        swells[v].height.part[DUAL_VALUE] = sum_waves(&inverses[v], frame);
        swells[v].shift_x.part[DUAL_VALUE] = inverses[v].shift_x;
        swells[v].shift_z.part[DUAL_VALUE] = inverses[v].shift_z;
    }
    /* A loop of its own, so that the divisions of the next one can overlap. */
    for (uint32_t v = 0; v < count && DUAL_PARTS > 1; v++)
        inverses[v].by_rest =
            sum_gradients(&inverses[v], frame, duals_value(points[v].shoaling) * pinch.value,
                          frame->sea->banks[bank].freq_mult);
    for (uint32_t v = 0; v < count; v++) {
        if (DUAL_PARTS > 1)
            differentiate(&swells[v], &inverses[v], frame, &frame->sea->banks[bank],
                          duals_gain(points[v].shoaling, pinch));
        swells[v].height = duals_mul(swells[v].height, points[v].shoaling);
    }
}

/* The same, as one copy for every caller whose count is not a constant. */
__attribute__((noinline)) static void sample_bank(WaveSum *swells, const SeaFrame *frame,
                                                  uint32_t bank, const WavePoints *points,
                                                  uint32_t count)
{
    InverseMap inverses[BATCH_VECTORS];
    sample_bank_inline(swells, inverses, frame, bank, points, count);
}

#endif
