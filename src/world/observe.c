/* The public calls that observe. */
#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "observation/observation.h"
#include "world/world.h"

static void observe(const HsimWorld *world, const HsimBikeId *bikes, uint32_t count,
                    uint32_t groups, float *rows)
{
    const FloatMode host = float_mode_enter();
    const ObservedScene scene = {&world->race, hsim_weather_now(&world->state.world->weather),
                                 world_has_option(world, OPTION_WAKES | OPTION_BIKE_CONTACTS)};
    hsim_observation_fill(&scene, bikes, count, groups, rows);
    float_mode_leave(host);
}

HsimStatus hsim_world_observe(const HsimWorld *world, HsimObservation *observations, uint32_t count,
                              HsimError *error)
{
    const HsimStatus status =
        hsim_world_check_list(world, observations, count, "observations", error);
    if (status != HSIM_OK)
        return status;
    HsimBikeId bikes[HSIM_MAX_BIKES];
    hsim_world_bikes(world, bikes, count);
    observe(world, bikes, count, HSIM_OBSERVE_ALL, (float *)observations);
    return HSIM_OK;
}

HsimStatus hsim_bikes_observe(const HsimWorld *world, const HsimBikeId *bikes, uint32_t count,
                              uint32_t groups, float *rows, HsimError *error)
{
    if (!world || (count > 0 && (!bikes || !rows)))
        return fail_on_null(error, !world ? "world" : !bikes ? "bikes" : "rows");
    if (groups == 0 || groups > HSIM_OBSERVE_ALL)
        return hsim_check_range(error, "groups", groups, 1, HSIM_OBSERVE_ALL);
    HsimStatus status = HSIM_OK;
    for (uint32_t i = 0; i < count; i++)
        if (!hsim_world_find_bike(world, bikes[i], &status))
            return hsim_fail(error, status,
                             "bikes[%" PRIu32 "]: wanted a bike in this world, found %" PRIu32, i,
                             bikes[i]);
    observe(world, bikes, count, groups, rows);
    return HSIM_OK;
}
