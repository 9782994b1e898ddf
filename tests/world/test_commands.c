/* Making a world, and changing it through the public header. */
#include "math/geometry.h"
#include "support/support.h"

typedef struct Scene {
    HsimWorld *world;
    HsimBikeId bike;
} Scene;

/* One bike, well into a turn, in a world with room for two. */
static int ride_a_while(void **state)
{
    static Scene scene;
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = 2;
    scene.world = make_world(&def);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    scene.bike = add_bike(scene.world, &racer);
    hsim_bike_set_intent(scene.world, scene.bike,
                         &(HsimControlIntent){.throttle = 1, .steer = 0.4f});
    hsim_world_step(scene.world, 200);
    *state = &scene;
    return 0;
}

static int destroy(void **state)
{
    hsim_world_destroy(((Scene *)*state)->world);
    return 0;
}

static HsimControlIntent intent_of(const Scene *scene)
{
    HsimControlIntent intent;
    assert_ok(hsim_bike_get_intent(scene->world, scene->bike, &intent));
    return intent;
}

static void an_intent_that_is_not_finite_is_refused(void **state)
{
    const Scene *scene = *state;
    const uint64_t hash = hsim_world_hash(scene->world);
    const HsimControlIntent intents[] = {
        {.throttle = NAN}, {.steer = INFINITY}, {.pitch = -INFINITY}, {.brake = NAN}};
    for (size_t i = 0; i < COUNT_OF(intents); i++) {
        HsimError error;
        assert_int_equal(hsim_bike_set_intent(scene->world, scene->bike, &intents[i]),
                         HSIM_ERROR_NOT_FINITE);
        assert_int_equal(hsim_world_set_intents(scene->world, &intents[i], 1, &error),
                         HSIM_ERROR_NOT_FINITE);
        assert_contains(error.message, "intents[0]");
    }
    assert_int_equal(hsim_world_hash(scene->world), hash);
}

static void axes_are_clamped_and_rounded_to_the_networks_grid(void **state)
{
    const Scene *scene = *state;
    const HsimControlIntent wild = {1e30f, -7, 0.123456f, -1, true, false, 0xE5};
    assert_ok(hsim_bike_set_intent(scene->world, scene->bike, &wild));
    const HsimControlIntent kept = intent_of(scene);
    assert_true(kept.throttle == 1 && kept.steer == -1 && kept.brake == 0);
    assert_true(kept.pitch == 3951 / 32000.0f && kept.boost && !kept.drift);
    assert_int_equal(kept.host_buttons, 0x25);

    HsimPackedIntent packed;
    assert_ok(hsim_intent_pack(&wild, &packed));
    assert_memory_equal(packed.bytes, "\x00\x7D\x00\x83\x6F\x0F\x00\x95", 8);
}

static void any_eight_bytes_unpack_to_an_intent_that_survives_another_trip(void **state)
{
    (void)state;
    Random random = {.seed = 3};
    for (int32_t trial = 0; trial < 20000; trial++) {
        HsimPackedIntent packed;
        for (size_t i = 0; i < sizeof packed.bytes; i++)
            packed.bytes[i] = (uint8_t)random_below(&random, 256);
        HsimControlIntent first, second;
        assert_ok(hsim_intent_unpack(&packed, &first));
        assert_between(first.steer, -1, 1);
        assert_between(first.brake, 0, 1);
        assert_ok(hsim_intent_pack(&first, &packed));
        assert_ok(hsim_intent_unpack(&packed, &second));
        assert_memory_equal(&first, &second, offsetof(HsimControlIntent, host_buttons) + 1);
    }
}

