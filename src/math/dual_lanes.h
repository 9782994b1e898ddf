/* Dual numbers across the lanes: forward-mode derivatives by x, z and time. A formula is written
 * once, and its slope and rate follow. A kernel pays only for the parts that it carries: DUAL_PARTS
 * is 1 for values alone, 2 for values and rates, and 4 for all. No part depends on one that may be
 * left out, so each has the same bits in every kernel that carries it. */
#ifndef HSIM_MATH_DUAL_LANES_H
#define HSIM_MATH_DUAL_LANES_H

#include "math/dual.h"
#include "math/lanes_math.h"

#ifndef DUAL_PARTS
#define DUAL_PARTS 4
#endif

typedef enum DualPart {
    DUAL_VALUE,
#if DUAL_PARTS == 2
    DUAL_DT,
    DUAL_DX,
    DUAL_DZ
#else
    DUAL_DX,
    DUAL_DZ,
    DUAL_DT
#endif
} DualPart;

typedef struct DualLanes {
    Lanes part[DUAL_PARTS];
} DualLanes;

#define FOR_EACH_PART(p) UNROLLED for (uint32_t p = DUAL_VALUE; (p) < DUAL_PARTS; (p)++)
#define FOR_EACH_DERIVATIVE(p) UNROLLED for (uint32_t p = DUAL_VALUE + 1; (p) < DUAL_PARTS; (p)++)

/* ---- Making and reading ---- */

LANES_INLINE DualLanes duals_from_parts(Lanes value, Lanes by_x, Lanes by_z, Lanes by_time)
{
    const Lanes parts[] = {
        [DUAL_VALUE] = value, [DUAL_DX] = by_x, [DUAL_DZ] = by_z, [DUAL_DT] = by_time};
    DualLanes result;
    FOR_EACH_PART(p)
    result.part[p] = parts[p];
    return result;
}

/* A value whose derivatives are the same in every lane. */
LANES_INLINE DualLanes duals_plane(Lanes value, float by_x, float by_z, float by_time)
{
    return duals_from_parts(value, lanes_of(by_x), lanes_of(by_z), lanes_of(by_time));
}

LANES_INLINE DualLanes duals_of(Dual a)
{
    return duals_plane(lanes_of(a.value), 0.0f, 0.0f, a.rate);
}

LANES_INLINE DualLanes duals_constant(float value)
{
    return duals_of(dual_constant(value));
}

LANES_INLINE Lanes duals_value(DualLanes a)
{
    return a.part[DUAL_VALUE];
}

/* 0 for a derivative that is not carried. */
LANES_INLINE Lanes duals_part(DualLanes a, DualPart part)
{
    return part < DUAL_PARTS ? a.part[part % DUAL_PARTS] : lanes_of(0.0f);
}

LANES_INLINE Mask duals_changing(DualLanes a)
{
    Mask changing = ints_of(0);
    FOR_EACH_DERIVATIVE(p)
    changing |= MASK_OF(a.part[p] != 0.0f);
    return changing;
}

/* Whether any lane has a value or a derivative that is not zero. */
LANES_INLINE bool duals_any_nonzero(DualLanes a)
{
    return mask_any(MASK_OF(duals_value(a) != 0.0f) | duals_changing(a));
}

/* ---- Arithmetic ---- */

/* f(inner), given f and its slope there. */
LANES_INLINE DualLanes duals_chain(DualLanes inner, Lanes value, Lanes slope)
{
    inner.part[DUAL_VALUE] = value;
    FOR_EACH_DERIVATIVE(p)
    inner.part[p] *= slope;
    return inner;
}

LANES_INLINE DualLanes duals_add(DualLanes a, DualLanes b)
{
    FOR_EACH_PART(p)
    a.part[p] += b.part[p];
    return a;
}

LANES_INLINE DualLanes duals_sub(DualLanes a, DualLanes b)
{
    FOR_EACH_PART(p)
    a.part[p] -= b.part[p];
    return a;
}

LANES_INLINE DualLanes duals_offset(DualLanes a, Lanes offset)
{
    a.part[DUAL_VALUE] += offset;
    return a;
}

LANES_INLINE DualLanes duals_times(DualLanes a, Lanes scale)
{
    return duals_chain(a, duals_value(a) * scale, scale);
}

LANES_INLINE DualLanes duals_scale(DualLanes a, float scale)
{
    return duals_times(a, lanes_of(scale));
}

LANES_INLINE DualLanes duals_linear(DualLanes a, float scale, float offset)
{
    return duals_offset(duals_scale(a, scale), lanes_of(offset));
}

LANES_INLINE DualLanes duals_mul(DualLanes a, DualLanes b)
{
    DualLanes product = duals_times(a, duals_value(b));
    FOR_EACH_DERIVATIVE(p)
    product.part[p] += duals_value(a) * b.part[p];
    return product;
}

