/* Files as each behaviour version wrote them, which every later release must still read. Beside
 * each save and replay lies all that it holds, as text.
 *
 *     replay    every kind of command, and the track that it was recorded on
 *     save      the state at the end of that replay
 *     light     the same, as a light save
 *     files     a replay that begins in mid-race, on a track of several files
 *     env       the save of an env, which only releases of the same behaviour version restore
 *
 * With --write, this makes the present version's files. Those of a release are never made again. */
#include <cJSON.h>
#include <inttypes.h>

#include "replay/fixture_races.h"

#define TEXT_SIZE 131072
#define FIRST_ENV_VERSION 2

typedef struct FixtureKind {
    const char *name;
    uint32_t first_version;
} FixtureKind;

static const FixtureKind SAVES[] = {{"save", 1}, {"light", 2}};
static const FixtureKind REPLAYS[] = {{"replay", 1}, {"files", 2}};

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
    for (uint32_t i = 0; i < info->standing_count; i++) {
        const HsimRaceProgress *bike = &info->standings[i];
        list(listing, "place %" PRIu32 ": bike %" PRIu32 " at %.6f m\n", bike->place, bike->bike,
             bike->distance);
        if (info->behaviour_version > 1)
            list(listing, "  clock %.6f s, finish %.6f s, best lap %.6f s, timed out %d\n",
                 bike->time, bike->finish_time, bike->best_lap, bike->timed_out);
    }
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

static void assert_save_opens(const char *name, uint32_t version)
{
    const Bytes save = read_fixture(name, version, "bin");
    Listing listing = {0};
    list_save(&listing, save.data, save.size);
    assert_listed(&listing, name, version);

    HsimTrack *track = fixture_track(version);
    HsimWorld *world = fixture_world(track);
    restore(world, save);
    assert_int_equal(hsim_world_bikes(world, NULL, 0), 2);
    assert_ok(hsim_world_step(world, 60));
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    free(save.data);
}

static void every_versions_saves_read_whole_and_restore(void **state)
{
    (void)state;
    for (const FixtureKind *kind = SAVES; kind < SAVES + COUNT_OF(SAVES); kind++)
        for (uint32_t version = kind->first_version; version <= HSIM_BEHAVIOUR_VERSION; version++)
            assert_save_opens(kind->name, version);
}

static void assert_replay_opens(const char *name, uint32_t version)
{
    const Bytes file = read_fixture(name, version, "bin");
    HsimReplay *replay = open_replay(file);
    Listing listing = {0};
    list_replay(&listing, replay);
    assert_listed(&listing, name, version);
    HsimError error = {0};
    assert_fate(version, hsim_replay_verify(replay, NULL, NULL, NULL, 0, &error), &error);

    /* This loads the replay's own track, checks both of its hashes and applies every command. */
    HsimRecorder *again = hsim_replay_rerecord(replay, NULL, &error);
    if (!again)
        fail_msg("%s-%" PRIu32 ": %s", name, version, error.message);
    hsim_recorder_destroy(again);
    hsim_replay_destroy(replay);
    free(file.data);
}

static void every_versions_replays_read_whole_and_rerecord_and_this_ones_verify(void **state)
{
    (void)state;
    for (const FixtureKind *kind = REPLAYS; kind < REPLAYS + COUNT_OF(REPLAYS); kind++)
        for (uint32_t version = kind->first_version; version <= HSIM_BEHAVIOUR_VERSION; version++)
            assert_replay_opens(kind->name, version);
}

static void an_envs_save_restores_only_in_its_own_version(void **state)
{
    (void)state;
    for (uint32_t version = FIRST_ENV_VERSION; version <= HSIM_BEHAVIOUR_VERSION; version++) {
        const Bytes save = read_fixture("env", version, "bin");
        HsimTrack *track = fixture_track(version);
        HsimEnv *env = fixture_env(track);
        const bool is_own = version == HSIM_BEHAVIOUR_VERSION;
        assert_int_equal(hsim_env_restore(env, save.data, save.size, NULL),
                         is_own ? HSIM_OK : HSIM_ERROR_VERSION);
        if (is_own) {
            const Bytes again = {malloc(save.size), save.size};
            assert_ok(hsim_env_save(env, again.data, again.size, NULL));
            assert_memory_equal(again.data, save.data, save.size);
            free(again.data);
        }
        hsim_env_destroy(env);
        hsim_track_destroy(track);
        free(save.data);
    }
}

/* A kind that no fixture holds could change its bytes unnoticed. */
static void a_new_fixture_holds_every_kind_of_command(void **state)
{
    (void)state;
    const FixtureRace race = ride_every_command();
    HsimReplay *replay = open_replay(race.replay);
    for (HsimCommandKind kind = 0; kind < HSIM_COMMAND_KIND_COUNT; kind++)
        if (count_inputs(replay, kind) == 0)
            fail_msg("ride_every_command() issues no command of kind %d", (int)kind);
    hsim_replay_destroy(replay);
    fixture_race_free(race);
}

static uint32_t track_kind(const char *name, uint32_t version)
{
    const Bytes file = read_fixture(name, version, "bin");
    uint32_t kind;
    memcpy(&kind, section_of(file, "TRAK").data, sizeof kind);
    free(file.data);
    return kind;
}

static void the_fixtures_hold_every_kind_of_track(void **state)
{
    (void)state;
    assert_int_equal(track_kind("replay", 1), 1);
    assert_int_equal(track_kind("replay", 2), 2);
    assert_int_equal(track_kind("files", 2), 3);
}

static void write_fixture(const char *name, const char *ending, const void *bytes, size_t size)
{
    FILE *file = fopen(fixture_path(name, HSIM_BEHAVIOUR_VERSION, ending).text, "wbx");
    if (!file)
        fail_msg("%s exists, and a released fixture never changes", name);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void write_save(const char *name, Bytes save)
{
    Listing listing = {0};
    list_save(&listing, save.data, save.size);
    write_fixture(name, "bin", save.data, save.size);
    write_fixture(name, "txt", listing.text, listing.length);
}

static void write_replay(const char *name, Bytes file)
{
    HsimReplay *replay = open_replay(file);
    Listing listing = {0};
    list_replay(&listing, replay);
    write_fixture(name, "bin", file.data, file.size);
    write_fixture(name, "txt", listing.text, listing.length);
    hsim_replay_destroy(replay);
}

static void write_this_versions_files(void **state)
{
    (void)state;
    const FixtureRace commands = ride_every_command(), files = ride_track_of_files();
    write_replay("replay", commands.replay);
    write_save("save", commands.save);
    write_save("light", commands.light_save);
    write_replay("files", files.replay);
    fixture_race_free(commands);
    fixture_race_free(files);
    const Bytes env = ride_env();
    write_fixture("env", "bin", env.data, env.size);
    free(env.data);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest writer[] = {cmocka_unit_test(write_this_versions_files)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_fixture_holds_every_kind_of_command),
        cmocka_unit_test(the_fixtures_hold_every_kind_of_track),
        cmocka_unit_test(an_envs_save_restores_only_in_its_own_version),
        cmocka_unit_test(every_versions_saves_read_whole_and_restore),
        cmocka_unit_test(every_versions_replays_read_whole_and_rerecord_and_this_ones_verify),
    };
    if (argc == 2 && strcmp(argv[1], "--write") == 0)
        return cmocka_run_group_tests(writer, NULL, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
