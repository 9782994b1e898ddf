/* Finds each bike's nearest rivals, with one observer in each lane. */
#include "bike/filter_lanes.h"
#include "observation/groups.h"

#define NO_RIVAL (-1)

/* From the nearest to the farthest. */
typedef struct NearestLanes {
    Lanes squared[HSIM_OBSERVED_RIVALS];
    IntLanes slot[HSIM_OBSERVED_RIVALS];
} NearestLanes;

/* A step of an insertion sort. Of two that are equally near, the earlier one stays in front. */
LANES_INLINE void insert(NearestLanes *nearest, Lanes squared, int32_t slot)
{
    UNROLLED
    for (uint32_t i = HSIM_OBSERVED_RIVALS; i-- > 0;) {
        const Mask nearer = MASK_OF(squared < nearest->squared[i]);
        if (i + 1 < HSIM_OBSERVED_RIVALS) {
            nearest->squared[i + 1] =
                lanes_select(nearer, nearest->squared[i], nearest->squared[i + 1]);
            nearest->slot[i + 1] = ints_select(nearer, nearest->slot[i], nearest->slot[i + 1]);
        }
        nearest->squared[i] = lanes_min(squared, nearest->squared[i]);
        nearest->slot[i] = ints_select(nearer, ints_of(slot), nearest->slot[i]);
    }
}

LANES_INLINE NearestLanes find_nearest(const BikePool *pool, IntLanes slots)
{
    const FilterLanes own = load_filters(pool, slots);
    const Lanes own_x = MEMBER_OF(Bike, pool->bikes, slots, pose.position.x);
    const Lanes own_y = MEMBER_OF(Bike, pool->bikes, slots, pose.position.y);
    const Lanes own_z = MEMBER_OF(Bike, pool->bikes, slots, pose.position.z);
    NearestLanes nearest;
    UNROLLED
    for (uint32_t i = 0; i < HSIM_OBSERVED_RIVALS; i++) {
        nearest.squared[i] = lanes_of(FLT_MAX);
        nearest.slot[i] = ints_of(NO_RIVAL);
    }
    for (uint32_t i = 0; i < pool->live.count; i++) {
        const Bike *other = pool_bike(pool, i);
        const HsimVec3 at = other->pose.position;
        const Lanes x = at.x - own_x, y = at.y - own_y, z = at.z - own_z;
        const Lanes squared = x * x + y * y + z * z;
        if (mask_any(MASK_OF(squared < nearest.squared[HSIM_OBSERVED_RIVALS - 1])))
            insert(&nearest, lanes_select(noticing(own, other), squared, lanes_of(FLT_MAX)),
                   pool->live.slots[i]);
    }
    return nearest;
}

static HsimObservedRival describe_rival(const Viewpoint *view, const Bike *rival)
{
    return (HsimObservedRival){
        1.0f, view_point(view, rival->pose.position),
        view_vector(view, vec_sub(rival->motion.velocity, view->bike->motion.velocity))};
}

static void observe_rivals(const Viewpoint *views, const HsimBikeId *bikes, uint32_t count,
                           HsimObservation *seen)
{
    const BikePool *pool = views->context->pool;
    for (uint32_t first = 0; first < count; first += LANE_COUNT) {
        const IntLanes slots = ints_gather(bikes, row_indices(first, count)) & SLOT_MASK;
        const NearestLanes nearest = find_nearest(pool, slots);
        int32_t rivals[HSIM_OBSERVED_RIVALS][LANE_COUNT];
        memcpy(rivals, nearest.slot, sizeof rivals);
        for (uint32_t at = first; at < min_size(count, first + LANE_COUNT); at++) {
            for (uint32_t i = 0; i < HSIM_OBSERVED_RIVALS; i++) {
                const int32_t rival = rivals[i][at - first];
                if (rival != NO_RIVAL)
                    seen[at].rivals[i] = describe_rival(&views[at], &pool->bikes[rival]);
            }
        }
    }
}

const RivalKernels KERNEL_NAME(hsim_rival_kernels) = {observe_rivals};
