/* The events on which a host hangs its sounds and effects. */
#include "bike/ride_fixture.h"
#include "collision/contact_helpers.h"

#define RIDERS 8

/* What a host that listens only to events believes of a bike. */
typedef struct CueListener {
    bool submerged;
    bool began_drift, began_boost; /* On the last tick. */
} CueListener;

static void listen(CueListener *listeners, uint32_t *counts, const HsimWorld *world)
{
    for (uint32_t slot = 0; slot < RIDERS; slot++)
        listeners[slot].began_drift = listeners[slot].began_boost = false;
    const HsimEvents events = hsim_world_events(world);
    for (const HsimEvent *event = events.items; event < events.items + events.count; event++) {
        CueListener *listener = &listeners[hsim_bike_slot(event->bike)];
        assert_between(event->speed, 0, 2 * HSIM_MAX_SPEED_M_S);
        counts[event->kind]++;
        listener->began_drift |= event->kind == HSIM_EVENT_DRIFT_START;
        listener->began_boost |= event->kind == HSIM_EVENT_BOOST_START;
        if (event->kind == HSIM_EVENT_SUBMERGE || event->kind == HSIM_EVENT_SURFACE) {
            assert_int_equal(listener->submerged, event->kind == HSIM_EVENT_SURFACE);
            listener->submerged = !listener->submerged;
        }
    }
}

/* Returns whether it respawned a bike that was under water. */
static bool meddle(HsimWorld *world, HsimBikeId bike, Random *random)
{
    const HsimControlIntent intent = {.throttle = 1,
                                      .steer = random_between(random, -1, 1),
                                      .pitch = random_between(random, -1.5f, 0.5f),
                                      .boost = random_below(random, 2),
                                      .drift = random_below(random, 2)};
    assert_ok(hsim_bike_set_intent(world, bike, &intent));
    assert_ok(hsim_bike_set_meter(world, bike, 0.5f, NULL));
    const HsimHit hit = {.push.y = random_between(random, -9, 9), .cancel = HSIM_CANCEL_ALL};
    if (random_below(random, 4) == 0)
        assert_ok(hsim_bike_hit(world, bike, &hit, NULL));
    const bool respawn = state_of(world, bike).submerged && random_below(random, 3) == 0;
    if (respawn)
        assert_ok(hsim_bike_respawn(world, bike));
    return respawn;
}

static void in_a_rough_race_every_dive_drift_and_boost_has_its_events(void **state)
{
    HsimTrack *track = make_builtin("lagoon");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.seed = def.tick_rate = *(const uint32_t *)*state;
    HsimWorld *world = make_world(&def);
    start_mixed_race(world, 3);
    HsimBikeId bikes[RIDERS];
    assert_int_equal(hsim_world_bikes(world, bikes, RIDERS), RIDERS);
    for (uint32_t i = 1; i < RIDERS; i++)
        assert_ok(hsim_bike_set_tag(world, bikes[i], HSIM_TAG_AI, false));
    assert_ok(hsim_world_set_sea_state(world, &(HsimSeaState){8, 1, 1, 0.5f}, 5, NULL));

    Random random = {.seed = def.seed};
    CueListener listeners[RIDERS] = {0};
    uint32_t counts[HSIM_EVENT_KIND_COUNT] = {0}, respawns_under_water = 0;
    for (uint32_t tick = 0; tick < 40 * def.tick_rate; tick++) {
        HsimBikeState before[RIDERS];
        for (uint32_t i = 0; i < RIDERS; i++) {
            if (random_below(&random, def.tick_rate / 2) == 0)
                respawns_under_water += meddle(world, bikes[i], &random);
            before[i] = state_of(world, bikes[i]);
        }
        assert_ok(hsim_world_step(world, 1));
        listen(listeners, counts, world);
        /* A rescue clears a bike's state after its events for the tick. */
        for (uint32_t i = 0; i < RIDERS && count_events(world, HSIM_EVENT_RESCUE) == 0; i++) {
            const HsimBikeState now = state_of(world, bikes[i]);
            assert_int_equal(listeners[i].submerged, now.submerged);
            assert_int_equal(listeners[i].began_drift, now.drift_side && !before[i].drift_side);
            assert_int_equal(listeners[i].began_boost, now.boosting && !before[i].boosting);
        }
    }
    assert_true(counts[HSIM_EVENT_SURFACE] > 30 && respawns_under_water > 0);
    assert_true(counts[HSIM_EVENT_DRIFT_START] > 30 && counts[HSIM_EVENT_BOOST_START] > 30);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static HsimEvent ride_until(RideFixture *ride, HsimEventKind kind)
{
    const double limit = ride_time(ride) + 10;
    do
        ride_step(ride);
    while (count_events(ride->world, kind) == 0 && ride_time(ride) < limit);
    return only_event(ride->world, kind);
}

static void a_plunge_tells_its_speed_at_each_stage(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 0);
    ride_step(&ride);
    assert_ok(hsim_bike_push(ride.world, ride.bike, (HsimVec3){0, 25, 0}, NULL));
    const HsimEvent landing = ride_until(&ride, HSIM_EVENT_LANDING);
    assert_between(landing.speed, 21, 25);
    assert_near(landing.speed, -ride.before.velocity.y, 1e-5);
    assert_true(only_event(ride.world, HSIM_EVENT_SPLASH).speed == landing.speed);
    assert_int_equal(landing.material, HSIM_MATERIAL_WATER);
    assert_between(ride_until(&ride, HSIM_EVENT_SUBMERGE).speed, 10, landing.speed);
    const HsimEvent surfacing = ride_until(&ride, HSIM_EVENT_SURFACE);
    assert_between(surfacing.speed, 1, 15);
    assert_near(surfacing.speed, ride.before.velocity.y, 1e-5);
    ride_stop(&ride);
}

