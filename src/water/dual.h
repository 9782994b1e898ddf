/* Lanes that carry their own derivatives, so that each formula of the water is written once and its
 * slope and rate follow. A kernel that wants none sets DUAL_PARTS to 1 and pays for none. No value
 * depends on a derivative, so heights have the same bits either way. */
#ifndef HSIM_WATER_DUAL_H
#define HSIM_WATER_DUAL_H

#include "math/lanes_math.h"
#include "water/changing.h"

#ifndef DUAL_PARTS
#define DUAL_PARTS 4
#endif

typedef enum Part {
    VALUE,
    BY_X,
    BY_Z,
    BY_TIME
} Part;

typedef struct Dual {
    Lanes part[DUAL_PARTS];
} Dual;

#define FOR_EACH_PART(p) UNROLLED for (uint32_t p = VALUE; (p) < DUAL_PARTS; (p)++)
#define FOR_EACH_DERIVATIVE(p) UNROLLED for (uint32_t p = BY_X; (p) < DUAL_PARTS; (p)++)

/* ---- Plain lanes ---- */

/* The turns to the nearest zero of the cosine. Both cosines below are minimax fits to its sine. */
LANES_INLINE Lanes from_zero_of_cos(Lanes turns)
{
    return 0.25f - lanes_off_whole(turns);
}

/* Within 1e-6. */
LANES_INLINE Lanes fine_cos(Lanes u, Lanes u2)
{
    return u * ((6.283164f - 41.337142f * u2) + (u2 * u2) * (81.340764f - 70.99351f * u2));
}

/* Within 7e-5 once it is multiplied by ROUGH_COS_SCALE, which a caller does once for a whole sum.
 */
#define ROUGH_COS_SCALE 73.58556f
LANES_INLINE Lanes rough_cos(Lanes u, Lanes u2)
{
    return u * (6.28128f / ROUGH_COS_SCALE + u2 * (u2 - 41.095245f / ROUGH_COS_SCALE));
}

LANES_INLINE Lanes cos_turns(Lanes turns)
{
    const Lanes u = from_zero_of_cos(turns);
    return fine_cos(u, u * u);
}

LANES_INLINE Lanes sin_turns(Lanes turns)
{
    return cos_turns(turns - 0.25f);
}

LANES_INLINE bool any(Mask mask)
{
    return mask_bits(mask) != 0;
}

/* ---- Making and reading ---- */

LANES_INLINE Dual dual(Lanes value, Lanes by_x, Lanes by_z, Lanes by_time)
{
    const Lanes parts[] = {value, by_x, by_z, by_time};
    Dual result;
    FOR_EACH_PART(p)
    result.part[p] = parts[p];
    return result;
}

/* `value`, which is known to grow at these rates. */
LANES_INLINE Dual dual_plane(Lanes value, float by_x, float by_z, float by_time)
{
    return dual(value, lanes_of(by_x), lanes_of(by_z), lanes_of(by_time));
}

LANES_INLINE Dual dual_of(Changing a)
{
    return dual_plane(lanes_of(a.value), 0.0f, 0.0f, a.rate);
}

LANES_INLINE Dual dual_constant(float value)
{
    return dual_of(steady(value));
}

LANES_INLINE Lanes value_of(Dual a)
{
    return a.part[VALUE];
}

/* 0 for a derivative that is not carried. */
LANES_INLINE Lanes part_of(Dual a, Part part)
{
    return part < DUAL_PARTS ? a.part[part % DUAL_PARTS] : lanes_of(0.0f);
}

/* ---- Arithmetic ---- */

/* f(inner), given f and its slope there. */
LANES_INLINE Dual dual_chain(Dual inner, Lanes value, Lanes slope)
{
    inner.part[VALUE] = value;
    FOR_EACH_DERIVATIVE(p)
    inner.part[p] *= slope;
    return inner;
}

LANES_INLINE Dual dual_add(Dual a, Dual b)
{
    FOR_EACH_PART(p)
    a.part[p] += b.part[p];
    return a;
}

LANES_INLINE Dual dual_sub(Dual a, Dual b)
{
    FOR_EACH_PART(p)
    a.part[p] -= b.part[p];
    return a;
}

LANES_INLINE Dual dual_offset(Dual a, Lanes offset)
{
    a.part[VALUE] += offset;
    return a;
}

LANES_INLINE Dual dual_times(Dual a, Lanes scale)
{
    return dual_chain(a, value_of(a) * scale, scale);
}

