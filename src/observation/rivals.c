/* Finds each bike's nearest rivals by a sweep along one axis. */
#include "observation/groups.h"

/* A sort takes about as long as one search of the whole field for each so many bikes. */
#define BIKES_PER_FULL_SEARCH 16
/* In a field no larger than this, a search would look at most of the bikes anyway. */
#define SMALL_FIELD_BIKES 8

/* Puts every bike at one point of the axis, so that a search looks at them all. */
static void list_unsorted(SortedBikes *sorted, const BikePool *pool)
{
    for (uint32_t i = 0; i < sorted->count; i++) {
        sorted->along[i] = 0.0f;
        sorted->slots[i] = pool->live.slots[i];
        sorted->place_of_slot[pool->live.slots[i]] = (uint8_t)i;
    }
}

void hsim_sort_bikes(SortedBikes *sorted, const BikePool *pool, uint32_t searches)
{
    sorted->count = pool->live.count;
    if (sorted->count <= SMALL_FIELD_BIKES || searches < sorted->count / BIKES_PER_FULL_SEARCH) {
        list_unsorted(sorted, pool);
        return;
    }
    Box box = EMPTY_BOX;
    for (uint32_t i = 0; i < pool->live.count; i++) {
        const HsimVec3 position = pool_bike(pool, i)->pose.position;
        box = box_join(box, (Box){position, position});
    }
    const bool along_x = box.max.x - box.min.x > box.max.z - box.min.z;
    float along[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < sorted->count; i++) {
        const HsimVec3 position = pool_bike(pool, i)->pose.position;
        along[i] = along_x ? position.x : position.z;
    }
    /* A bike's place is the number of bikes before it. Counting them takes no branch, so it is
     * quicker than a sort for any field that a world can hold. */
    for (uint32_t i = 0; i < sorted->count; i++) {
        uint32_t place = 0;
        for (uint32_t other = 0; other < sorted->count; other++)
            place += (along[other] < along[i]) | ((along[other] == along[i]) & (other < i));
        sorted->along[place] = along[i];
        sorted->slots[place] = pool->live.slots[i];
        sorted->place_of_slot[pool->live.slots[i]] = (uint8_t)place;
    }
}

/* A bike's squared distance above its slot. Such floats are in the same order as their bits, so
 * these are kept in order by taking least and greatest, with no branch to mispredict. */
typedef uint64_t NeighbourKey;
#define NO_NEIGHBOUR UINT64_MAX

static NeighbourKey neighbour_key(float distance_squared, uint32_t slot)
{
    return (uint64_t)float_bits(distance_squared) << SLOT_BITS | slot;
}

/* Looks one way along the axis, for bikes that are nearer than those in `nearest`. */
static inline void find_nearest(NeighbourKey nearest[HSIM_OBSERVED_RIVALS], const Viewpoint *view,
                                const SortedBikes *sorted, int32_t direction)
{
    const uint32_t place = sorted->place_of_slot[slot_of(view->bike->id)];
    for (uint32_t other = place + (uint32_t)direction; other < sorted->count;
         other += (uint32_t)direction) {
        const float apart = sorted->along[other] - sorted->along[place];
        if (neighbour_key(apart * apart, 0) > nearest[HSIM_OBSERVED_RIVALS - 1])
            return;
        const Bike *rival = &view->context->pool->bikes[sorted->slots[other]];
        if (!bikes_notice(view->bike, rival))
            continue;
        const HsimVec3 offset = vec_sub(rival->pose.position, view->bike->pose.position);
        NeighbourKey key = neighbour_key(vec_dot(offset, offset), sorted->slots[other]);
#pragma GCC unroll 4
        for (size_t i = 0; i < HSIM_OBSERVED_RIVALS; i++) {
            const NeighbourKey kept = nearest[i];
            nearest[i] = key < kept ? key : kept;
            key = key < kept ? kept : key;
        }
    }
}

void hsim_observe_rivals(const Viewpoint *view, const SortedBikes *sorted, HsimObservation *seen)
{
    NeighbourKey nearest[HSIM_OBSERVED_RIVALS];
    for (size_t i = 0; i < COUNT_OF(nearest); i++)
        nearest[i] = NO_NEIGHBOUR;
    if (sorted->count > 0) {
        find_nearest(nearest, view, sorted, -1);
        find_nearest(nearest, view, sorted, 1);
    }
    for (size_t i = 0; i < COUNT_OF(nearest); i++) {
        if (nearest[i] == NO_NEIGHBOUR) {
            seen->rivals[i] = (HsimObservedRival){0};
            continue;
        }
        const Bike *rival = &view->context->pool->bikes[nearest[i] % HSIM_MAX_BIKES];
        seen->rivals[i] = (HsimObservedRival){
            1.0f, view_point(view, rival->pose.position),
            view_vector(view, vec_sub(rival->motion.velocity, view->bike->motion.velocity))};
    }
}
