/* Seeing other bikes in the way, with one driver in each lane. It is for the one behind to keep
 * clear. */
#include "ai/batch_lanes.h"

/* It heeds a bike that it would meet within the horizon, and that is in sight. */
#define HORIZON_S 1.0f
#define SIGHT_M 24.0f
#define SIGHT_TO_THE_SIDE_M 8.0f
#define SIGHT_UP_AND_DOWN_M 3.0f

typedef struct Lookouts {
    IntLanes slot;
    Vec2Lanes place, velocity, way;
    Lanes height;
} Lookouts;

LANES_INLINE Vec2Lanes in_all_lanes(HsimVec3 v)
{
    return (Vec2Lanes){lanes_of(v.x), lanes_of(v.z)};
}

/* How far to starboard each must move to pass a bike that is `at` so far across and along its way.
 */
LANES_INLINE Lanes shift_to_pass(const Lookouts *us, const Bike *other, Vec2Lanes at)
{
    const Vec2Lanes closing = vec2_lanes_local(
        vec2_lanes_between(in_all_lanes(other->motion.velocity), us->velocity), us->way);
    const Lanes time =
        lanes_clamp(vec2_lanes_dot(at, closing) / (vec2_lanes_dot(closing, closing) + NEGLIGIBLE),
                    0.0f, HORIZON_S);
    const Vec2Lanes miss = {at.x - closing.x * time, at.z - closing.z * time};
    const Mask meets =
        MASK_OF(lanes_abs(miss.x) <= PASSING_GAP_M) &
        MASK_OF(lanes_abs(miss.z) <= 2.0f * PASSING_GAP_M) &
        MASK_OF(lanes_abs(other->pose.position.y - us->height) <= SIGHT_UP_AND_DOWN_M);
    return lanes_where(
        meets, miss.x + lanes_either(MASK_OF(miss.x > 0.0f), -PASSING_GAP_M, PASSING_GAP_M));
}

LANES_INLINE Lanes largest_shift(const BikePool *pool, const Lookouts *us)
{
    Lanes largest = lanes_of(0.0f);
    for (uint32_t i = 0; i < pool->live.count; i++) {
        const Bike *other = pool_bike(pool, i);
        const Vec2Lanes at = vec2_lanes_local(
            vec2_lanes_between(us->place, in_all_lanes(other->pose.position)), us->way);
        const Mask seen = MASK_OF(at.z >= -PASSING_GAP_M) & MASK_OF(at.z <= SIGHT_M) &
                          MASK_OF(lanes_abs(at.x) <= SIGHT_TO_THE_SIDE_M) &
                          MASK_OF(us->slot != (int32_t)pool->live.slots[i]);
        if (!mask_bits(seen))
            continue;
        const Lanes shift = shift_to_pass(us, other, at);
        largest =
            lanes_select(seen & MASK_OF(lanes_abs(shift) > lanes_abs(largest)), shift, largest);
    }
    return largest;
}

#define BIKE(member) MEMBER_OF(Bike, pool->bikes, seats.slot, member)

static void dodge(const BikePool *pool, const Crew *crew, const Vec2 *ways, float *shifts)
{
    for (uint32_t first = 0; first < crew->count; first += LANE_COUNT) {
        const Seats seats = seat_crew(crew, first);
        const Lookouts us = {
            .slot = seats.slot,
            .place = {BIKE(pose.position.x), BIKE(pose.position.z)},
            .velocity = {BIKE(motion.velocity.x), BIKE(motion.velocity.z)},
            .way = {MEMBER_OF(Vec2, ways, seats.index, x), MEMBER_OF(Vec2, ways, seats.index, z)},
            .height = BIKE(pose.position.y),
        };
        lanes_store_some(shifts + first, largest_shift(pool, &us), crew->count - first);
    }
}

const TrafficKernels KERNEL_NAME(hsim_traffic_kernels) = {dodge};