static void an_id_is_stale_once_its_bike_is_removed_even_if_the_slot_is_reused(void **state)
{
    const Scene *scene = *state;
    const HsimBikeDef def = hsim_bike_def(HSIM_BIKE_SCOUT);
    assert_ok(hsim_bike_remove(scene->world, scene->bike));
    const HsimBikeId heir = add_bike(scene->world, &def);
    const uint64_t hash = hsim_world_hash(scene->world);

    HsimError error;
    HsimBikeState unread;
    assert_int_equal(hsim_bike_get_state(scene->world, scene->bike, &unread), HSIM_ERROR_STALE_ID);
    assert_int_equal(hsim_bike_remove(scene->world, scene->bike), HSIM_ERROR_STALE_ID);
    assert_int_equal(hsim_bike_set_meter(scene->world, scene->bike, 1, &error),
                     HSIM_ERROR_STALE_ID);
    assert_contains(error.message, "removed");
    assert_int_equal(hsim_world_hash(scene->world), hash);

    assert_int_equal(hsim_bike_slot(heir), hsim_bike_slot(scene->bike));
    HsimTrail trail;
    assert_ok(hsim_bike_get_trail(scene->world, heir, &trail));
    assert_int_equal(trail.point_count, 0);
}

static void a_full_world_refuses_another_bike(void **state)
{
    const Scene *scene = *state;
    const HsimBikeDef def = hsim_bike_def(HSIM_BIKE_STUNT);
    const HsimBikeId second = add_bike(scene->world, &def);
    const uint64_t hash = hsim_world_hash(scene->world);
    HsimError error;
    assert_int_equal(hsim_bike_add(scene->world, &def, &error), 0);
    assert_int_equal(error.status, HSIM_ERROR_FULL);
    assert_contains(error.message, "max_bikes");
    assert_int_equal(hsim_world_hash(scene->world), hash);

    HsimBikeId ids[2];
    assert_int_equal(hsim_world_bikes(scene->world, ids, 2), 2);
    assert_true(ids[0] == scene->bike && ids[1] == second && hsim_bike_slot(second) == 1);
}

static void bikes_added_on_one_spot_part_gently_and_ride_off(void **state)
{
    (void)state;
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    HsimBikeId bikes[8];
    for (size_t i = 0; i < COUNT_OF(bikes); i++)
        bikes[i] = add_bike(world, &racer);
    assert_ok(hsim_world_step(world, 120));
    for (size_t i = 0; i < COUNT_OF(bikes); i++) {
        const HsimBikeState bike = state_of(world, bikes[i]);
        assert_true(bike.grounded && !bike.submerged && bike.speed < 2);
        for (size_t other = 0; other < i; other++)
            assert_between(
                vec_length(vec_sub(state_of(world, bikes[other]).position, bike.position)), 0.85,
                10);
        assert_ok(hsim_bike_set_intent(world, bikes[i], &(HsimControlIntent){.throttle = 1}));
    }
    assert_ok(hsim_world_step(world, 600));
    for (size_t i = 0; i < COUNT_OF(bikes); i++)
        assert_between(state_of(world, bikes[i]).position.z, 150, 260);
    hsim_world_destroy(world);
}

static void a_bad_value_is_named_with_its_range(void **state)
{
    const Scene *scene = *state;
    HsimError error;
    HsimBikeDef def = hsim_bike_def(HSIM_BIKE_RACER);
    def.stats.top_speed = -6;
    assert_int_equal(hsim_bike_add(scene->world, &def, &error), 0);
    assert_string_equal(error.message,
                        "def.stats.top_speed: wanted a number from 1 to 200, found -6");
    assert_int_equal(hsim_bike_push(scene->world, scene->bike, (HsimVec3){0, NAN, 0}, &error),
                     HSIM_ERROR_NOT_FINITE);
    assert_string_equal(error.message, "change.y: wanted a finite number, found NaN");

    HsimWorldDef world_def = hsim_world_def();
    world_def.max_bikes = HSIM_MAX_BIKES + 1;
    assert_null(hsim_world_create(&world_def, &error));
    assert_string_equal(error.message, "def.max_bikes: wanted a number from 1 to 256, found 257");
    world_def = hsim_world_def();
    world_def.simd = hsim_simd_available(HSIM_SIMD_NEON) ? HSIM_SIMD_SSE2 : HSIM_SIMD_NEON;
    assert_null(hsim_world_create(&world_def, &error));
    assert_int_equal(error.status, HSIM_ERROR_UNSUPPORTED);
}

