#include "support/support.h"
#include "world/world.h"

typedef struct CalmSea {
    HsimTrack *track;
    HsimWorld *world;
    HsimBikeId bike;
} CalmSea;

static CalmSea make_calm_sea(uint32_t moves)
{
    HsimTrackDef track = hsim_track_def();
    track.sea.wave_count = 0;
    CalmSea sea = {.track = make_track(&track)};
    HsimWorldDef def = hsim_world_def();
    def.track = sea.track;
    def.wakes = false;
    sea.world = make_world(&def);
    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    racer.moves = moves;
    sea.bike = add_bike(sea.world, &racer);
    return sea;
}

static void destroy(const CalmSea *sea)
{
    hsim_world_destroy(sea->world);
    hsim_track_destroy(sea->track);
}

static HsimObservation observe(const HsimWorld *world)
{
    HsimObservation seen;
    assert_ok(hsim_world_observe(world, &seen, 1, NULL));
    return seen;
}

/* Makes a bike from nothing but an observation, and a place on the sea. */
static void rebuild(Bike *bike, const HsimObservation *seen, HsimPose place)
{
    const HsimObservedCondition *condition = &seen->condition;
    const HsimPose pose = {{place.position.x, -seen->probe_heights[0], place.position.z},
                           place.yaw,
                           seen->pitch,
                           seen->roll};
    hsim_bike_place(bike, &pose);
    const SinCos heading = sin_cos(place.yaw);
    const HsimVec3 v = seen->velocity;
    bike->meter = seen->meter;
    bike->motion = (Motion){
        .velocity = {v.x * heading.cos + v.z * heading.sin, v.y,
                     v.z * heading.cos - v.x * heading.sin},
        .yaw_rate = seen->yaw_rate,
        .pitch_rate = seen->pitch_rate,
        .roll_rate = seen->roll_rate,
        .air_time = condition->air_time,
        .take_off_grade = condition->take_off_grade,
        .drift_side = (int32_t)seen->drift_side,
        .drift_charge = seen->drift_charge,
        .drift_cooldown = condition->drift_cooldown,
        .mini_turbo_time = condition->mini_turbo_time,
    };
    for (size_t i = 0; i < MAX_BURSTS; i++)
        bike->motion.bursts[i] =
            (Burst){condition->bursts[i].multiplier, condition->bursts[i].time};
    bike_set_flag(bike, seen->grounded > 0 ? BIKE_GROUNDED : BIKE_JUMP_OPEN, true);
    bike_set_flag(bike, BIKE_BOOSTING, seen->boosting > 0);
    bike_set_flag(bike, BIKE_BOOST_HELD, condition->boost_held > 0);
    bike_set_flag(bike, BIKE_LAUNCHED, condition->launched > 0);
}

/* `brief` holds what a trick remembers for under 0.3 s, which is not observed. */
static void rebuild_moves(Bike *bike, const HsimObservedMoves *seen, const Tricks *brief)
{
    const bool ready = seen->trick_ready > 0;
    const TrickWindow closed = seen->trick_spent > 0 ? TRICK_WINDOW_SPENT : TRICK_WINDOW_SHUT;
    bike->motion.tricks = (Tricks){.window = ready ? TRICK_WINDOW_OPEN : closed,
                                   .launch_climb = seen->trick_climb,
                                   .peak_climb = ready ? brief->peak_climb : seen->trick_climb,
                                   .peak_age = brief->peak_age,
                                   .buffer_time = brief->buffer_time,
                                   .lock_time = seen->trick_lock};
    bike->motion.drift_time = seen->drift_time;
    bike->kick_spent = seen->kick_ready == 0;
    bike_set_flag(bike, BIKE_TRICK_HELD, seen->trick_held > 0);
    bike_set_flag(bike, BIKE_HOPPING, seen->hopping > 0);
}

static void meddle(const CalmSea *sea, Random *random)
{
    const uint32_t choice = random_below(random, 8);
    if (choice < 2)
        assert_ok(hsim_bike_boost(sea->world, sea->bike, random_between(random, 1, 2.5f),
                                  random_between(random, 0, 3), NULL));
    else if (choice == 2)
        assert_ok(hsim_bike_push(sea->world, sea->bike, (HsimVec3){0, 7, 0}, NULL));
    else if (choice == 3)
        assert_ok(hsim_bike_set_meter(sea->world, sea->bike, 0.7f, NULL));
}

