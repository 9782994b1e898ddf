/* The kernel of a wake's shape, given each point's foot: the nearest place on the trail. */
#ifndef HSIM_WATER_WAKE_PROFILE_H
#define HSIM_WATER_WAKE_PROFILE_H

#include "water/kernels.h"
#include "water/sample_shore.h"

#define FEET_CAPACITY 128
#define FEET_ROOM (FEET_CAPACITY + LANE_COUNT)

/* Feet on any trails, queued so that the profile runs on full vectors. */
typedef struct Feet {
    size_t count;
    size_t point[FEET_ROOM];
    float x[FEET_ROOM], z[FEET_ROOM]; /* Of the point. */
    int32_t segment[FEET_ROOM];       /* Its older end, in floats from the same array of trail 0. */
    float share[FEET_ROOM];           /* Of the way to its newer end. */
    float distance_squared[FEET_ROOM];
    float head_arc[FEET_ROOM], tail_arc[FEET_ROOM];
} Feet;

#define TRAIL_FLOATS ((int32_t)(sizeof(Trail) / sizeof(float)))

/* One of a Trail's arrays at both ends of each segment. */
#define ENDS_OF(wakes, member, segment)                                                            \
    lanes_gather_pairs((const float *)(wakes)->trails + offsetof(Trail, member) / sizeof(float),   \
                       segment)

/* So close to a segment's end that rounding alone could have pinned the foot there. */
#define PINNED_SHARE 0.005f

typedef struct Foot {
    Dual share, distance;
} Foot;

/* Adds how the foot slides, and how its distance grows, as the point moves. */
LANES_INLINE Foot foot_in_motion(const Wakes *wakes, const Feet *feet, size_t at)
{
    const IntLanes segment = ints_load(feet->segment + at);
    const Lanes share = lanes_load(feet->share + at);
    const Lanes distance = lanes_sqrt(lanes_load(feet->distance_squared + at));
    const LanePairs x = ENDS_OF(wakes, x, segment);
    const LanePairs z = ENDS_OF(wakes, z, segment);
    const Lanes run_x = x.second - x.first;
    const Lanes run_z = z.second - z.first;
    const Lanes away_x = (lanes_load(feet->x + at) - x.first) - run_x * share;
    const Lanes away_z = (lanes_load(feet->z + at) - z.first) - run_z * share;

    const Lanes zero = lanes_of(0.0f);
    const Lanes per_run = 1.0f / lanes_max(run_x * run_x + run_z * run_z, lanes_of(NEGLIGIBLE));
    const Lanes overshoot = lanes_abs(away_x * run_x + away_z * run_z) * per_run;
    const Lanes slide = lanes_select(MASK_OF(overshoot < PINNED_SHARE), per_run, zero);
    const Lanes per_distance = 1.0f / lanes_max(distance, lanes_of(1e-4f));
    return (Foot){dual(share, run_x * slide, run_z * slide, zero),
                  dual(distance, away_x * per_distance, away_z * per_distance, zero)};
}

/* Along the path: it ramps up behind the hull, ripples, and dies with distance and age. */
LANES_INLINE Dual wake_size(Dual behind, Dual age_s, float scallop_phase)
{
    const Dual ramp = dual_linear(dual_decay(dual_scale(behind, WAKE_RAMP_PER_M)),
                                  -WAKE_AMPLITUDE_M, WAKE_AMPLITUDE_M);
    const Dual left =
        dual_decay(dual_dot(behind, age_s, WAKE_DECAY_PER_M, 1.0f / WAKE_AGE_CONSTANT_S));
    const Dual ripple =
        dual_sin(dual_linear(behind, WAKE_SCALLOP_RAD_PER_M / TAU_F, -scallop_phase));
    return dual_mul(dual_mul(ramp, left), dual_linear(ripple, WAKE_SCALLOP_DEPTH, 1.0f));
}

/* Across the path: -1 in the trough, 1 on the ridges, and 0 beyond their outer edges. */
LANES_INLINE Dual wake_section(Dual behind, Dual distance)
{
    const Dual width = dual_linear(behind, WAKE_SPREAD, WAKE_HALF_WIDTH_M);
    const Dual widths = dual_min(dual_mul(distance, dual_reciprocal(width)), dual_constant(1.0f));
    const Dual edge = dual_linear(dual_sub(distance, width), -1.0f / WAKE_EDGE_M, 1.0f);
    return dual_mul(dual_cos(dual_linear(widths, 0.5f, -0.5f)), dual_clamp(edge, 0.0f, 1.0f));
}

LANES_INLINE Dual wake_height(const SeaFrame *frame, const Wakes *wakes, const Feet *feet,
                              size_t at)
{
    const Foot foot = foot_in_motion(wakes, feet, at);
    const IntLanes segment = ints_load(feet->segment + at);
    const Dual arc = between_pairs(ENDS_OF(wakes, arc, segment), foot.share);
    const Dual age = between_pairs(ENDS_OF(wakes, age, segment), foot.share);
    const Dual strength = between_pairs(ENDS_OF(wakes, strength, segment), foot.share);

    const Dual behind =
        dual_positive(dual_offset(dual_scale(arc, -1.0f), lanes_load(feet->head_arc + at)));
    const Dual past_tail = dual_offset(arc, -lanes_load(feet->tail_arc + at));
    const Dual tail = dual_smoothstep(dual_scale(past_tail, 1.0f / WAKE_TAIL_FADE_M));
    const Dual felt = dual_select(MASK_OF(value_of(strength) > WAKE_MIN_STRENGTH),
                                  dual_mul(strength, tail), dual_constant(0.0f));
    return dual_mul(dual_mul(felt, wake_section(behind, foot.distance)),
                    wake_size(behind, age, frame->scallop_phase));
}

/* Adds each foot's wake to its point, in the order of the queue, and empties the queue. */
static void flush_feet(Feet *feet, const SeaFrame *frame, const Wakes *wakes,
                       const WaterPoints *points)
{
    const size_t count = feet->count;
    lanes_store(feet->x + count, lanes_of(0.0f));
    lanes_store(feet->z + count, lanes_of(0.0f));
    ints_store(feet->segment + count, ints_of(0));
    lanes_store(feet->share + count, lanes_of(0.0f));
    lanes_store(feet->distance_squared + count, lanes_of(0.0f));
    lanes_store(feet->head_arc + count, lanes_of(0.0f));
    lanes_store(feet->tail_arc + count, lanes_of(0.0f));

    enum {
        OUTPUTS = DUAL_PARTS < BY_TIME ? DUAL_PARTS : BY_TIME
    };
    float *const outputs[] = {points->height, points->slope_x, points->slope_z};
    float added[OUTPUTS][FEET_ROOM];
    for (size_t at = 0; at < count; at += LANE_COUNT) {
        const Dual height = wake_height(frame, wakes, feet, at);
        UNROLLED
        for (uint32_t p = 0; p < OUTPUTS; p++)
            lanes_store(added[p] + at, height.part[p]);
    }
    for (size_t i = 0; i < count; i++) {
        UNROLLED
        for (uint32_t p = 0; p < OUTPUTS; p++)
            outputs[p][feet->point[i]] += added[p][i];
    }
    feet->count = 0;
}

#endif
