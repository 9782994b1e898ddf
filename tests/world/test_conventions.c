/* Version numbers, valid ids, and defs that did not start from their functions. */
#include "support/support.h"

#define assert_refused_as_zeroed(succeeded, function)                                              \
    do {                                                                                           \
        HsimError error = {0};                                                                     \
        assert_false(succeeded);                                                                   \
        assert_contains(error.message, "starts from " function);                                   \
    } while (0)

static void the_numbers_of_the_version_spell_its_text(void **state)
{
    (void)state;
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", HSIM_VERSION_MAJOR, HSIM_VERSION_MINOR,
             HSIM_VERSION_PATCH);
    assert_string_equal(text, HSIM_VERSION);
}

static void an_id_is_valid_until_its_bike_is_removed(void **state)
{
    (void)state;
    const HsimWorldDef def = hsim_world_def();
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    HsimWorld *world = make_world(&def);
    assert_false(hsim_bike_is_valid(world, 0));
    const HsimBikeId bike = add_bike(world, &racer);
    assert_true(hsim_bike_is_valid(world, bike));
    assert_false(hsim_bike_is_valid(NULL, bike) || hsim_bike_is_valid(world, UINT32_MAX));
    assert_ok(hsim_bike_remove(world, bike));
    assert_int_equal(hsim_bike_slot(add_bike(world, &racer)), hsim_bike_slot(bike));
    assert_false(hsim_bike_is_valid(world, bike));
    hsim_world_destroy(world);
}

static HsimReplay *replay_of(HsimRecorder *recorder)
{
    const void *bytes;
    size_t size;
    assert_ok(hsim_recorder_get_bytes(recorder, &bytes, &size, NULL));
    HsimReplay *replay = hsim_replay_open(bytes, size, NULL, NULL);
    assert_non_null(replay);
    hsim_recorder_destroy(recorder);
    return replay;
}

static void a_zeroed_def_is_refused_by_the_name_of_its_function(void **state)
{
    (void)state;
    assert_refused_as_zeroed(hsim_world_create(&(HsimWorldDef){0}, &error), "hsim_world_def()");
    const HsimWorldDef sized = {.max_bikes = 8, .tick_rate = 60, .max_events = 100};
    assert_refused_as_zeroed(hsim_world_create(&sized, &error), "hsim_world_def()");
    assert_refused_as_zeroed(hsim_track_create(&(HsimTrackDef){0}, &error), "hsim_track_def()");
    HsimSeaDef sea = hsim_sea_def();
    assert_refused_as_zeroed(hsim_sea_set_spectrum(&sea, &(HsimSpectrumDef){0}, &error) == HSIM_OK,
                             "hsim_spectrum_def()");

    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    assert_refused_as_zeroed(hsim_bike_add(world, &(HsimBikeDef){0}, &error), "hsim_bike_def()");
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId bike = add_bike(world, &racer);
    assert_refused_as_zeroed(hsim_bike_set_stats(world, bike, &(HsimBikeStats){0}, &error) ==
                                 HSIM_OK,
                             "hsim_bike_def().stats");
    assert_refused_as_zeroed(hsim_bike_set_footprint(world, bike, &(HsimFootprint){0}, &error) ==
                                 HSIM_OK,
                             "hsim_footprint()");
    assert_refused_as_zeroed(hsim_race_start(world, &(HsimRaceDef){0}, &error) == HSIM_OK,
                             "hsim_race_def()");
    assert_refused_as_zeroed(hsim_recorder_create(world, &(HsimRecorderDef){0}, &error),
                             "hsim_recorder_def()");

    HsimReplay *replay = replay_of(hsim_recorder_create(world, NULL, NULL));
    assert_refused_as_zeroed(hsim_player_create(replay, &(HsimPlayerDef){0}, &error),
                             "hsim_player_def()");
    assert_refused_as_zeroed(hsim_replay_rerecord(replay, &(HsimRerecordDef){0}, &error),
                             "hsim_rerecord_def()");
    hsim_replay_destroy(replay);
    hsim_world_destroy(world);
}

static void a_def_from_its_function_may_turn_everything_off(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.wakes = def.bike_contacts = false;
    def.max_events = 0;
    HsimWorld *world = make_world(&def);
    HsimRecorderDef recording = hsim_recorder_def();
    recording.embed_track = false;
    HsimRecorder *recorder = hsim_recorder_create(world, &recording, NULL);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    add_bike(world, &racer);
    HsimRaceDef race = hsim_race_def();
    race.countdown = 0;
    race.rescue = false;
    assert_ok(hsim_race_start(world, &race, NULL));
    assert_ok(hsim_world_step(world, 10));

    HsimReplay *replay = replay_of(recorder);
    HsimPlayerDef playing = hsim_player_def();
    playing.track = track;
    assert_ok(hsim_replay_verify(replay, &playing, NULL, NULL, 0, NULL));
    hsim_replay_destroy(replay);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

/* Only the members that release 1.0.0 had are named. */
static void defs_that_are_filled_member_by_member_give_the_default_world(void **state)
{
    (void)state;
    const HsimWorldDef world_defs[] = {
        hsim_world_def(),
        {.max_bikes = 8, .tick_rate = 60, .max_events = 64, .wakes = true, .bike_contacts = true}};
    const HsimBikeDef bike_defs[] = {hsim_bike_def(HSIM_BIKE_RACER),
                                     {.stats = {.mass = 150,
                                                .hover_height = 1.2f,
                                                .hover_spring = 34,
                                                .hover_damper = 8.5f,
                                                .acceleration = 19,
                                                .top_speed = 28,
                                                .turn_torque = 4,
                                                .lateral_drag = 8,
                                                .surface_follow = 0.85f,
                                                .boost = 1.6f},
                                      .footprint = hsim_footprint(),
                                      .pose.position.y = 1.2f,
                                      .tags = HSIM_TAG_RACING,
                                      .ai_level = HSIM_AI_STANDARD}};
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        HsimWorld *world = make_world(&world_defs[i]);
        add_bike(world, &bike_defs[i]);
        hashes[i] = hsim_world_hash(world);
        hsim_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_numbers_of_the_version_spell_its_text),
        cmocka_unit_test(an_id_is_valid_until_its_bike_is_removed),
        cmocka_unit_test(a_zeroed_def_is_refused_by_the_name_of_its_function),
        cmocka_unit_test(a_def_from_its_function_may_turn_everything_off),
        cmocka_unit_test(defs_that_are_filled_member_by_member_give_the_default_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
