#include "replay/scenario.h"
#include "water/wakes/trail.h"

#define RACE_TICKS 1200
#define MAX_ROLLBACK 8
#define SEED 11

static const char *const TRACKS[] = {"lagoon", "harbour"};

static void assert_same_tick(const HsimWorld *world, const HsimWorld *straight)
{
    HsimBikeId ids[2][8] = {0};
    hsim_world_bikes(world, ids[0], 8);
    hsim_world_bikes(straight, ids[1], 8);
    assert_memory_equal(ids[0], ids[1], sizeof ids[0]);
    assert_int_equal(hsim_world_hash(world), hsim_world_hash(straight));
    const HsimEvents events = hsim_world_events(world);
    const HsimEvents wanted = hsim_world_events(straight);
    assert_int_equal(events.count, wanted.count);
    assert_memory_equal(events.items, wanted.items, events.count * sizeof *events.items);
}

static void assert_same_section(Bytes file, Bytes straight, const char *tag)
{
    const Bytes found = section_of(file, tag);
    const Bytes wanted = section_of(straight, tag);
    assert_int_equal(found.size, wanted.size);
    assert_memory_equal(found.data, wanted.data, wanted.size);
}

/* The wrong turns leave no trace. A rewind to a late save may also drop the last commands before
 * it, if they changed nothing. */
static void assert_same_recording(HsimRecorder *recorder, HsimRecorder *straight, bool save_late)
{
    const Bytes found = recording_of(recorder);
    const Bytes wanted = recording_of(straight);
    assert_same_section(found, wanted, "HASH");
    assert_same_section(found, wanted, "KEYS");
    assert_true(found.size <= wanted.size);
    if (!save_late)
        assert_same_section(found, wanted, "CMDS");
    HsimReplay *replay = open_replay(found);
    assert_verifies(replay);
    hsim_replay_destroy(replay);
    free(wanted.data);
    free(found.data);
}

/* Saves are taken before a tick's commands or, with `save_late`, after them. */
static void roll_back_on_every_tick(const HsimTrack *track, bool save_late)
{
    HsimWorld *straight = scenario_world(track, SEED);
    HsimWorld *world = scenario_world(track, SEED);
    HsimRecorder *recorders[] = {make_recorder(straight, 100), make_recorder(world, 100)};
    Bytes saves[MAX_ROLLBACK] = {0};
    Random random = {SEED, 0};
    ScenarioCoverage seen = {0};
    uint32_t strayed = 0;

    for (uint32_t tick = 0; tick < RACE_TICKS; tick++) {
        if (save_late)
            scenario_command(world, SEED);
        free(saves[tick % MAX_ROLLBACK].data);
        saves[tick % MAX_ROLLBACK] = save_of(world);
        if (!save_late)
            scenario_command(world, SEED);
        assert_ok(hsim_world_step(world, 1));
        const uint64_t right = scenario_run(straight, SEED, 1);
        coverage_add(&seen, straight);

        const uint32_t back =
            1 + random_below(&random, tick < MAX_ROLLBACK ? tick + 1 : MAX_ROLLBACK);
        const Bytes earlier = saves[(tick + 1 - back) % MAX_ROLLBACK];
        restore(world, earlier);
        assert_int_equal(hsim_world_events(world).count, 0);
        strayed += scenario_run(world, SEED + 1 + tick, back) != right;
        restore(world, earlier);
        if (save_late)
            assert_ok(hsim_world_step(world, 1));
        scenario_run(world, SEED, back - save_late);
        assert_same_tick(world, straight);
    }
    assert_full_coverage(&seen);
    assert_true(strayed > RACE_TICKS / 2);

    assert_same_recording(recorders[1], recorders[0], save_late);

    for (uint32_t i = 0; i < MAX_ROLLBACK; i++)
        free(saves[i].data);
    hsim_recorder_destroy(recorders[0]);
    hsim_recorder_destroy(recorders[1]);
    hsim_world_destroy(world);
    hsim_world_destroy(straight);
}

static void rolling_back_on_every_tick_equals_the_straight_run(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        HsimTrack *track = make_builtin(TRACKS[i]);
        roll_back_on_every_tick(track, false);
        roll_back_on_every_tick(track, true);
        hsim_track_destroy(track);
    }
}

