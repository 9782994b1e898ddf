/* Playing, seeking, verifying and comparing. */
#include "replay/scenario.h"
#include "snapshot/save.h"

#define SEED 51
#define FIRST_TICK 40
#define TICKS 450
#define INTERVAL 100
#define NUDGE_TICK 175
#define NUDGE_M_S 0.015625f

typedef struct RecordedRun {
    uint64_t hashes[TICKS + 1];
    uint32_t event_counts[TICKS + 1];
    Bytes file;
    HsimReplay *replay;
} RecordedRun;

typedef struct PlayerFixture {
    HsimTrack *track;
    RecordedRun run;
} PlayerFixture;

/* The first bike is pushed by `nudge` after NUDGE_TICK. */
static RecordedRun record(const HsimTrack *track, float nudge, uint32_t ticks, uint32_t interval)
{
    HsimWorld *world = scenario_world(track, SEED);
    RecordedRun run = {.hashes = {scenario_run(world, SEED, FIRST_TICK)}};
    HsimRecorder *recorder = make_recorder(world, interval);
    for (uint32_t i = 1; i <= ticks; i++) {
        HsimBikeId bike = 0;
        hsim_world_bikes(world, &bike, 1);
        if (hsim_world_tick(world) == NUDGE_TICK)
            assert_ok(hsim_bike_push(world, bike, (HsimVec3){nudge, nudge, nudge}, NULL));
        run.hashes[i] = scenario_run(world, SEED, 1);
        run.event_counts[i] = hsim_world_events(world).count;
    }
    run.file = recording_of(recorder);
    run.replay = open_replay(run.file);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    return run;
}

static void free_run(const RecordedRun *run)
{
    hsim_replay_destroy(run->replay);
    free(run->file.data);
}

static int set_up(void **state)
{
    static PlayerFixture fixture;
    fixture.track = make_builtin("harbour");
    fixture.run = record(fixture.track, NUDGE_M_S, TICKS, INTERVAL);
    *state = &fixture;
    return 0;
}

static int tear_down(void **state)
{
    PlayerFixture *fixture = *state;
    free_run(&fixture->run);
    hsim_track_destroy(fixture->track);
    return 0;
}

static HsimPlayer *make_player(const HsimReplay *replay)
{
    HsimError error;
    HsimPlayer *player = hsim_player_create(replay, NULL, &error);
    if (!player)
        fail_msg("%s", error.message);
    return player;
}

static void a_replay_tells_what_it_holds(void **state)
{
    const PlayerFixture *fixture = *state;
    const HsimReplay *replay = fixture->run.replay;
    const HsimReplayInfo *info = hsim_replay_info(replay);
    assert_string_equal(info->library_version, hsim_version());
    assert_string_equal(info->track_name, hsim_track_info(fixture->track)->def.name);
    assert_int_equal(info->seed, SEED);
    assert_int_equal(info->first_tick, FIRST_TICK);
    assert_int_equal(info->last_tick, FIRST_TICK + TICKS);
    assert_int_equal(info->race.phase, HSIM_RACE_RUNNING);
    assert_true(info->has_track && info->standing_count > 0 && info->standings[0].distance > 10.0);

    uint64_t hash = 0;
    for (uint32_t i = 0; i <= TICKS; i++) {
        assert_ok(hsim_replay_get_hash(replay, FIRST_TICK + i, &hash));
        assert_int_equal(hash, fixture->run.hashes[i]);
    }
    assert_int_equal(hsim_replay_get_hash(replay, FIRST_TICK - 1, &hash), HSIM_ERROR_BAD_ARGUMENT);
    static const uint32_t STEPS[] = {0, 60, 160, 260, 360, TICKS};
    assert_int_equal(info->keyframe_count, COUNT_OF(STEPS));
    HsimKeyframe keyframe;
    for (uint32_t i = 0; i < COUNT_OF(STEPS); i++) {
        assert_ok(hsim_replay_get_keyframe(replay, i, &keyframe));
        assert_int_equal(keyframe.tick, FIRST_TICK + STEPS[i]);
        assert_int_equal(keyframe.hash, fixture->run.hashes[STEPS[i]]);
    }
    assert_int_equal(hsim_replay_get_keyframe(replay, 6, &keyframe), HSIM_ERROR_BAD_ARGUMENT);
}

