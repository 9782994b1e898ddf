/* A world's life: making it, deriving its scratch and freeing it. */
#include "world/world.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"

/* In the order in which a replay stores them. */
static const Field DEF[] = {
    FIELD(HsimWorldDef, tick_rate, HSIM_MIN_TICK_RATE, HSIM_MAX_TICK_RATE,
          .initial = HSIM_DEFAULT_TICK_RATE),
    FIELD(HsimWorldDef, max_bikes, 1, HSIM_MAX_BIKES, .initial = 8),
    FIELD(HsimWorldDef, seed, 0, UINT64_MAX),
    FIELD(HsimWorldDef, start_tick, 0, HSIM_MAX_TICK),
    FIELD(HsimWorldDef, wakes, 0, 1, .initial = true),
    FIELD(HsimWorldDef, bike_contacts, 0, 1, .initial = true),
    FIELD(HsimWorldDef, hold_sea_state, 0, 1, .since = 2),
    FIELD(HsimWorldDef, max_events, 0, HSIM_MAX_EVENTS, .initial = 1024, .since = NEVER_STORED),
    FIELD(HsimWorldDef, simd, 0, HSIM_SIMD_COUNT - 1, .since = NEVER_STORED),
    FIELD_INITIALISED(HsimWorldDef),
    FIELD_OPAQUE(HsimWorldDef, track),
    FIELD_OPAQUE(HsimWorldDef, allocator),
    FIELD_RESERVED(HsimWorldDef),
};
const FieldTable hsim_world_def_fields = FIELD_TABLE(HsimWorldDef, DEF);

HsimWorldDef hsim_world_def(void)
{
    HsimWorldDef def = {0};
    hsim_fields_set_defaults(&hsim_world_def_fields, &def);
    return def;
}

static HsimStatus check_def(const HsimWorldDef *def, HsimError *error)
{
    if (!def)
        return fail_on_null(error, "def");
    /* A zeroed def that has been given a size and a tick rate would pass every other check. */
    if (!def->initialised && !def->wakes && !def->bike_contacts)
        return hsim_fail_on_zeroed(error, "def", "hsim_world_def()");
    const HsimStatus status = hsim_fields_check(&hsim_world_def_fields, def, "def", error);
    if (status != HSIM_OK)
        return status;
    if (!hsim_simd_available(def->simd))
        return hsim_fail(
            error, HSIM_ERROR_UNSUPPORTED,
            "def.simd: wanted a vector unit that this machine has, such as %s, found %s",
            hsim_simd_name(hsim_simd_widest()), hsim_simd_name(def->simd));
    return hsim_allocator_check(&def->allocator, error);
}

static bool find_track(HsimWorld *world, HsimError *error)
{
    if (!world->def.track) {
        HsimTrackDef open_sea = hsim_track_def();
        open_sea.allocator = world->def.allocator;
        world->def.track = world->own_track = hsim_track_create(&open_sea, error);
    }
    return world->def.track != NULL;
}

static bool allocate_tables(HsimWorld *world, HsimError *error)
{
    const HsimAllocator *allocator = &world->def.allocator;
    const uint32_t bikes = world->def.max_bikes;
    const StateBlock shape = hsim_state_block(&world->def, NULL);
    world->state_memory = hsim_allocate(allocator, block_size(&shape) + VECTOR_BYTES, 1, error);
    if (!world->state_memory)
        return false;
    void *block = align_up(world->state_memory, VECTOR_BYTES);
    world->state = hsim_state_map(&shape, block);
    world->view = hsim_save_view(&world->def, block);
    world->spare = hsim_allocate(allocator, save_size(&world->view), 1, error);

    ProbeSet *probes = &world->probes;
    EventLog *events = &world->events;
    events->capacity = world->def.max_events;
    events->items = hsim_allocate(allocator, events->capacity, sizeof *events->items, error);
    probes->queries = hsim_allocate(allocator, bikes, sizeof *probes->queries, error);
    probes->floats = hsim_allocate(allocator, bikes, PROBE_FLOATS * sizeof(float), error);
    probes->owners = hsim_allocate(allocator, bikes, HSIM_PROBE_COUNT * sizeof(int32_t), error);
    world->solver = hsim_solver_create(bikes, allocator, error);
    world->water = hsim_water_create(world->def.track->sea, bikes, world->def.tick_rate,
                                     world->def.simd, allocator, error);
    world->validator = hsim_validator_create(&world->def, error);
    world->platforms.posed =
        hsim_allocate(allocator, world->def.track->platforms.count, sizeof(PosedPlatform), error);
    return world->platforms.posed && events->items && probes->queries && probes->floats &&
           probes->owners && world->solver && world->water && world->validator && world->spare;
}

static void connect_surfaces(HsimWorld *world)
{
    const HsimTrack *track = world->def.track;
    world->platforms = (PlatformPool){&track->platforms, world->state.platforms,
                                      world->platforms.posed, world->def.tick_rate};
    world->fixed_surface = (Surface){.water = world->water,
                                     .ground = track->ground,
                                     .has_ground = track->info.triangle_count > 0,
                                     .simd = world->def.simd};
    MovingGround moving = track_moving_ground(track);
    moving.platforms = world->platforms.posed;
    world->still_surface = hsim_surface_with_moving(&world->fixed_surface, moving);
    moving.water = world->water;
    moving.tick = &world->state.world->tick;
    world->surface = hsim_surface_with_moving(&world->fixed_surface, moving);
}

