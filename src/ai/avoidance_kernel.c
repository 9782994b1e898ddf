/* Collision avoidance between bikes, with one driver in each lane. The bike that is behind does the
 * avoiding. */
#include "ai/batch_lanes.h"
#include "bike/filter_lanes.h"

/* A driver avoids a bike that is within these ranges and that it would meet within the horizon. */
#define HORIZON_S 1.0f
#define RANGE_AHEAD_M 24.0f
#define RANGE_SIDEWAYS_M 8.0f
#define RANGE_VERTICAL_M 3.0f

typedef struct AvoidanceLanes {
    FilterLanes filter;
    Vec2Lanes position, velocity, direction;
    Lanes height;
} AvoidanceLanes;

/* How far to starboard each bike must move to pass `other`. `at` is where `other` is from it,
 * across and along the route. */
LANES_INLINE Lanes shift_to_pass(const AvoidanceLanes *own, const Bike *other, Vec2Lanes at)
{
    const Vec2Lanes closing = vec2_lanes_local(
        vec2_lanes_between(vec2_lanes_of(other->motion.velocity), own->velocity), own->direction);
    const Lanes time =
        lanes_clamp(vec2_lanes_dot(at, closing) / (vec2_lanes_dot(closing, closing) + NEGLIGIBLE),
                    0.0f, HORIZON_S);
    const Vec2Lanes miss = {at.x - closing.x * time, at.z - closing.z * time};
    const Mask meets = MASK_OF(lanes_abs(miss.x) <= PASSING_GAP_M) &
                       MASK_OF(lanes_abs(miss.z) <= 2.0f * PASSING_GAP_M) &
                       MASK_OF(lanes_abs(other->pose.position.y - own->height) <= RANGE_VERTICAL_M);
    return lanes_where(
        meets, miss.x + lanes_either(MASK_OF(miss.x > 0.0f), -PASSING_GAP_M, PASSING_GAP_M));
}

LANES_INLINE Lanes largest_shift(const BikePool *pool, const AvoidanceLanes *own)
{
    Lanes largest = lanes_of(0.0f);
    for (uint32_t i = 0; i < pool->live.count; i++) {
        const Bike *other = pool_bike(pool, i);
        const Vec2Lanes at = vec2_lanes_local(
            vec2_lanes_between(own->position, vec2_lanes_of(other->pose.position)), own->direction);
        /* Leaving out the bike itself lets most of the others be skipped. */
        const Mask seen = MASK_OF(at.z >= -PASSING_GAP_M) & MASK_OF(at.z <= RANGE_AHEAD_M) &
                          MASK_OF(lanes_abs(at.x) <= RANGE_SIDEWAYS_M) &
                          MASK_OF(own->filter.slot != (int32_t)pool->live.slots[i]);
        if (!mask_bits(seen))
            continue;
        const Lanes shift =
            lanes_where(noticing(own->filter, other), shift_to_pass(own, other, at));
        largest =
            lanes_select(seen & MASK_OF(lanes_abs(shift) > lanes_abs(largest)), shift, largest);
    }
    return largest;
}

#define BIKE(member) MEMBER_OF(Bike, pool->bikes, indices.slot, member)

static void avoid(const BikePool *pool, const DriverBatch *batch, const Vec2 *directions,
                  float *shifts)
{
    for (uint32_t first = 0; first < batch->count; first += LANE_COUNT) {
        const DriverLaneIndices indices = driver_lane_indices(batch, first);
        const AvoidanceLanes own = {
            .filter = load_filters(pool, indices.slot),
            .position = {BIKE(pose.position.x), BIKE(pose.position.z)},
            .velocity = {BIKE(motion.velocity.x), BIKE(motion.velocity.z)},
            .direction = {MEMBER_OF(Vec2, directions, indices.index, x),
                          MEMBER_OF(Vec2, directions, indices.index, z)},
            .height = BIKE(pose.position.y),
        };
        lanes_store_some(shifts + first, largest_shift(pool, &own), batch->count - first);
    }
}

const AvoidanceKernels KERNEL_NAME(hsim_avoidance_kernels) = {avoid};