static void a_save_has_one_future_in_any_world(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        HsimTrack *track = make_builtin(TRACKS[i]);
        HsimWorld *world = scenario_world(track, SEED);
        scenario_run(world, SEED, 500);
        const Bytes save = save_of(world);

        HsimWorldDef def = hsim_world_def();
        def.track = track;
        def.wakes = def.bike_contacts = false;
        def.simd = HSIM_SIMD_SCALAR;
        HsimWorld *others[] = {make_world(&def), scenario_world(track, 5),
                               scenario_world(track, 6)};
        scenario_run(others[1], 5, 900);
        scenario_run(others[2], 6, 100);
        restore(others[0], save);
        restore(others[1], save);
        assert_ok(hsim_world_copy(others[2], world, NULL));

        const float height = hsim_water_height(world, 3.0f, 4.0f);
        const uint64_t future = scenario_run(world, SEED, 500);
        for (size_t k = 0; k < COUNT_OF(others); k++) {
            assert_true(hsim_water_height(others[k], 3.0f, 4.0f) == height);
            assert_int_equal(scenario_run(others[k], SEED, 500), future);
            hsim_world_destroy(others[k]);
        }
        free(save.data);
        hsim_world_destroy(world);
        hsim_track_destroy(track);
    }
}

/* Until then each sample lays the wakes out for itself, 16 at a time. */
static void a_restored_world_has_the_same_wakes_before_its_next_tick(void **state)
{
    (void)state;
    static const uint32_t BIKE_COUNTS[] = {1, 16, 17};
    HsimTrack *track = make_builtin("open-sea");
    for (size_t i = 0; i < COUNT_OF(BIKE_COUNTS); i++) {
        HsimWorldDef def = hsim_world_def();
        def.track = track;
        def.max_bikes = BIKE_COUNTS[i];
        HsimWorld *world = make_world(&def);
        HsimWorld *restored = make_world(&def);
        HsimWorld *wakeless = make_world(&def);
        HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
        racer.tags |= HSIM_TAG_AI;
        HsimBikeId last = 0;
        for (uint32_t k = 0; k < def.max_bikes; k++)
            last = add_bike(world, &racer);
        const HsimRaceDef race = hsim_race_def();
        assert_ok(hsim_race_start(world, &race, NULL));
        assert_ok(hsim_world_step(world, 500));
        assert_ok(hsim_world_step(wakeless, 500));
        assert_ok(hsim_world_copy(restored, world, NULL));

        const HsimVec3 at = state_of(world, last).position;
        uint32_t on_a_wake = 0;
        for (int row = -20; row <= 20; row++) {
            for (int column = -20; column <= 20; column++) {
                const float x = at.x + (float)column;
                const float z = at.z + (float)row;
                HsimWaterSample samples[2];
                assert_ok(hsim_water_sample(world, x, z, &samples[0]));
                assert_ok(hsim_water_sample(restored, x, z, &samples[1]));
                assert_memory_equal(&samples[0], &samples[1], sizeof samples[0]);
                on_a_wake += fabsf(samples[0].height - hsim_water_height(wakeless, x, z)) > 0.01f;
            }
        }
        assert_true(on_a_wake > 20);
        hsim_world_destroy(wakeless);
        hsim_world_destroy(restored);
        hsim_world_destroy(world);
    }
    hsim_track_destroy(track);
}

static void a_reset_world_has_a_fresh_worlds_future(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("lagoon");
    HsimWorld *fresh = scenario_world(track, SEED);
    HsimWorld *used = scenario_world(track, SEED);
    HsimWorld *stranger = scenario_world(track, 99);
    assert_ok(hsim_world_copy(used, stranger, NULL));
    scenario_run(used, 3, 700);

    assert_ok(hsim_world_reset(used));
    scenario_start(used);

    assert_int_equal(scenario_run(used, SEED, 700), scenario_run(fresh, SEED, 700));
    hsim_world_destroy(stranger);
    hsim_world_destroy(used);
    hsim_world_destroy(fresh);
    hsim_track_destroy(track);
}

static void sample_around(const HsimWorld *world, HsimBikeId bike)
{
    const HsimVec3 at = state_of(world, bike).position;
    HsimWaterSample water;
    HsimSurfaceSample surface;
    HsimFootprintSample footprint;
    HsimRayHit hit;
    HsimControlIntent intent;
    const HsimFootprintQuery query = {.footprint = hsim_footprint(), .position = at, .bike = bike};
    assert_ok(hsim_water_sample(world, at.x + 1.0f, at.z, &water));
    assert_ok(hsim_surface_sample(world, at, &surface));
    assert_ok(hsim_footprint_sample(world, &query, &footprint, NULL));
    assert_ok(hsim_ground_ray(world, &(HsimRay){at, {1.0f, -1.0f, 0.0f}, 100.0f}, &hit));
    assert_ok(hsim_bike_suggest_intent(world, bike, HSIM_AI_CASUAL, &intent));
}

