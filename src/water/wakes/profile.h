/* The kernel of a wake's shape, given each point's foot: the nearest place on the trail. */
#ifndef HSIM_WATER_WAKES_PROFILE_H
#define HSIM_WATER_WAKES_PROFILE_H

#include "water/kernels.h"
#include "water/shore/shoaling.h"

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
    DualLanes share, distance;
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
    return (Foot){duals_from_parts(share, run_x * slide, run_z * slide, zero),
                  duals_from_parts(distance, away_x * per_distance, away_z * per_distance, zero)};
}

/* Along the path: it ramps up behind the hull, ripples, and dies with distance and age. */
LANES_INLINE DualLanes wake_size(DualLanes behind, DualLanes age_s, float scallop_phase)
{
    const DualLanes ramp = duals_linear(duals_decay(duals_scale(behind, WAKE_RAMP_PER_M)),
                                        -WAKE_AMPLITUDE_M, WAKE_AMPLITUDE_M);
    const DualLanes left =
        duals_decay(duals_dot(behind, age_s, WAKE_DECAY_PER_M, 1.0f / WAKE_AGE_CONSTANT_S));
    const DualLanes ripple =
        duals_sin(duals_linear(behind, WAKE_SCALLOP_RAD_PER_M / TAU_F, -scallop_phase));
    return duals_mul(duals_mul(ramp, left), duals_linear(ripple, WAKE_SCALLOP_DEPTH, 1.0f));
}

/* Across the path: -1 in the trough, 1 on the ridges, and 0 beyond their outer edges. */
LANES_INLINE DualLanes wake_section(DualLanes behind, DualLanes distance)
{
    const DualLanes width = duals_linear(behind, WAKE_SPREAD, WAKE_HALF_WIDTH_M);
    const DualLanes widths =
        duals_min(duals_mul(distance, duals_reciprocal(width)), duals_constant(1.0f));
    const DualLanes edge = duals_linear(duals_sub(distance, width), -1.0f / WAKE_EDGE_M, 1.0f);
    return duals_mul(duals_cos(duals_linear(widths, 0.5f, -0.5f)), duals_clamp(edge, 0.0f, 1.0f));
}

LANES_INLINE DualLanes wake_height(const SeaFrame *frame, const Wakes *wakes, const Feet *feet,
                                   size_t at)
{
    const Foot foot = foot_in_motion(wakes, feet, at);
    const IntLanes segment = ints_load(feet->segment + at);
    const DualLanes arc = between_pairs(ENDS_OF(wakes, arc, segment), foot.share);
    const DualLanes age = between_pairs(ENDS_OF(wakes, age, segment), foot.share);
    const DualLanes strength = between_pairs(ENDS_OF(wakes, strength, segment), foot.share);

    const DualLanes behind =
        duals_positive(duals_offset(duals_scale(arc, -1.0f), lanes_load(feet->head_arc + at)));
    const DualLanes past_tail = duals_offset(arc, -lanes_load(feet->tail_arc + at));
    const DualLanes tail = duals_smoothstep(duals_scale(past_tail, 1.0f / WAKE_TAIL_FADE_M));
    const DualLanes felt = duals_select(MASK_OF(duals_value(strength) > WAKE_MIN_STRENGTH),
                                        duals_mul(strength, tail), duals_constant(0.0f));
    return duals_mul(duals_mul(felt, wake_section(behind, foot.distance)),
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
        OUTPUTS = DUAL_PARTS < DUAL_DT ? DUAL_PARTS : DUAL_DT
    };
    float *const outputs[] = {points->height, points->slope_x, points->slope_z};
    float added[OUTPUTS][FEET_ROOM];
    for (size_t at = 0; at < count; at += LANE_COUNT) {
        const DualLanes height = wake_height(frame, wakes, feet, at);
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
