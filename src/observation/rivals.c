/* Finds each bike's nearest rivals by a sweep along one axis. */
#include "observation/groups.h"

void hsim_sort_bikes(SortedBikes *sorted, const BikePool *pool)
{
    Box box = EMPTY_BOX;
    for (uint32_t i = 0; i < pool->live.count; i++) {
        const HsimVec3 position = pool_bike(pool, i)->pose.position;
        box = box_join(box, (Box){position, position});
    }
    const bool along_x = box.max.x - box.min.x > box.max.z - box.min.z;
    float along[HSIM_MAX_BIKES];
    sorted->count = pool->live.count;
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

typedef struct Neighbour {
    const Bike *bike;
    float distance_squared;
} Neighbour;

/* Looks one way along the axis, for bikes that are nearer than those in `nearest`. */
static void find_nearest(Neighbour nearest[HSIM_OBSERVED_RIVALS], const Viewpoint *view,
                         const SortedBikes *sorted, int32_t direction)
{
    const uint32_t place = sorted->place_of_slot[slot_of(view->bike->id)];
    const Neighbour *farthest = &nearest[HSIM_OBSERVED_RIVALS - 1];
    for (uint32_t other = place + (uint32_t)direction; other < sorted->count;
         other += (uint32_t)direction) {
        const float apart = sorted->along[other] - sorted->along[place];
        if (apart * apart >= farthest->distance_squared)
            return;
        const Bike *rival = &view->context->pool->bikes[sorted->slots[other]];
        const HsimVec3 offset = vec_sub(rival->pose.position, view->bike->pose.position);
        const Neighbour found = {rival, vec_dot(offset, offset)};
        if (found.distance_squared >= farthest->distance_squared ||
            !bikes_notice(view->bike, rival))
            continue;
        size_t at = HSIM_OBSERVED_RIVALS - 1;
        for (; at > 0 && nearest[at - 1].distance_squared > found.distance_squared; at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = found;
    }
}

void hsim_observe_rivals(const Viewpoint *view, const SortedBikes *sorted, HsimObservation *seen)
{
    memset(seen->rivals, 0, sizeof seen->rivals);
    if (sorted->count == 0)
        return;
    Neighbour nearest[HSIM_OBSERVED_RIVALS];
    for (size_t i = 0; i < COUNT_OF(nearest); i++)
        nearest[i] = (Neighbour){NULL, FLT_MAX};
    find_nearest(nearest, view, sorted, -1);
    find_nearest(nearest, view, sorted, 1);
    for (size_t i = 0; i < COUNT_OF(nearest) && nearest[i].bike; i++) {
        const Bike *rival = nearest[i].bike;
        seen->rivals[i] = (HsimObservedRival){
            1.0f, view_point(view, rival->pose.position),
            view_vector(view, vec_sub(rival->motion.velocity, view->bike->motion.velocity))};
    }
}
