/* The order of a tick. Each stage runs over every bike before the next begins, so that no slot has
 * an edge and the water kernels see full vectors. */
#include "base/float_mode.h"
#include "world/world.h"

static void advance_clock(HsimWorld *world)
{
    WorldFields *fields = world->state.world;
    world->events.tick = ++fields->tick;
    hsim_water_age(world->water, &fields->weather, world->state.splashes);
    hsim_world_refresh_sea(world);
}

static void feel_wakes(HsimWorld *world)
{
    if (!world_has_option(world, OPTION_WAKES))
        return;
    /* Laid first, so that a follower feels this tick's wake. */
    hsim_bikes_lay_wakes(&world->pool, &world->probes, world->water, world->state.trails);
    if (hsim_water_update_wakes(world->water, &world->probes.water))
        hsim_probes_add_wakes(&world->probes, &world->surface);
}

static void ride(HsimWorld *world)
{
    const RideScene scene = {
        .queries = world->probes.queries,
        .course = &world->def.track->course,
        .surface = &world->surface,
        .splashes = world_has_option(world, OPTION_WAKES) ? world->state.splashes : NULL,
    };
    if (hsim_bikes_ride(&world->pool, &scene))
        hsim_world_refresh_sea(world); /* A new ring may have taken an old one's slot. */
}

static void apply_rules(HsimWorld *world)
{
    const uint64_t tick = world->state.world->tick;
    SlotList rescued;
    const uint32_t new_lap = hsim_rules_update(&world->race, tick, &rescued);
    for (uint32_t i = 0; i < rescued.count; i++)
        hsim_ai_reset(&world->race, world->state.drivers, rescued.slots[i]);
    hsim_ai_plan(&world->race, world->state.drivers, tick);
    if (new_lap && !world_has_option(world, OPTION_HOLD_SEA_STATE)) {
        hsim_weather_begin_lap(&world->state.world->weather, world->def.track->sea, new_lap,
                               world->def.tick_rate);
        hsim_world_refresh_sea(world);
    }
}

static void run_tick(HsimWorld *world)
{
    const BikePool *pool = &world->pool;
    /* Long before they are sampled, so that the processor finds their places during other work. */
    hsim_bikes_place_probes(pool, &world->probes, &world->surface);
    /* Before the clock, so the AI sees what a host sees. */
    hsim_ai_drive(&world->race, world->state.drivers);
    advance_clock(world);
    hsim_platforms_advance(&world->platforms);
    hsim_probes_sample_waves(&world->probes, &world->surface);
    feel_wakes(world);
    hsim_probes_read(&world->probes, &world->surface);
    ride(world);
    hsim_bikes_move(pool, world->solver, &world->surface,
                    world_has_option(world, OPTION_BIKE_CONTACTS));
    apply_rules(world); /* After contacts: a bike that was knocked back has not crossed. */
}

HsimStatus hsim_world_step(HsimWorld *world, uint32_t ticks)
{
    if (!world)
        return HSIM_ERROR_BAD_ARGUMENT;
    if (ticks > HSIM_MAX_TICK - world->state.world->tick)
        return HSIM_ERROR_LIMIT;
    const FloatMode host = float_mode_enter();
    hsim_event_log_clear(&world->events);
    for (uint32_t i = 0; i < ticks; i++) {
        run_tick(world);
        if (world->observer.tick)
            world->observer.tick(world->observer.context);
    }
    float_mode_leave(host);
    return HSIM_OK;
}