static void setting_one_thing_disturbs_nothing_else(void **state)
{
    const Scene *scene = *state;
    HsimBikeDef def;
    assert_ok(hsim_bike_get_def(scene->world, scene->bike, &def));
    assert_ok(hsim_bike_set_pose(scene->world, scene->bike, &def.pose, NULL));
    const uint64_t hash = hsim_world_hash(scene->world);

    HsimBikeDef other = hsim_bike_def(HSIM_BIKE_CRUISER);
    other.footprint.mode = HSIM_FOOTPRINT_CENTRE_ONLY;
    const HsimBikeDef *defs[] = {&other, &def};
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        assert_ok(hsim_bike_set_pose(scene->world, scene->bike, &defs[i]->pose, NULL));
        assert_ok(hsim_bike_set_velocity(scene->world, scene->bike, defs[i]->velocity, NULL));
        assert_ok(hsim_bike_set_stats(scene->world, scene->bike, &defs[i]->stats, NULL));
        assert_ok(hsim_bike_set_footprint(scene->world, scene->bike, &defs[i]->footprint, NULL));
        assert_ok(hsim_bike_set_meter(scene->world, scene->bike, i == 0 ? 0.5f : 0.0f, NULL));
        HsimBikeDef found;
        assert_ok(hsim_bike_get_def(scene->world, scene->bike, &found));
        assert_memory_equal(&found, defs[i], sizeof found);
        assert_int_equal(hsim_world_hash(scene->world) == hash, i == 1);
    }
}

static void a_push_adds_velocity_and_the_strongest_burst_counts(void **state)
{
    const Scene *scene = *state;
    const HsimBikeState before = state_of(scene->world, scene->bike);
    assert_ok(hsim_bike_push(scene->world, scene->bike, (HsimVec3){0, 3, 0}, NULL));
    assert_ok(hsim_bike_boost(scene->world, scene->bike, 9.0f, 0.0f, NULL)); /* Over at once. */
    assert_ok(hsim_bike_boost(scene->world, scene->bike, 2.0f, 1.0f, NULL));
    assert_ok(hsim_bike_boost(scene->world, scene->bike, 1.5f, 3.0f, NULL));
    const HsimBikeState after = state_of(scene->world, scene->bike);
    assert_near(after.velocity.y, before.velocity.y + 3, 1e-6);
    assert_true(before.burst_multiplier == 1 && after.burst_multiplier == 2 &&
                after.burst_time == 1);
    assert_ok(hsim_world_step(scene->world, 180));
    assert_true(state_of(scene->world, scene->bike).burst_multiplier == 1);
}

static void auto_play_ignores_the_host_and_hands_back_with_hands_off(void **state)
{
    const Scene *scene = *state;
    assert_ok(hsim_bike_auto_play(scene->world, scene->bike, HSIM_AI_HARD));
    assert_ok(hsim_world_step(scene->world, 1));
    const uint64_t hash = hsim_world_hash(scene->world);
    assert_ok(
        hsim_bike_set_intent(scene->world, scene->bike, &(HsimControlIntent){.throttle = -1}));
    assert_int_equal(hsim_world_hash(scene->world), hash);
    assert_true(intent_of(scene).throttle > 0);
    assert_ok(hsim_bike_set_tag(scene->world, scene->bike, HSIM_TAG_AI, false));
    assert_true(intent_of(scene).throttle == 0);
}