LANES_INLINE Dual dual_scale(Dual a, float scale)
{
    return dual_times(a, lanes_of(scale));
}

LANES_INLINE Dual dual_linear(Dual a, float scale, float offset)
{
    return dual_offset(dual_scale(a, scale), lanes_of(offset));
}

LANES_INLINE Dual dual_mul(Dual a, Dual b)
{
    Dual product = dual_times(a, value_of(b));
    FOR_EACH_DERIVATIVE(p)
    product.part[p] += value_of(a) * b.part[p];
    return product;
}

/* dual_mul() by something that is the same everywhere. */
LANES_INLINE Dual dual_gain(Dual a, Changing gain)
{
    const Dual scaled = dual_scale(a, gain.value);
    return dual(value_of(scaled), part_of(scaled, BY_X), part_of(scaled, BY_Z),
                part_of(scaled, BY_TIME) + value_of(a) * gain.rate);
}

/* (a, b) . (along_a, along_b) */
LANES_INLINE Dual dual_dot(Dual a, Dual b, float along_a, float along_b)
{
    return dual_add(dual_scale(a, along_a), dual_scale(b, along_b));
}

LANES_INLINE Dual dual_lerp(Dual a, Dual b, Dual share)
{
    return dual_add(a, dual_mul(dual_sub(b, a), share));
}

LANES_INLINE Dual dual_reciprocal(Dual a)
{
    const Lanes inverse = 1.0f / value_of(a);
    return dual_chain(a, inverse, -(inverse * inverse));
}

/* Vec2 at 0, where the true slope has no bound. */
LANES_INLINE Dual dual_sqrt(Dual a)
{
    const Lanes root = lanes_sqrt(value_of(a));
    return dual_chain(a, root, 0.5f / lanes_max(root, lanes_of(1e-6f)));
}

LANES_INLINE Dual dual_length_squared(Dual a, Dual b)
{
    return dual_add(dual_mul(a, a), dual_mul(b, b));
}

/* ---- Choices ---- */

/* `value`, with the derivatives of `yes` or of `no`. */
LANES_INLINE Dual dual_choose(Lanes value, Mask mask, Dual yes, Dual no)
{
    yes.part[VALUE] = value;
    FOR_EACH_DERIVATIVE(p)
    yes.part[p] = lanes_select(mask, yes.part[p], no.part[p]);
    return yes;
}

LANES_INLINE Dual dual_select(Mask mask, Dual yes, Dual no)
{
    return dual_choose(lanes_select(mask, value_of(yes), value_of(no)), mask, yes, no);
}

LANES_INLINE Dual dual_min(Dual a, Dual b)
{
    return dual_choose(lanes_min(value_of(a), value_of(b)), MASK_OF(value_of(a) < value_of(b)), a,
                       b);
}

LANES_INLINE Dual dual_max(Dual a, Dual b)
{
    return dual_choose(lanes_max(value_of(a), value_of(b)), MASK_OF(value_of(a) > value_of(b)), a,
                       b);
}

LANES_INLINE Dual dual_positive(Dual a)
{
    return dual_max(a, dual_constant(0.0f));
}

LANES_INLINE Dual dual_clamp(Dual a, float low, float high)
{
    return dual_min(dual_max(a, dual_constant(low)), dual_constant(high));
}

LANES_INLINE Dual dual_abs(Dual a)
{
    return dual_choose(lanes_abs(value_of(a)), MASK_OF(value_of(a) > 0.0f), a,
                       dual_scale(a, -1.0f));
}

/* ---- Curves ---- */

/* From 0 at 0 to 1 at 1, and flat beyond. */
LANES_INLINE Dual dual_smoothstep(Dual a)
{
    const Lanes u = lanes_clamp(value_of(a), 0.0f, 1.0f);
    return dual_chain(a, u * u * (3.0f - 2.0f * u), 6.0f * u * (1.0f - u));
}

LANES_INLINE Dual dual_cos(Dual turns)
{
    return dual_chain(turns, cos_turns(value_of(turns)), -TAU_F * sin_turns(value_of(turns)));
}

LANES_INLINE Dual dual_sin(Dual turns)
{
    return dual_chain(turns, sin_turns(value_of(turns)), TAU_F * cos_turns(value_of(turns)));
}

LANES_INLINE Dual dual_decay(Dual a)
{
    const Lanes value = lanes_decay(value_of(a));
    return dual_chain(a, value, -value);
}

#endif
