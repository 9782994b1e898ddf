/* Files that release 1.0.0 made, in release1/, which never change. Each replay stops in the middle
 * of a one-lap race of two AI bikes, half a second into a burst. The one on lagoon has every kind
 * of command before that, and its last state is also there as a light save. */
#include "replay/scenario.h"
#include "snapshot/struct_track.h"

typedef struct OldRace {
    const char *name;
    double winning_time_s; /* When 1.0.0 rode on to the finish. */
} OldRace;

static const OldRace RACES[] = {{"lagoon", 36.96},    {"structs", 20.21}, {"model", 18.38},
                                {"instanced", 18.26}, {"skinned", 18.26}, {"skipped", 18.29}};

static Path old_path(const char *name, const char *ending)
{
    char relative[128];
    snprintf(relative, sizeof relative, "tests/snapshot/release1/%s.%s", name, ending);
    return source_path(relative);
}

static Bytes old_file(const char *name, const char *ending)
{
    Bytes file;
    file.data = (uint8_t *)read_file(old_path(name, ending).text, &file.size);
    return file;
}

static HsimReplay *old_replay(const char *name)
{
    const Bytes file = old_file(name, "replay");
    HsimReplay *replay = open_replay(file);
    free(file.data);
    return replay;
}

/* As this release loads it. */
static HsimTrack *track_of(const char *name)
{
    const HsimTrackDef def = struct_track_def();
    if (strcmp(name, def.name) == 0)
        return make_track(&def);
    if (strcmp(name, "lagoon") == 0)
        return make_builtin(name);
    HsimLoadOptions options = hsim_load_options();
    options.skip_missing = strcmp(name, "skipped") == 0;
    HsimError error;
    HsimTrack *track = hsim_track_load(old_path(name, "json").text, &options, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

static HsimWorld *two_bike_world(const HsimTrack *track)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = 2;
    return make_world(&def);
}

static Bytes last_save(const HsimReplay *replay)
{
    HsimKeyframe keyframe;
    assert_ok(
        hsim_replay_get_keyframe(replay, hsim_replay_info(replay)->keyframe_count - 1, &keyframe));
    return (Bytes){(uint8_t *)keyframe.save, keyframe.size};
}

/* Only the fields whose meaning has changed may differ. */
static void assert_carried_over(const HsimWorld *world, Bytes old)
{
    static const char *const KEPT[] = {"world.",  "race.",      "pose.", ".velocity.", ".stats.",
                                       ".intent", ".footprint", ".lap",  ".meter",     "splashes"};
    static HsimDifference differences[1024];
    const Bytes now = save_of(world);
    uint32_t count = 0;
    assert_ok(hsim_save_diff(old.data, old.size, now.data, now.size, differences,
                             COUNT_OF(differences), &count, NULL));
    assert_in_range(count, 2, COUNT_OF(differences));
    assert_string_equal(differences[1].field, "layout_version");
    for (uint32_t i = 0; i < count; i++)
        for (size_t k = 0; k < COUNT_OF(KEPT); k++)
            if (strstr(differences[i].field, KEPT[k]))
                fail_msg("%s has changed", differences[i].field);
    free(now.data);
}

static void assert_races_on(HsimWorld *world, const HsimReplayInfo *old, double winning_time_s)
{
    HsimRaceProgress standings[2];
    assert_int_equal(hsim_world_tick(world), old->last_tick);
    assert_int_equal(hsim_race_standings(world, standings, 2), 2);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(standings[i].bike, old->standings[i].bike);
        assert_int_equal(standings[i].gates_crossed, old->standings[i].gates_crossed);
        assert_near(standings[i].distance, old->standings[i].distance, 10);
    }
    HsimBikeId first;
    hsim_world_bikes(world, &first, 1);
    assert_near(state_of(world, first).burst_multiplier, 1.5, 0);
    assert_near(state_of(world, first).burst_time, 1.5, 0.1);

    while (hsim_race_in_progress(world))
        assert_ok(hsim_world_step(world, 60));
    hsim_race_standings(world, standings, 2);
    assert_true(standings[1].finished);
    assert_int_equal(standings[0].rescues + standings[1].rescues, 0);
    assert_near(standings[0].finish_time, winning_time_s, 0.15 * winning_time_s);
}

static void each_track_keeps_its_hash_and_each_save_races_on(void **state)
{
    (void)state;
    for (const OldRace *race = RACES; race < RACES + COUNT_OF(RACES); race++) {
        HsimReplay *replay = old_replay(race->name);
        HsimTrack *track = track_of(race->name);
        HsimWorld *world = two_bike_world(track);
        assert_int_equal(hsim_track_info(track)->hash, hsim_replay_info(replay)->track_hash);
        restore(world, last_save(replay));
        assert_carried_over(world, last_save(replay));
        assert_races_on(world, hsim_replay_info(replay), race->winning_time_s);
        hsim_world_destroy(world);
        hsim_track_destroy(track);
        hsim_replay_destroy(replay);
    }
}