static void playing_gives_each_ticks_state_and_events(void **state)
{
    const RecordedRun *run = &((PlayerFixture *)*state)->run;
    HsimPlayer *player = make_player(run->replay);
    const HsimWorld *world = hsim_player_world(player);
    assert_int_equal(hsim_world_hash(world), run->hashes[0]);
    for (uint32_t i = 1; i <= TICKS; i++) {
        assert_ok(hsim_player_step(player, NULL));
        assert_int_equal(hsim_player_tick(player), hsim_world_tick(world));
        assert_int_equal(hsim_world_hash(world), run->hashes[i]);
        assert_int_equal(hsim_world_events(world).count, run->event_counts[i]);
    }
    assert_int_equal(hsim_player_step(player, NULL), HSIM_ERROR_LIMIT);
    hsim_player_destroy(player);
}

static void seeking_is_exact_in_either_direction(void **state)
{
    const RecordedRun *run = &((PlayerFixture *)*state)->run;
    HsimPlayer *player = make_player(run->replay);
    static const uint32_t EDGES[] = {TICKS, TICKS, TICKS - 1, 0, 59, 60, 61, 60, 59, 0};
    Random random = {SEED, 0};
    for (uint32_t i = 0; i < 60; i++) {
        const uint32_t steps = i < COUNT_OF(EDGES) ? EDGES[i] : random_below(&random, TICKS + 1);
        assert_ok(hsim_player_seek(player, FIRST_TICK + steps, NULL));
        assert_int_equal(hsim_player_tick(player), FIRST_TICK + steps);
        assert_int_equal(hsim_world_hash(hsim_player_world(player)), run->hashes[steps]);
    }
    HsimError error;
    assert_int_equal(hsim_player_seek(player, 0, &error), HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "wanted one from 40 to 490, found 0");
    hsim_player_destroy(player);
}

/* The run's replay, opened after its nudge has been edited to have these bits in the bike's id and
 * in its first number. */
static HsimReplay *with_edited_nudge(const RecordedRun *run, uint8_t bike_bits, uint8_t number_bits)
{
    const float nudge[] = {NUDGE_M_S, NUDGE_M_S, NUDGE_M_S};
    const Bytes file = copy_bytes(run->file.data, run->file.size);
    uint8_t *at = section_of(file, "CMDS").data;
    while (memcmp(at, nudge, sizeof nudge) != 0)
        at++;
    at[-5] ^= bike_bits;
    at[2] ^= number_bits;
    reseal(file);
    HsimReplay *replay = open_replay(file);
    free(file.data);
    return replay;
}

static void verify_names_the_first_differing_tick_and_the_fields_at_the_next_keyframe(void **state)
{
    const RecordedRun *run = &((PlayerFixture *)*state)->run;
    HsimReplay *replay = with_edited_nudge(run, 0, 0x40);
    HsimDivergence divergence;
    HsimDifference differences[2048];
    HsimError error;
    assert_int_equal(hsim_replay_verify(replay, NULL, &divergence, differences, 2048, &error),
                     HSIM_ERROR_DESYNC);
    assert_contains(error.message, "tick 176: wanted hash");
    assert_true(divergence.found);
    assert_int_equal(divergence.tick, NUDGE_TICK + 1);
    assert_int_equal(divergence.first_hash, run->hashes[NUDGE_TICK + 1 - FIRST_TICK]);
    assert_int_not_equal(divergence.second_hash, divergence.first_hash);
    assert_int_equal(divergence.keyframe_tick, 2 * INTERVAL);
    bool named = false;
    for (uint32_t i = 0; i < divergence.difference_count; i++)
        named |= differences[i].bike && strstr(differences[i].field, "].motion.velocity.x");
    assert_true(named);

    HsimPlayer *player = make_player(replay);
    assert_int_equal(hsim_player_seek(player, NUDGE_TICK + 9, NULL), HSIM_ERROR_DESYNC);
    assert_int_equal(hsim_player_tick(player), NUDGE_TICK + 1);
    assert_ok(hsim_player_seek(player, divergence.keyframe_tick + 5, NULL));
    hsim_player_destroy(player);
    hsim_replay_destroy(replay);

    assert_ok(hsim_replay_verify(run->replay, NULL, &divergence, differences, 2048, NULL));
    assert_false(divergence.found);
}

