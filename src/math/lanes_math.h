/* The functions of scalar.h, for lanes. */
#ifndef HSIM_MATH_LANES_MATH_H
#define HSIM_MATH_LANES_MATH_H

#include "math/lanes.h"

typedef struct LanesSinCos {
    Lanes sin, cos;
} LanesSinCos;

/* `v` where the mask holds, and 0 elsewhere. */
LANES_INLINE Lanes lanes_where(Mask mask, Lanes v)
{
#if LANE_COUNT == 1
    return mask ? v : 0.0f;
#else
    return lanes_from_bits(mask & lanes_bits(v));
#endif
}

LANES_INLINE Lanes lanes_either(Mask mask, float yes, float no)
{
    return lanes_select(mask, lanes_of(yes), lanes_of(no));
}

LANES_INLINE Lanes lanes_at_least(Lanes v, float low)
{
    return lanes_max(v, lanes_of(low));
}

LANES_INLINE Lanes lanes_at_most(Lanes v, float high)
{
    return lanes_min(v, lanes_of(high));
}

LANES_INLINE Lanes lanes_between(Lanes v, Lanes low, Lanes high)
{
    return lanes_min(lanes_max(v, low), high);
}

/* The size of `v` with the sign of `sign`. */
LANES_INLINE Lanes lanes_copy_sign(Lanes v, Lanes sign)
{
#if LANE_COUNT == 1
    return copysignf(v, sign);
#else
    return lanes_from_bits((lanes_bits(v) & INT32_MAX) | (lanes_bits(sign) & INT32_MIN));
#endif
}

/* `v`, negated in the lanes where `sign` is negative or -0. */
LANES_INLINE Lanes lanes_times_sign(Lanes v, Lanes sign)
{
#if defined(X86)
    return X86(xor_ps)(v, X86(and_ps)(sign, lanes_of(-0.0f)));
#else
    return lanes_from_bits(lanes_bits(v) ^ (lanes_bits(sign) & INT32_MIN));
#endif
}

LANES_INLINE Lanes lanes_hypot(Lanes a, Lanes b)
{
    return lanes_sqrt(a * a + b * b);
}

LANES_INLINE Lanes lanes_snap_to_zero(Lanes v)
{
    return lanes_where(MASK_OF(lanes_abs(v) >= NEGLIGIBLE), v);
}

LANES_INLINE Lanes lanes_wrap_angle(Lanes angle)
{
    return lanes_clamp(angle - TAU_F * lanes_round(angle * (1.0f / TAU_F)), -PI_F, PI_F);
}

LANES_INLINE LanesSinCos lanes_sin_cos(Lanes angle)
{
    const Lanes half_turns = lanes_round(angle * (1.0f / PI_F));
    const Lanes r = angle - half_turns * PI_F;
    const IntLanes sign = -(lanes_truncate(half_turns) & 1) & INT32_MIN;
    const Lanes r2 = r * r;
    return (LanesSinCos){lanes_from_bits(lanes_bits(SIN_SERIES(r, r2)) ^ sign),
                         lanes_from_bits(lanes_bits(COS_SERIES(r2)) ^ sign)};
}

/* Reduces an angle in turns to the u in [-1/4, 1/4] for which sin(u turns) is its cosine. */
LANES_INLINE Lanes lanes_reduce_turns(Lanes turns)
{
    return 0.25f - lanes_abs(lanes_off_whole(turns));
}

/* The next three are minimax polynomials that take that u and its square. Each leaves out its
 * leading coefficient, so that a caller can multiply by it once for a whole sum. */

/* The angle's cosine, within 1e-6. */
#define FINE_COS_SCALE 70.993267f
LANES_INLINE Lanes lanes_cos_fine(Lanes u, Lanes u2)
{
    return (u * (0.24458023f - u2)) * ((u2 - 0.90117284f) * u2 + 0.36185943f);
}

/* The same within 7e-5. */
#define ROUGH_COS_SCALE 73.58556f
LANES_INLINE Lanes lanes_cos_rough(Lanes u, Lanes u2)
{
    return u * (6.28128f / ROUGH_COS_SCALE + u2 * (u2 - 41.095245f / ROUGH_COS_SCALE));
}

/* The size of the angle's sine, within 8e-6. */
#define ABS_SIN_SCALE 78.215876f
LANES_INLINE Lanes lanes_abs_sin(Lanes u2)
{
    return (0.062499467f - u2) * ((u2 - 0.76419359f) * u2 + 0.20456242f);
}

LANES_INLINE Lanes lanes_cos_turns(Lanes turns)
{
    const Lanes u = lanes_reduce_turns(turns);
    return FINE_COS_SCALE * lanes_cos_fine(u, u * u);
}

LANES_INLINE Lanes lanes_sin_turns(Lanes turns)
{
    return lanes_cos_turns(turns - 0.25f);
}

LANES_INLINE Lanes lanes_atan(Lanes v)
{
    const Mask steep = MASK_OF(lanes_abs(v) > 1.0f);
    const Lanes x = mask_bits(steep) ? lanes_select(steep, 1.0f / v, v) : v;
    const Lanes x2 = x * x;
    const Lanes angle = ATAN_SERIES(x, x2, x2 * x2);
    const Lanes upright = lanes_either(MASK_OF(v < 0.0f), -0.5f * PI_F, 0.5f * PI_F);
    return lanes_select(steep, upright - angle, angle);
}

/* 0 at the origin. */
LANES_INLINE Lanes lanes_atan2(Lanes y, Lanes x)
{
    const Lanes size = lanes_atan(lanes_abs(y) / lanes_at_least(lanes_abs(x), NEGLIGIBLE));
    return lanes_copy_sign(lanes_select(MASK_OF(x < 0.0f), PI_F - size, size), y);
}

/* e^-x for x >= 0. */
LANES_INLINE Lanes lanes_decay(Lanes x)
{
    const Lanes power = lanes_at_least(x * (float)(-1.0 / LN_2), LEAST_DECAY_POWER);
    const Lanes whole = lanes_round(power);
    const Lanes f = power - whole;
    return lanes_times_power_of_two(EXP2_SERIES(f, f * f), whole);
}

#endif