static void one_call_for_many_ticks_equals_many_calls_with_sampling_between(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("lagoon");
    HsimWorld *once = scenario_world(track, SEED);
    HsimWorld *often = scenario_world(track, SEED);
    for (uint32_t ticks = 1; ticks < 50; ticks++) {
        scenario_command(once, SEED);
        scenario_command(often, SEED);
        assert_ok(hsim_world_step(once, ticks));
        HsimBikeId bike = 0;
        hsim_world_bikes(often, &bike, 1);
        uint32_t events = 0;
        for (uint32_t i = 0; i < ticks; i++) {
            sample_around(often, bike);
            assert_ok(hsim_world_step(often, 1));
            events += hsim_world_events(often).count;
        }
        assert_int_equal(hsim_world_hash(often), hsim_world_hash(once));
        assert_int_equal(events, hsim_world_events(once).count);
    }
    hsim_world_destroy(often);
    hsim_world_destroy(once);
    hsim_track_destroy(track);
}

static HsimTrail trail_of(const HsimWorld *world, HsimBikeId bike)
{
    HsimTrail trail;
    assert_ok(hsim_bike_get_trail(world, bike, &trail));
    return trail;
}

/* The tallest wake over a strip of flat water from `from_z` to `to_z`. */
static float tallest_wake(const HsimWorld *world, float from_z, float to_z)
{
    float tallest = 0.0f;
    for (int along = 0; along <= 100; along++) {
        const float z = lerp_f(from_z, to_z, (float)along / 100.0f);
        for (int across = -16; across <= 16; across++)
            tallest = max_f(tallest, fabsf(hsim_water_height(world, (float)across / 2.0f, z)));
    }
    return tallest;
}

static void trails_heal_within_two_seconds_of_a_light_restore(void **state)
{
    (void)state;
    HsimTrackDef flat = hsim_track_def();
    flat.sea.wave_count = 0;
    HsimTrack *track = make_track(&flat);
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = make_world(&def);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId bike = add_bike(world, &racer);
    const HsimVec3 slowest = {0.0f, 0.0f, 15.2f};
    assert_ok(hsim_bike_set_intent(world, bike, &(HsimControlIntent){.throttle = 1.0f}));
    assert_ok(hsim_world_step(world, 240));
    const float saved_z = state_of(world, bike).position.z;
    const Bytes light = light_save_of(world);
    assert_int_equal(hsim_world_save_size(world) - light.size, def.max_bikes * sizeof(Trail));

    /* Leave a trail a little way ahead, which a careless restore would join to the new one. */
    assert_ok(hsim_world_step(world, 12));
    assert_true(tallest_wake(world, saved_z - 30.0f, saved_z - 15.0f) > 0.05f);
    restore(world, light);
    assert_int_equal(trail_of(world, bike).point_count, 0);

    for (uint32_t tick = 0; tick < 2 * def.tick_rate; tick++) {
        assert_ok(hsim_bike_set_velocity(world, bike, slowest, NULL));
        assert_ok(hsim_world_step(world, 1));
        const HsimTrail trail = trail_of(world, bike);
        for (uint32_t i = 0; i < trail.point_count; i++)
            assert_between(trail.points[i].z, saved_z, state_of(world, bike).position.z);
        if (tick % 20 == 0)
            assert_true(tallest_wake(world, saved_z - 30.0f, saved_z - 15.0f) == 0.0f);
    }
    assert_between(state_of(world, bike).speed, 15.0, 15.6);
    assert_int_equal(trail_of(world, bike).point_count, HSIM_TRAIL_POINTS);
    assert_true(tallest_wake(world, saved_z + 5.0f, saved_z + 25.0f) > 0.05f);
    free(light.data);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rolling_back_on_every_tick_equals_the_straight_run),
        cmocka_unit_test(a_save_has_one_future_in_any_world),
        cmocka_unit_test(a_restored_world_has_the_same_wakes_before_its_next_tick),
        cmocka_unit_test(a_reset_world_has_a_fresh_worlds_future),
        cmocka_unit_test(one_call_for_many_ticks_equals_many_calls_with_sampling_between),
        cmocka_unit_test(trails_heal_within_two_seconds_of_a_light_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