static void a_landing_on_a_slope_is_as_hard_as_its_speed_toward_the_slope(void **state)
{
    RideFixture ride = ride_on_a_slope(state, 0, -0.3f);
    ride_start(&ride, 25);
    ride_step(&ride);
    assert_ok(hsim_bike_push(ride.world, ride.bike, (HsimVec3){0, 4, 0}, NULL));
    const HsimEvent landing = ride_until(&ride, HSIM_EVENT_LANDING);
    assert_near(landing.speed, -ride.before.velocity.y - 0.3f * ride.before.velocity.z, 0.01);
    assert_between(landing.speed, 1, -ride.before.velocity.y - 5);
    ride_stop(&ride);
}

static void a_drift_tells_its_side_and_a_boost_its_meter(void **state)
{
    RideFixture ride = ride_on_flat_water(state);
    ride_start(&ride, 20);
    ride_drive(&ride, (HsimControlIntent){.throttle = 1, .steer = -1, .drift = true});
    assert_near(ride_until(&ride, HSIM_EVENT_DRIFT_START).value, -1, 0);
    assert_ok(hsim_bike_set_meter(ride.world, ride.bike, 0.75f, NULL));
    ride_drive(&ride, (HsimControlIntent){.throttle = 1, .boost = true});
    assert_near(ride_until(&ride, HSIM_EVENT_BOOST_START).value, 0.75, 0);
    ride_stop(&ride);
}

/* It rides from the sea onto a floor of sand, and then into a wall of metal. */
static void meet_materials(void **state, bool moving, HsimFootprintMode mode)
{
    static const HsimVec3 FLOOR[] = {{-50, 0.1f, 10}, {50, 0.1f, 10}, {0, 0.1f, 90}};
    static const HsimVec3 WALL[] = {{-50, -5, 40}, {50, -5, 40}, {0, 20, 40}};
    const HsimMesh meshes[] = {{FLOOR, 3, NULL, 1, HSIM_MATERIAL_SAND},
                               {WALL, 3, NULL, 1, HSIM_MATERIAL_METAL}};
    const HsimPlatform platform = {.meshes = meshes, .mesh_count = 2, .rotation.w = 1};
    const HsimProp props[] = {
        {.position.z = 50, .rotation.w = 1, .size = {50, 0.1f, 40}, .material = HSIM_MATERIAL_SAND},
        {.position.z = 41, .rotation.w = 1, .size = {50, 20, 1}, .material = HSIM_MATERIAL_METAL}};
    RideFixture ride = ride_on_flat_water(state);
    ride.track_def.props = props;
    ride.track_def.prop_count = moving ? 0 : 2;
    ride.track_def.platforms = &platform;
    ride.track_def.platform_count = moving;
    ride.bike_def.footprint.mode = mode;
    ride_start(&ride, 20);
    ride_step(&ride);
    assert_int_equal(ride.now.material, HSIM_MATERIAL_WATER);
    const HsimEvent contact = ride_until(&ride, HSIM_EVENT_GROUND_CONTACT);
    assert_int_equal(contact.material, HSIM_MATERIAL_METAL);
    assert_near(contact.speed, contact.value, 0);
    assert_int_equal(ride.now.material, HSIM_MATERIAL_SAND);
    assert_ok(hsim_bike_push(ride.world, ride.bike, (HsimVec3){0, 5, 0}, NULL));
    assert_int_equal(ride_until(&ride, HSIM_EVENT_LANDING).material, HSIM_MATERIAL_SAND);
    ride_stop(&ride);
}

static void contacts_and_bikes_tell_the_material_of_fixed_and_moving_ground(void **state)
{
    for (uint32_t moving = 0; moving < 2; moving++) {
        meet_materials(state, moving, HSIM_FOOTPRINT_FOUR_PROBES);
        meet_materials(state, moving, HSIM_FOOTPRINT_CENTRE_ONLY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_60_HZ(in_a_rough_race_every_dive_drift_and_boost_has_its_events),
        AT_RATE(in_a_rough_race_every_dive_drift_and_boost_has_its_events, 0, "_at_30_hz"),
        AT_EVERY_RATE(a_plunge_tells_its_speed_at_each_stage),
        AT_60_HZ(a_landing_on_a_slope_is_as_hard_as_its_speed_toward_the_slope),
        AT_60_HZ(a_drift_tells_its_side_and_a_boost_its_meter),
        AT_60_HZ(contacts_and_bikes_tell_the_material_of_fixed_and_moving_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
