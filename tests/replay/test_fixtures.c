/* Files as each behaviour version wrote them, which every later release must still read. Beside
 * each lies all that it holds, as text.
 *
 * With --write, this makes the present version's files. Those of a release are never made again. */
#include <cJSON.h>
#include <inttypes.h>

#include "replay/scenario.h"

#define TEXT_SIZE 65536

static Path fixture_path(const char *name, uint32_t version, const char *ending)
{
    char relative[128];
    snprintf(relative, sizeof relative, "tests/replay/fixtures/%s-%" PRIu32 ".%s", name, version,
             ending);
    return source_path(relative);
}

static Bytes read_fixture(const char *name, uint32_t version, const char *ending)
{
    Bytes file;
    file.data = (uint8_t *)read_file(fixture_path(name, version, ending).text, &file.size);
    return file;
}

typedef struct Listing {
    char text[TEXT_SIZE];
    size_t length;
} Listing;

#define list(listing, ...)                                                                         \
    ((listing)->length += (size_t)snprintf((listing)->text + (listing)->length,                    \
                                           TEXT_SIZE - (listing)->length, __VA_ARGS__))

static void list_json(Listing *listing, const char *json)
{
    cJSON *parsed = cJSON_ParseWithOpts(json, NULL, true);
    assert_non_null(parsed);
    cJSON_Delete(parsed);
    list(listing, "%s\n", json);
    assert_true(listing->length < TEXT_SIZE / 2);
}

static void list_save(Listing *listing, const void *save, size_t size)
{
    static char json[TEXT_SIZE / 4];
    size_t length = 0;
    assert_ok(hsim_save_to_json(save, size, json, sizeof json, &length, NULL));
    list_json(listing, json);
}

static void list_replay(Listing *listing, const HsimReplay *replay)
{
    const HsimReplayInfo *info = hsim_replay_info(replay);
    list(listing, "%s, ticks %" PRIu64 " to %" PRIu64 ", hash %016" PRIx64 "\n", info->track_name,
         info->first_tick, info->last_tick, info->hash);
    HsimReplayInput input;
    for (uint32_t i = 0; hsim_replay_get_input(replay, i, &input) == HSIM_OK; i++) {
        char json[HSIM_COMMAND_JSON_SIZE];
        size_t length = 0;
        assert_ok(hsim_command_to_json(&input.command, json, sizeof json, &length, NULL));
        list(listing, "input after tick %" PRIu64 ": ", input.tick);
        list_json(listing, json);
    }
    HsimKeyframe keyframe;
    for (uint32_t i = 0; hsim_replay_get_keyframe(replay, i, &keyframe) == HSIM_OK; i++) {
        list(listing, "keyframe at tick %" PRIu64 ": ", keyframe.tick);
        list_save(listing, keyframe.save, keyframe.size);
    }
    list(listing, "phase %d after %.6f s\n", (int)info->race.phase, info->race.time);
    for (uint32_t i = 0; i < info->standing_count; i++)
        list(listing, "place %" PRIu32 ": bike %" PRIu32 " at %.6f m\n", info->standings[i].place,
             info->standings[i].bike, info->standings[i].distance);
}

/* A later release may print more members, but must still print these. */
static void assert_holds(const cJSON *found, const cJSON *wanted)
{
    assert_non_null(found);
    if (!wanted->child)
        assert_true(cJSON_Compare(found, wanted, true));
    if (cJSON_IsArray(wanted))
        assert_int_equal(cJSON_GetArraySize(found), cJSON_GetArraySize(wanted));
    int index = 0;
    for (const cJSON *item = wanted->child; item; item = item->next)
        assert_holds(item->string ? cJSON_GetObjectItemCaseSensitive(found, item->string)
                                  : cJSON_GetArrayItem(found, index++),
                     item);
}

static void assert_listed(const Listing *listing, const char *name, uint32_t version)
{
    const Bytes file = read_fixture(name, version, "txt");
    const char *found = listing->text;
    for (const char *wanted = (const char *)file.data; *wanted || *found;) {
        if (*wanted != '{') {
            assert_int_equal(*found++, *wanted++);
            continue;
        }
        cJSON *objects[] = {cJSON_ParseWithOpts(found, &found, false),
                            cJSON_ParseWithOpts(wanted, &wanted, false)};
        assert_holds(objects[0], objects[1]);
        cJSON_Delete(objects[0]);
        cJSON_Delete(objects[1]);
    }
    free(file.data);
}

static void assert_fate(uint32_t version, HsimStatus status, const HsimError *error)
{
    if (version != HSIM_BEHAVIOUR_VERSION)
        assert_contains(error->message, "behaviour version differs");
    else if (status != HSIM_OK)
        fail_msg("%s; if that is meant, raise HSIM_BEHAVIOUR_VERSION and run this with --write",
                 error->message);
}

static HsimWorld *small_world(const HsimTrack *track)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = 2;
    def.seed = 7;
    return make_world(&def);
}