static void events_carry_their_tick_and_last_for_one_call(void **state)
{
    const Scene *scene = *state;
    assert_ok(hsim_bike_push(scene->world, scene->bike, (HsimVec3){0, 25, 0}, NULL));
    assert_ok(hsim_world_step(scene->world, 400));
    static const HsimEventKind JUMP[] = {HSIM_EVENT_TAKE_OFF, HSIM_EVENT_LANDING,
                                         HSIM_EVENT_SPLASH};
    const HsimEvents events = hsim_world_events(scene->world);
    assert_true(events.count >= COUNT_OF(JUMP));
    for (size_t i = 0; i < COUNT_OF(JUMP); i++) {
        assert_int_equal(events.items[i].kind, JUMP[i]);
        assert_int_equal(events.items[i].bike, scene->bike);
    }
    assert_in_range(events.items[0].tick, 201, 210);
    assert_true(events.items[1].tick > 260 && events.items[1].value >= 0.12);
    assert_ok(hsim_world_step(scene->world, 0));
    assert_int_equal(hsim_world_events(scene->world).count, 0);
}

static void the_clock_stops_at_its_limit(void **state)
{
    (void)state;
    HsimWorldDef def = hsim_world_def();
    def.start_tick = HSIM_MAX_TICK - 2;
    HsimWorld *world = make_world(&def);
    assert_int_equal(hsim_world_step(world, 3), HSIM_ERROR_LIMIT);
    assert_ok(hsim_world_step(world, 2));
    assert_int_equal(hsim_world_tick(world), HSIM_MAX_TICK);
    assert_between(hsim_water_height(world, 0, 0), -1.4, 1.4);
    hsim_world_destroy(world);
}

static void failing_each_allocation_in_turn_gives_an_error_and_no_leak(void **state)
{
    (void)state;
    for (size_t fail_at = 1;; fail_at++) {
        CountingAllocator counter = {.fail_at = fail_at, .fill = 0xA5};
        HsimWorldDef def = hsim_world_def();
        def.allocator = counting_allocator(&counter);
        HsimError error = {0};
        HsimWorld *world = hsim_world_create(&def, &error);
        assert_int_equal(error.status, world ? HSIM_OK : HSIM_ERROR_NO_MEMORY);
        hsim_world_destroy(world);
        assert_int_equal(counter.live, 0);
        if (world) {
            assert_true(fail_at > 5 && counter.allocations < fail_at);
            return;
        }
    }
}

static void a_getter_with_no_status_gives_zero_for_null(void **state)
{
    (void)state;
    assert_true(hsim_world_tick(NULL) == 0 && hsim_world_hash(NULL) == 0);
    assert_true(hsim_world_bikes(NULL, NULL, 0) == 0 && hsim_world_events(NULL).count == 0);
    assert_true(hsim_race_standings(NULL, NULL, 0) == 0 && !hsim_race_in_progress(NULL));
    assert_true(hsim_world_save_size(NULL) == 0 && !hsim_track_info(NULL));
    assert_true(isnan(hsim_water_height(NULL, 0, 0)));
    assert_null(hsim_world_create(NULL, NULL));
    hsim_world_destroy(NULL);
}

#define WITH_SCENE(test) cmocka_unit_test_setup_teardown(test, ride_a_while, destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SCENE(an_intent_that_is_not_finite_is_refused),
        WITH_SCENE(axes_are_clamped_and_rounded_to_the_networks_grid),
        cmocka_unit_test(any_eight_bytes_unpack_to_an_intent_that_survives_another_trip),
        WITH_SCENE(an_id_is_stale_once_its_bike_is_removed_even_if_the_slot_is_reused),
        WITH_SCENE(a_full_world_refuses_another_bike),
        cmocka_unit_test(bikes_added_on_one_spot_part_gently_and_ride_off),
        WITH_SCENE(a_bad_value_is_named_with_its_range),
        WITH_SCENE(setting_one_thing_disturbs_nothing_else),
        WITH_SCENE(a_push_adds_velocity_and_the_strongest_burst_counts),
        WITH_SCENE(auto_play_ignores_the_host_and_hands_back_with_hands_off),
        WITH_SCENE(events_carry_their_tick_and_last_for_one_call),
        cmocka_unit_test(the_clock_stops_at_its_limit),
        cmocka_unit_test(failing_each_allocation_in_turn_gives_an_error_and_no_leak),
        cmocka_unit_test(a_getter_with_no_status_gives_zero_for_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