static void each_replay_is_refused_by_verify_and_can_be_recorded_again(void **state)
{
    (void)state;
    for (const OldRace *race = RACES; race < RACES + COUNT_OF(RACES); race++) {
        HsimReplay *old = old_replay(race->name);
        HsimError error;
        assert_int_equal(hsim_replay_verify(old, NULL, NULL, NULL, 0, &error), HSIM_ERROR_VERSION);
        assert_contains(error.message, "rerecord");

        HsimRecorder *recorder = hsim_replay_rerecord(old, NULL, &error);
        if (!recorder)
            fail_msg("%s: %s", race->name, error.message);
        HsimReplay *fresh = replay_of(recorder);
        assert_verifies(fresh);
        assert_int_equal(hsim_replay_info(fresh)->last_tick, hsim_replay_info(old)->last_tick);
        HsimReplayDiff diff;
        assert_ok(hsim_replay_diff(old, fresh, &diff, NULL, 0, NULL));
        assert_true(diff.equal_keyframe_count >= 1 && !diff.inputs_differ);
        hsim_replay_destroy(fresh);
        hsim_recorder_destroy(recorder);
        hsim_replay_destroy(old);
    }
}

static void a_light_save_races_on(void **state)
{
    (void)state;
    HsimReplay *replay = old_replay(RACES[0].name);
    HsimTrack *track = track_of(RACES[0].name);
    HsimWorld *world = two_bike_world(track);
    const Bytes save = old_file(RACES[0].name, "light");
    restore(world, save);
    assert_carried_over(world, save);
    assert_races_on(world, hsim_replay_info(replay), RACES[0].winning_time_s);
    free(save.data);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    hsim_replay_destroy(replay);
}

/* A changed byte is refused with the world as it was, or else leaves a state that is in range. */
static void an_old_save_need_not_be_trusted(void **state)
{
    (void)state;
    HsimReplay *replay = old_replay(RACES[0].name);
    HsimTrack *track = track_of(RACES[0].name);
    HsimWorld *world = two_bike_world(track);
    HsimWorld *checker = two_bike_world(track);
    const Bytes old = last_save(replay);
    Random random = {.seed = 1};
    size_t refused = 0;
    for (size_t at = 16; at < old.size; at++) {
        const Bytes save = copy_bytes(old.data, old.size);
        save.data[at] = (uint8_t)random_below(&random, 256);
        reseal(save);
        const uint64_t hash = hsim_world_hash(world);
        if (hsim_world_restore(world, save.data, save.size, NULL) == HSIM_OK) {
            assert_ok(hsim_world_step(world, 2));
            assert_ok(hsim_world_copy(checker, world, NULL));
        } else {
            assert_int_equal(hsim_world_hash(world), hash);
            refused++;
        }
        free(save.data);
    }
    assert_in_range(refused, old.size / 10, old.size / 2);
    hsim_world_destroy(checker);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    hsim_replay_destroy(replay);
}

static void old_trails_keep_their_paths_and_go_on(void **state)
{
    (void)state;
    HsimTrack *track = track_of("lagoon");
    HsimReplay *replay = old_replay("lagoon");
    HsimWorld *world = two_bike_world(track);
    const Bytes save = last_save(replay);
    assert_ok(hsim_world_restore(world, save.data, save.size, NULL));
    HsimBikeId bikes[2];
    assert_int_equal(hsim_world_bikes(world, bikes, 2), 2);
    float strength = 0;
    for (int32_t turn = 0; turn < 20; turn++) {
        HsimTrail trail;
        assert_ok(hsim_bike_get_trail(world, bikes[turn % 2], &trail));
        assert_int_equal(trail.point_count, HSIM_TRAIL_POINTS);
        const HsimTrailPoint *head = &trail.points[HSIM_TRAIL_POINTS - 1];
        const HsimVec3 at = state_of(world, bikes[turn % 2]).position;
        assert_between(hypotf(head->x - at.x, head->z - at.z), 0, 1);
        for (const HsimTrailPoint *crumb = trail.points; crumb + 1 < head; crumb++) {
            assert_near(hypotf(crumb[1].x - crumb->x, crumb[1].z - crumb->z), 2, 1e-3);
            strength += turn < 2 ? crumb->strength : 0;
        }
        assert_ok(hsim_world_step(world, (uint32_t)turn % 2));
    }
    assert_true(strength > 3);
    hsim_world_destroy(world);
    hsim_replay_destroy(replay);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_trails_keep_their_paths_and_go_on),
        cmocka_unit_test(each_track_keeps_its_hash_and_each_save_races_on),
        cmocka_unit_test(each_replay_is_refused_by_verify_and_can_be_recorded_again),
        cmocka_unit_test(a_light_save_races_on),
        cmocka_unit_test(an_old_save_need_not_be_trusted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