static void assert_that_equal_observations_have_equal_futures(uint32_t moves)
{
    const CalmSea real = make_calm_sea(moves), copy = make_calm_sea(moves);
    Random random = {.seed = 11};
    uint32_t queued_bursts = 0, latches = 0, cooldowns = 0, flights = 0, mini_turbos = 0;
    uint32_t hops = 0, tricks = 0;
    HsimControlIntent intent = {.throttle = 1};
    for (int round = 0; round < 600; round++) {
        meddle(&real, &random);
        assert_ok(hsim_world_step(real.world, 1));
        const HsimObservation seen = observe(real.world);
        const Bike *original = &real.world->state.bikes[0];
        rebuild(&copy.world->state.bikes[0], &seen, original->pose);
        rebuild_moves(&copy.world->state.bikes[0], &seen.moves, &original->motion.tricks);
        hops += seen.moves.hopping > 0;
        tricks += seen.moves.trick_spent > 0;
        queued_bursts += seen.condition.bursts[1].time > 0;
        latches += seen.condition.boost_held > seen.boosting;
        cooldowns += seen.condition.drift_cooldown > 0;
        flights += seen.condition.air_time > 0;
        mini_turbos += seen.condition.mini_turbo_time > 0;

        for (int change = 0; change < 3; change++) {
            intent.steer = random_between(&random, -0.3f, 1);
            intent.pitch = random_between(&random, -0.3f, 1);
            intent.boost = random_below(&random, 3) > 0;
            intent.drift = random_below(&random, 8) > 0;
            intent.host_buttons = random_below(&random, 4) == 0 ? HSIM_BUTTON_TRICK : 0;
            const uint32_t ticks = 1 + random_below(&random, 30);
            for (const CalmSea *sea = &real; sea; sea = sea == &real ? &copy : NULL) {
                assert_ok(hsim_bike_set_intent(sea->world, sea->bike, &intent));
                assert_ok(hsim_world_step(sea->world, ticks));
            }
        }
        const HsimBikeState wanted = state_of(real.world, real.bike);
        const HsimBikeState found = state_of(copy.world, copy.bike);
        assert_near(vec_length(vec_sub(found.position, wanted.position)), 0, 0.01);
        assert_near(found.speed, wanted.speed, 0.01);
        assert_near(found.meter, wanted.meter, 1e-4);
    }
    assert_true(queued_bursts && latches && cooldowns && flights && mini_turbos);
    assert_int_equal(hops && tricks, moves != 0);
    destroy(&real);
    destroy(&copy);
}

static void an_observation_is_enough_to_tell_a_bikes_future(void **state)
{
    (void)state;
    assert_that_equal_observations_have_equal_futures(0);
    assert_that_equal_observations_have_equal_futures(HSIM_ALL_MOVES);
}

static void assert_true_of_the_surface(const HsimWorld *world, HsimBikeId bike)
{
    const HsimObservation seen = observe(world);
    const HsimBikeState now = state_of(world, bike);
    const HsimFootprintQuery query = {hsim_footprint(),  now.position,        now.yaw, now.speed,
                                      now.slope_forward, now.slope_starboard, bike};
    HsimFootprintSample under;
    assert_ok(hsim_footprint_sample(world, &query, &under, NULL));
    assert_near(seen.gap, now.position.y - under.height, 0);
    assert_near(seen.surface_rate, under.rate, 0);
    assert_near(seen.condition.grip, under.grip, 0);
    assert_near(seen.wet, under.probes[HSIM_PROBE_CENTRE].source == HSIM_SOURCE_WATER, 0);
    for (size_t i = 0; i < HSIM_PROBE_COUNT; i++)
        assert_near(seen.probe_heights[i], under.probes[i].height - now.position.y, 0);
    assert_near(seen.grounded, seen.gap < 1.9f, 0);
}

static void a_bike_that_has_just_been_placed_sees_the_surface_there(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("harbour");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = make_world(&def);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId bike = add_bike(world, &racer);
    assert_true_of_the_surface(world, bike);
    const HsimRaceDef race = hsim_race_def();
    assert_ok(hsim_race_start(world, &race, NULL));
    assert_true_of_the_surface(world, bike);

    uint32_t dry = 0;
    for (int i = 0; i < 20; i++) {
        assert_ok(hsim_world_step(world, 20));
        assert_ok(hsim_race_enter(world, bike, &(HsimRaceEntry){40.0 * i, .speed = 9}, NULL));
        const uint64_t hash = hsim_world_hash(world);
        assert_true_of_the_surface(world, bike);
        assert_true(observe(world).grounded == 1 && hsim_world_hash(world) == hash);
        dry += observe(world).wet == 0;
    }
    assert_between(dry, 1, 19);

    assert_ok(hsim_world_step(world, 20));
    HsimPose lifted = world->state.bikes[0].pose;
    lifted.position.y += 30;
    assert_ok(hsim_bike_set_pose(world, bike, &lifted, NULL));
    assert_true_of_the_surface(world, bike);
    assert_true(observe(world).grounded == 0);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void a_bike_sees_its_moves_its_stats_and_the_sea_state(void **state)
{
    (void)state;
    const CalmSea sea = make_calm_sea(0);
    assert_near(observe(sea.world).moves.kick_ready, 0, 0);
    const HsimBikeStats stats = hsim_bike_def(HSIM_BIKE_CRUISER).stats;
    assert_ok(hsim_bike_set_stats(sea.world, sea.bike, &stats, NULL));
    assert_ok(hsim_bike_set_moves(sea.world, sea.bike, HSIM_ALL_MOVES, NULL));
    assert_ok(hsim_world_set_sea_state(sea.world, &(HsimSeaState){7, 2, 1, 0.5f}, 0, NULL));
    assert_ok(hsim_world_step(sea.world, 30));
    assert_ok(hsim_bike_set_intent(sea.world, sea.bike,
                                   &(HsimControlIntent){.host_buttons = HSIM_BUTTON_TRICK}));
    assert_ok(hsim_world_step(sea.world, 1));
    const HsimObservation seen = observe(sea.world);
    assert_true(seen.moves.kick_ready == 1 && seen.moves.trick_held == 1);
    assert_true(seen.moves.trick_lock > 0 && seen.moves.trick_ready == 0);
    assert_memory_equal(&seen.stats, &stats, sizeof seen.stats);
    assert_near(seen.sea.beaufort, 7, 0);
    destroy(&sea);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_observation_is_enough_to_tell_a_bikes_future),
        cmocka_unit_test(a_bike_that_has_just_been_placed_sees_the_surface_there),
        cmocka_unit_test(a_bike_sees_its_moves_its_stats_and_the_sea_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