/* Hands each layer below its own view of the world. */
static void connect_layers(HsimWorld *world)
{
    const HsimTrack *track = world->def.track;
    connect_surfaces(world);
    world->pool = (BikePool){.bikes = world->state.bikes,
                             .tick_rate = world->def.tick_rate,
                             .dt = 1.0f / (float)world->def.tick_rate,
                             .events = &world->events};
    world->race = (RaceContext){.race = world->state.race,
                                .racers = world->state.racers,
                                .pool = &world->pool,
                                .track = track,
                                .surface = &world->surface,
                                .still_surface = &world->still_surface};
}

static HsimWorld *create(const HsimWorldDef *def, HsimError *error)
{
    if (check_def(def, error) != HSIM_OK)
        return NULL;
    HsimWorld *world = hsim_allocate(&def->allocator, 1, sizeof *world, error);
    if (!world)
        return NULL;
    world->def = *def;
    if (def->simd == HSIM_SIMD_WIDEST)
        world->def.simd = hsim_simd_widest();
    if (!find_track(world, error) || !allocate_tables(world, error)) {
        hsim_world_destroy(world);
        return NULL;
    }
    connect_layers(world);
    hsim_world_clear(world);
    hsim_world_refresh(world);
    return world;
}

HsimWorld *hsim_world_create(const HsimWorldDef *def, HsimError *error)
{
    const FloatMode host = float_mode_enter();
    HsimWorld *world = create(def, error);
    float_mode_leave(host);
    return world;
}

void hsim_world_destroy(HsimWorld *world)
{
    if (!world)
        return;
    if (world->observer.detach)
        world->observer.detach(world->observer.context);
    const HsimAllocator allocator = world->def.allocator;
    hsim_release(&allocator, world->platforms.posed);
    hsim_release(&allocator, world->validator);
    hsim_release(&allocator, world->spare);
    hsim_water_destroy(world->water, &allocator);
    hsim_solver_destroy(world->solver, &allocator);
    hsim_release(&allocator, world->probes.owners);
    hsim_release(&allocator, world->probes.floats);
    hsim_release(&allocator, world->probes.queries);
    hsim_release(&allocator, world->events.items);
    hsim_release(&allocator, world->state_memory);
    hsim_track_destroy(world->own_track);
    hsim_release(&allocator, world);
}

void hsim_world_clear(HsimWorld *world)
{
    const HsimWorldDef *def = &world->def;
    memset(world->state.world, 0, world->state.size);
    *world->state.world = (WorldFields){
        .tick = def->start_tick,
        .seed = def->seed,
        .options = (def->wakes ? OPTION_WAKES : 0u) |
                   (def->bike_contacts ? OPTION_BIKE_CONTACTS : 0u) |
                   (def->hold_sea_state ? OPTION_HOLD_SEA_STATE : 0u),
        .weather = hsim_weather_at_start(def->track->sea),
    };
}

void hsim_world_refresh_sea(HsimWorld *world)
{
    const WorldFields *fields = world->state.world;
    hsim_water_set_time(world->water, fields->tick, fields->seed, &fields->weather,
                        world->state.splashes);
}

/* The kernels do no filtering while every bike has the default. */
void hsim_world_refresh_filters(HsimWorld *world)
{
    const BikePool *pool = &world->pool;
    bool all_default = true;
    for (uint32_t i = 0; i < pool->live.count; i++)
        all_default &= filter_is_default(pool_bike(pool, i)->filter);
    hsim_water_set_filters(world->water, all_default ? NULL : world->filters);
    if (all_default)
        return;
    for (uint32_t slot = 0; slot < HSIM_MAX_BIKES; slot++)
        world->filters[slot] = DEFAULT_FILTER;
    for (uint32_t i = 0; i < pool->live.count; i++)
        world->filters[pool->live.slots[i]] = pool_bike(pool, i)->filter;
}

void hsim_world_refresh(HsimWorld *world)
{
    SlotList *live = &world->pool.live;
    live->count = 0;
    for (uint32_t slot = 0; slot < world->def.max_bikes; slot++)
        if (world->state.bikes[slot].id)
            live->slots[live->count++] = (uint8_t)slot;
    world->race.seed = world->state.world->seed;
    world->race.bike_contacts = world_has_option(world, OPTION_BIKE_CONTACTS);
    hsim_world_refresh_filters(world);
    hsim_platforms_refresh(&world->platforms);
    hsim_world_refresh_sea(world);
    static const SlotList NOBODY = {0};
    hsim_water_set_trails(world->water, world->state.trails,
                          world_has_option(world, OPTION_WAKES) ? live : &NOBODY);
}

Bike *hsim_world_find_bike(const HsimWorld *world, HsimBikeId id, HsimStatus *status)
{
    const bool found = world && id && slot_of(id) < world->def.max_bikes &&
                       world->state.bikes[slot_of(id)].id == id;
    *status = found ? HSIM_OK : world ? HSIM_ERROR_STALE_ID : HSIM_ERROR_BAD_ARGUMENT;
    return found ? &world->state.bikes[slot_of(id)] : NULL;
}

HsimStatus hsim_world_check_list(const HsimWorld *world, const void *items, uint32_t count,
                                 const char *name, HsimError *error)
{
    if (!world || (!items && count > 0))
        return fail_on_null(error, world ? name : "world");
    if (count != world->pool.live.count)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "%s: wanted one for each of the %" PRIu32 " bikes, found %" PRIu32, name,
                         world->pool.live.count, count);
    return HSIM_OK;
}