static void a_player_verifies_in_parts(void **state)
{
    HsimReplay *replay = with_edited_nudge(&((PlayerFixture *)*state)->run, 0, 0x40);
    HsimPlayer *player = make_player(replay);
    HsimDivergence divergence;
    assert_ok(hsim_player_verify(player, NUDGE_TICK, &divergence, NULL, 0, NULL));
    assert_false(divergence.found);
    HsimError error;
    assert_int_equal(hsim_player_verify(player, NUDGE_TICK - 1, NULL, NULL, 0, &error),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "wanted one from 175 to 490, found 174");

    assert_int_equal(hsim_player_verify(player, NUDGE_TICK + 1, &divergence, NULL, 0, NULL),
                     HSIM_ERROR_DESYNC);
    assert_int_equal(divergence.tick, NUDGE_TICK + 1);
    assert_true(divergence.has_keyframe && divergence.difference_count > 0);
    assert_int_equal(hsim_player_verify(player, 2 * INTERVAL, NULL, NULL, 0, NULL),
                     HSIM_ERROR_DESYNC);

    assert_ok(hsim_player_seek(player, 2 * INTERVAL, NULL));
    assert_ok(hsim_player_verify(player, FIRST_TICK + TICKS, NULL, NULL, 0, NULL));
    assert_int_equal(hsim_player_verify(NULL, 0, NULL, NULL, 0, NULL), HSIM_ERROR_BAD_ARGUMENT);
    hsim_player_destroy(player);
    hsim_replay_destroy(replay);
}

static void verify_names_an_input_that_is_refused(void **state)
{
    HsimReplay *replay = with_edited_nudge(&((PlayerFixture *)*state)->run, 0x40, 0);
    HsimError error;
    assert_int_equal(hsim_replay_verify(replay, NULL, NULL, NULL, 0, &error), HSIM_ERROR_DESYNC);
    assert_contains(error.message, "was refused: bike: ");
    hsim_replay_destroy(replay);
}

static void assert_desync(Bytes file, uint64_t tick, const char *reason)
{
    reseal(file);
    HsimReplay *replay = open_replay(file);
    HsimDivergence divergence;
    HsimError error;
    assert_int_equal(hsim_replay_verify(replay, NULL, &divergence, NULL, 0, &error),
                     HSIM_ERROR_DESYNC);
    assert_contains(error.message, reason);
    assert_int_equal(divergence.tick, tick);
    hsim_replay_destroy(replay);
    free(file.data);
}

static void verify_checks_every_hash_the_keyframes_and_the_results(void **state)
{
    const Bytes original = ((PlayerFixture *)*state)->run.file;
    static const uint32_t STEPS[] = {0, 1, INTERVAL - FIRST_TICK, 333, TICKS};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        const Bytes file = copy_bytes(original.data, original.size);
        section_of(file, "HASH").data[8 * STEPS[i]] ^= 1;
        assert_desync(file, FIRST_TICK + STEPS[i], "wanted hash");
    }

    Bytes file = copy_bytes(original.data, original.size);
    const Bytes keyframes = section_of(file, "KEYS");
    const Bytes second = {keyframes.data + keyframes.size / 6 + 12, keyframes.size / 6 - 12};
    second.data[sizeof(SaveHeader) + 8] ^= 1; /* The seed. */
    reseal(second);
    assert_desync(file, INTERVAL, "keyframe at tick 100");

    file = copy_bytes(original.data, original.size);
    const Bytes results = section_of(file, "RSLT");
    results.data[results.size - 1] ^= 1;
    assert_desync(file, FIRST_TICK + TICKS, "off_course");
}

static void a_replay_with_only_a_hash_needs_that_track(void **state)
{
    const PlayerFixture *fixture = *state;
    HsimWorld *world = scenario_world(fixture->track, SEED);
    HsimRecorderDef recording = hsim_recorder_def();
    recording.embed_track = false;
    HsimRecorder *recorder = hsim_recorder_create(world, &recording, NULL);
    scenario_run(world, SEED, 20);
    HsimReplay *replay = replay_of(recorder);
    assert_false(hsim_replay_info(replay)->has_track);

    HsimError error;
    HsimPlayerDef def = hsim_player_def();
    assert_null(hsim_player_create(replay, &def, &error));
    assert_int_equal(error.status, HSIM_ERROR_MISMATCH);
    assert_contains(error.message, "only its track's hash");
    HsimTrack *lagoon = make_builtin("lagoon");
    def.track = lagoon;
    assert_int_equal(hsim_replay_verify(replay, &def, NULL, NULL, 0, &error), HSIM_ERROR_MISMATCH);
    assert_contains(error.message, "another track");
    def.track = fixture->track;
    def.simd = HSIM_SIMD_SCALAR;
    assert_ok(hsim_replay_verify(replay, &def, NULL, NULL, 0, NULL));

    hsim_track_destroy(lagoon);
    hsim_replay_destroy(replay);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
}

