/* Packing a world's bike, and correcting one. */
#include "base/error.h"
#include "world/world.h"

HsimStatus hsim_bike_pack(const HsimWorld *world, HsimBikeId bike, HsimPackedBike *packed)
{
    HsimStatus status = HSIM_ERROR_BAD_ARGUMENT;
    return packed && hsim_world_find_bike(world, bike, &status) ? HSIM_ERROR_UNSUPPORTED : status;
}

HsimStatus hsim_world_correct(HsimWorld *world, uint32_t slot, const HsimPackedBike *packed,
                              HsimError *error)
{
    (void)world, (void)slot, (void)packed;
    return hsim_fail(error, HSIM_ERROR_UNSUPPORTED, "packed: this build cannot decode one");
}