static void every_versions_save_reads_whole_and_restores(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorld *world = small_world(track);
    for (uint32_t version = 1; version <= HSIM_BEHAVIOUR_VERSION; version++) {
        const Bytes save = read_fixture("save", version, "bin");
        Listing listing = {0};
        list_save(&listing, save.data, save.size);
        assert_listed(&listing, "save", version);
        restore(world, save);
        free(save.data);
    }
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void every_versions_replay_reads_whole_and_this_ones_verifies(void **state)
{
    (void)state;
    for (uint32_t version = 1; version <= HSIM_BEHAVIOUR_VERSION; version++) {
        const Bytes file = read_fixture("replay", version, "bin");
        HsimReplay *replay = open_replay(file);
        Listing listing = {0};
        list_replay(&listing, replay);
        assert_listed(&listing, "replay", version);
        HsimError error = {0};
        assert_fate(version, hsim_replay_verify(replay, NULL, NULL, NULL, 0, &error), &error);
        hsim_replay_destroy(replay);
        free(file.data);
    }
}

/* Four seconds of a race, with every kind of command but the move of a platform. */
static void ride(HsimWorld *world)
{
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeDef stunt = hsim_bike_def(HSIM_BIKE_STUNT);
    assert_ok(hsim_bike_remove(world, add_bike(world, &racer)));
    assert_ok(hsim_world_reset(world));
    const HsimBikeId host = add_bike(world, &racer);
    const HsimBikeId rival = add_bike(world, &stunt);
    assert_ok(hsim_bike_auto_play(world, rival, HSIM_AI_HARD));
    assert_ok(hsim_bike_set_tag(world, host, HSIM_TAG_RACING, true));
    assert_ok(hsim_bike_set_pose(world, host, &(HsimPose){{1, 2, 3}, 0.5f, 0.25f, -1}, NULL));
    assert_ok(hsim_bike_set_velocity(world, host, (HsimVec3){4, 5, 6}, NULL));
    assert_ok(hsim_bike_respawn(world, host));
    assert_ok(hsim_race_start(world, &(HsimRaceDef){2, 0.5f, 3, true, false, true}, NULL));
    assert_ok(hsim_bike_set_intent(world, host, &(HsimControlIntent){.throttle = 1}));
    assert_ok(hsim_world_step(world, 100));
    HsimPackedBike packed;
    assert_ok(hsim_bike_pack(world, rival, &packed));

    const Bytes light = light_save_of(world);
    restore(world, light);
    free(light.data);
    assert_ok(hsim_bike_push(world, host, (HsimVec3){1, 2, 0.5f}, NULL));
    assert_ok(hsim_bike_set_meter(world, host, 0.75f, NULL));
    assert_ok(hsim_bike_boost(world, rival, 1.5f, 2, NULL));
    assert_ok(hsim_bike_set_stats(world, host, &stunt.stats, NULL));
    assert_ok(hsim_bike_set_footprint(world, host, &stunt.footprint, NULL));
    assert_ok(hsim_world_set_sea_state(world, &(HsimSeaState){5, 1.5f, 0.5f, 0.25f}, 4, NULL));
    const HsimControlIntent turn = {0.9f, -0.25f, 0.1f, 0.02f, true, true, 5};
    assert_ok(hsim_bike_set_intent(world, host, &turn));
    assert_ok(hsim_world_step(world, 70));

    assert_ok(hsim_bike_correct(world, rival, &packed, NULL));
    assert_ok(hsim_race_enter(world, host, &(HsimRaceEntry){20, 1, 0.25f, 5, 0.5f}, NULL));
    assert_ok(hsim_bike_set_moves(world, host, HSIM_ALL_MOVES, NULL));
    assert_ok(hsim_bike_set_filter(world, host, (HsimFilter){2, 5}, NULL));
    assert_ok(hsim_bike_hit(world, rival, &(HsimHit){{1, 4, 2}, 3, HSIM_CANCEL_ALL}, NULL));
    assert_ok(hsim_world_set_seed(world, 11));
    assert_ok(hsim_world_step(world, 70));
}

/* A kind that no fixture holds could change its bytes unnoticed. */
static void a_new_fixture_holds_every_kind_of_command_that_its_track_allows(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorld *world = small_world(track);
    HsimRecorder *recorder = make_recorder(world, 120);
    ride(world);
    const Bytes file = recording_of(recorder);
    HsimReplay *replay = open_replay(file);
    bool held[HSIM_COMMAND_KIND_COUNT] = {false};
    HsimReplayInput input;
    for (uint32_t i = 0; hsim_replay_get_input(replay, i, &input) == HSIM_OK; i++)
        held[input.command.kind] = true;
    for (uint32_t kind = 0; kind < HSIM_COMMAND_KIND_COUNT; kind++)
        if (!held[kind] && kind != HSIM_COMMAND_MOVE_PLATFORM)
            fail_msg("ride() issues no command of kind %" PRIu32, kind);
    hsim_replay_destroy(replay);
    free(file.data);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void write_fixture(const char *name, const char *ending, const void *bytes, size_t size)
{
    FILE *file = fopen(fixture_path(name, HSIM_BEHAVIOUR_VERSION, ending).text, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void write_this_versions_files(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorld *world = small_world(track);
    HsimRecorder *recorder = make_recorder(world, 120);
    ride(world);
    const Bytes save = save_of(world);
    const Bytes file = recording_of(recorder);
    HsimReplay *replay = open_replay(file);
    static Listing listings[2];
    list_save(&listings[0], save.data, save.size);
    list_replay(&listings[1], replay);
    write_fixture("save", "bin", save.data, save.size);
    write_fixture("save", "txt", listings[0].text, listings[0].length);
    write_fixture("replay", "bin", file.data, file.size);
    write_fixture("replay", "txt", listings[1].text, listings[1].length);
    hsim_replay_destroy(replay);
    free(file.data);
    free(save.data);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest writer[] = {cmocka_unit_test(write_this_versions_files)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_fixture_holds_every_kind_of_command_that_its_track_allows),
        cmocka_unit_test(every_versions_save_reads_whole_and_restores),
        cmocka_unit_test(every_versions_replay_reads_whole_and_this_ones_verifies),
    };
    if (argc == 2 && strcmp(argv[1], "--write") == 0)
        return cmocka_run_group_tests(writer, NULL, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