static void two_replays_diverge_at_an_input_and_then_at_a_tick(void **state)
{
    const PlayerFixture *fixture = *state;
    const HsimReplay *first = fixture->run.replay;
    const RecordedRun other = record(fixture->track, 1.0f, TICKS, 150);
    HsimReplayDiff diff;
    HsimDifference difference;
    assert_ok(hsim_replay_diff(first, other.replay, &diff, &difference, 1, NULL));
    assert_true(!diff.same && diff.inputs_differ && diff.states.found);
    assert_int_equal(diff.first_input, diff.second_input);
    HsimReplayInput input;
    assert_ok(hsim_replay_get_input(other.replay, diff.second_input, &input));
    assert_int_equal(input.tick, NUDGE_TICK);
    assert_true(input.command.kind == HSIM_COMMAND_PUSH && input.command.as.velocity.x == 1.0f);
    assert_int_equal(diff.states.tick, NUDGE_TICK + 1);
    assert_int_equal(diff.states.keyframe_tick, 300); /* The first that both have. */
    assert_true(diff.states.difference_count > 0 && strcmp(difference.field, "world.tick") != 0);
    free_run(&other);

    assert_ok(hsim_replay_diff(first, first, &diff, NULL, 0, NULL));
    assert_true(diff.same);
    const RecordedRun shorter = record(fixture->track, NUDGE_M_S, 250, INTERVAL);
    assert_ok(hsim_replay_diff(shorter.replay, first, &diff, NULL, 0, NULL));
    assert_true(!diff.same && !diff.inputs_differ && !diff.states.found);
    free_run(&shorter);
}

static void any_command_prints_within_the_stated_size(void **state)
{
    (void)state;
    char text[HSIM_COMMAND_JSON_SIZE];
    size_t length = 0;
    HsimCommand command = {HSIM_COMMAND_SET_METER, 256, .as.meter = 0.5f};
    assert_ok(hsim_command_to_json(&command, text, sizeof text, &length, NULL));
    assert_string_equal(text, "{\"command\":\"set_meter\",\"bike\":0,\"id\":256,\"meter\":0.5}");

    command = (HsimCommand){.kind = HSIM_COMMAND_ADD_BIKE, .bike = UINT32_MAX};
    memset(&command.as.def, 0xFF, sizeof command.as.def); /* The longest command, all NaN. */
    assert_ok(hsim_command_to_json(&command, text, sizeof text, &length, NULL));
    assert_contains(text, "\"stats.mass\":\"NaN(0xffffffff)\"");
    assert_true(length < sizeof text);
}

static void missing_arguments_are_refused(void **state)
{
    const HsimReplay *replay = ((PlayerFixture *)*state)->run.replay;
    HsimReplayDiff diff;
    HsimReplayInput input;
    size_t length = 0;
    const HsimStatus statuses[] = {
        hsim_replay_verify(NULL, NULL, NULL, NULL, 0, NULL),
        hsim_replay_diff(replay, NULL, &diff, NULL, 0, NULL),
        hsim_replay_diff(replay, replay, NULL, NULL, 0, NULL),
        hsim_replay_get_input(replay, UINT32_MAX, &input),
        hsim_replay_get_input(NULL, 0, &input),
        hsim_replay_get_keyframe(replay, 0, NULL),
        hsim_replay_get_hash(replay, FIRST_TICK, NULL),
        hsim_command_to_json(NULL, NULL, 0, &length, NULL),
        hsim_player_step(NULL, NULL),
        hsim_player_seek(NULL, 0, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        assert_int_equal(statuses[i], HSIM_ERROR_BAD_ARGUMENT);
    assert_null(hsim_replay_open(NULL, 0, NULL, NULL));
    assert_null(hsim_replay_info(NULL));
    assert_null(hsim_player_create(NULL, NULL, NULL));
    assert_null(hsim_player_world(NULL));
    assert_int_equal(hsim_player_tick(NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_tells_what_it_holds),
        cmocka_unit_test(playing_gives_each_ticks_state_and_events),
        cmocka_unit_test(seeking_is_exact_in_either_direction),
        cmocka_unit_test(verify_names_the_first_differing_tick_and_the_fields_at_the_next_keyframe),
        cmocka_unit_test(a_player_verifies_in_parts),
        cmocka_unit_test(verify_names_an_input_that_is_refused),
        cmocka_unit_test(verify_checks_every_hash_the_keyframes_and_the_results),
        cmocka_unit_test(a_replay_with_only_a_hash_needs_that_track),
        cmocka_unit_test(two_replays_diverge_at_an_input_and_then_at_a_tick),
        cmocka_unit_test(any_command_prints_within_the_stated_size),
        cmocka_unit_test(missing_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