/* The product with a number that changes with time alone. */
LANES_INLINE DualLanes duals_gain(DualLanes a, Dual gain)
{
    const DualLanes scaled = duals_scale(a, gain.value);
    return duals_from_parts(duals_value(scaled), duals_part(scaled, DUAL_DX),
                            duals_part(scaled, DUAL_DZ),
                            duals_part(scaled, DUAL_DT) + duals_value(a) * gain.rate);
}

/* (a, b) . (along_a, along_b) */
LANES_INLINE DualLanes duals_dot(DualLanes a, DualLanes b, float along_a, float along_b)
{
    return duals_add(duals_scale(a, along_a), duals_scale(b, along_b));
}

LANES_INLINE DualLanes duals_lerp(DualLanes a, DualLanes b, DualLanes share)
{
    return duals_add(a, duals_mul(duals_sub(b, a), share));
}

LANES_INLINE DualLanes duals_reciprocal(DualLanes a)
{
    const Lanes inverse = 1.0f / duals_value(a);
    return duals_chain(a, inverse, -(inverse * inverse));
}

LANES_INLINE DualLanes duals_div(DualLanes a, DualLanes b)
{
    const Lanes quotient = duals_value(a) / duals_value(b);
    return duals_chain(duals_sub(a, duals_times(b, quotient)), quotient, 1.0f / duals_value(b));
}

/* The derivatives stay finite at 0, where the true slope has no bound. */
LANES_INLINE DualLanes duals_sqrt(DualLanes a)
{
    const Lanes root = lanes_sqrt(duals_value(a));
    return duals_chain(a, root, 0.5f / lanes_max(root, lanes_of(1e-6f)));
}

LANES_INLINE DualLanes duals_length_squared(DualLanes a, DualLanes b)
{
    return duals_add(duals_mul(a, a), duals_mul(b, b));
}

/* ---- Choices ---- */

/* `value`, with the derivatives of `yes` or of `no`. */
LANES_INLINE DualLanes duals_choose(Lanes value, Mask mask, DualLanes yes, DualLanes no)
{
    yes.part[DUAL_VALUE] = value;
    FOR_EACH_DERIVATIVE(p)
    yes.part[p] = lanes_select(mask, yes.part[p], no.part[p]);
    return yes;
}

LANES_INLINE DualLanes duals_select(Mask mask, DualLanes yes, DualLanes no)
{
    return duals_choose(lanes_select(mask, duals_value(yes), duals_value(no)), mask, yes, no);
}

LANES_INLINE DualLanes duals_min(DualLanes a, DualLanes b)
{
    return duals_choose(lanes_min(duals_value(a), duals_value(b)),
                        MASK_OF(duals_value(a) < duals_value(b)), a, b);
}

LANES_INLINE DualLanes duals_max(DualLanes a, DualLanes b)
{
    return duals_choose(lanes_max(duals_value(a), duals_value(b)),
                        MASK_OF(duals_value(a) > duals_value(b)), a, b);
}

LANES_INLINE DualLanes duals_positive(DualLanes a)
{
    return duals_max(a, duals_constant(0.0f));
}

LANES_INLINE DualLanes duals_clamp(DualLanes a, float low, float high)
{
    const Mask inside = MASK_OF(duals_value(a) > low) & MASK_OF(duals_value(a) < high);
    a.part[DUAL_VALUE] = lanes_clamp(duals_value(a), low, high);
    FOR_EACH_DERIVATIVE(p)
    a.part[p] = lanes_where(inside, a.part[p]);
    return a;
}

LANES_INLINE DualLanes duals_abs(DualLanes a)
{
    return duals_choose(lanes_abs(duals_value(a)), MASK_OF(duals_value(a) > 0.0f), a,
                        duals_scale(a, -1.0f));
}

/* ---- Curves ---- */

/* duals_smoothstep(), for values from 0 to 1. */
LANES_INLINE DualLanes duals_ease(DualLanes a)
{
    const Lanes u = duals_value(a);
    return duals_chain(a, u * u * (3.0f - 2.0f * u), 6.0f * u * (1.0f - u));
}

/* From 0 at 0 to 1 at 1, and flat beyond. */
LANES_INLINE DualLanes duals_smoothstep(DualLanes a)
{
    a.part[DUAL_VALUE] = lanes_clamp(duals_value(a), 0.0f, 1.0f);
    return duals_ease(a);
}

LANES_INLINE DualLanes duals_sin(DualLanes turns)
{
    return duals_chain(turns, lanes_sin_turns(duals_value(turns)),
                       TAU_F * lanes_cos_turns(duals_value(turns)));
}

/* duals_sin(), for angles within a quarter turn of 0. */
LANES_INLINE DualLanes duals_sin_near_zero(DualLanes turns)
{
    const Lanes u = duals_value(turns);
    return duals_chain(turns, FINE_COS_SCALE * lanes_cos_fine(u, u * u),
                       (TAU_F * ABS_SIN_SCALE) * lanes_abs_sin(u * u));
}

#endif
