/* Replays that are cut, damaged or forged, and replays from other releases. */
#include "replay/format.h"
#include "replay/scenario.h"

#define SEED 61
#define TICKS 12

/* Offsets in the INFO section. */
#define LAST_TICK_AT 20
#define TICK_RATE_AT 28
#define MAX_BIKES_AT 32
#define EXTENDED_HASH_AT 72

static int set_up(void **state)
{
    static Bytes file;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = SCENARIO_BIKES;
    HsimWorld *world = make_world(&def);
    HsimRecorder *recorder = make_recorder(world, 0);
    scenario_start(world);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        const HsimControlIntent intents[SCENARIO_BIKES] = {{.throttle = (float)tick / TICKS}};
        assert_ok(hsim_world_set_intents(world, intents, SCENARIO_BIKES, NULL));
        assert_ok(hsim_world_step(world, 1));
    }
    file = recording_of(recorder);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    *state = &file;
    return 0;
}

static int tear_down(void **state)
{
    free(((Bytes *)*state)->data);
    return 0;
}

static Bytes copy_of(void **state)
{
    const Bytes *file = *state;
    return copy_bytes(file->data, file->size);
}

/* Refused, within a little more memory than the file takes. Frees it. */
static void assert_refused(Bytes file, HsimStatus status, const char *reason)
{
    CountingAllocator counter = {0};
    const HsimAllocator allocator = counting_allocator(&counter);
    HsimError error = {0};
    assert_null(hsim_replay_open(file.data, file.size, &allocator, &error));
    assert_contains(error.message, reason);
    assert_int_equal(error.status, status);
    assert_int_equal(counter.live, 0);
    assert_true(counter.peak_bytes <= 2 * file.size);
    free(file.data);
}

static void a_replay_cut_at_any_length_is_refused(void **state)
{
    const Bytes *file = *state;
    for (size_t size = 0; size < file->size; size++)
        assert_refused(copy_bytes(file->data, size), HSIM_ERROR_BAD_REPLAY, "cut short");
}

static void a_replay_damaged_in_any_byte_is_refused(void **state)
{
    for (size_t i = 0; i < ((Bytes *)*state)->size; i++) {
        const Bytes file = copy_of(state);
        file.data[i] ^= (uint8_t)(1u << i % 8);
        assert_refused(file, HSIM_ERROR_BAD_REPLAY, i < 8 ? "not a replay" : "replay is ");
    }
}

/* Makes the header fit the file. */
static Bytes with_valid_header(Bytes file)
{
    const uint64_t size = file.size;
    memcpy(file.data + offsetof(ReplayHeader, size), &size, sizeof size);
    reseal(file);
    return file;
}

static void a_cut_replay_with_a_corrected_header_is_refused(void **state)
{
    const Bytes *file = *state;
    for (size_t size = sizeof(ReplayHeader); size < file->size; size++) {
        const Bytes cut = with_valid_header(copy_bytes(file->data, size));
        HsimError error = {0};
        assert_null(hsim_replay_open(cut.data, cut.size, NULL, &error));
        assert_int_equal(error.status, HSIM_ERROR_BAD_REPLAY);
        free(cut.data);
    }
}

static void forged_counts_are_refused_within_the_files_own_size(void **state)
{
    static const struct {
        const char *tag;
        int offset;
        size_t size;
        uint64_t value;
        const char *reason;
    } CASES[] = {
        {"INFO", LAST_TICK_AT, 8, 1000000000000, "INFO: last_tick: wanted 0 to"},
        {"INFO", LAST_TICK_AT, 8, 100000000, "CMDS: wanted 100000000 ticks, found 12"},
        {"INFO", TICK_RATE_AT, 4, 0, "tick_rate"},
        {"INFO", MAX_BIKES_AT, 4, UINT32_MAX, "max_bikes"},
        {"INFO", 0, 4, UINT32_MAX, "runs past the end"},
        {"CMDS", -4, 4, UINT32_MAX, "whole sections"},
        {"CMDS", 0, 1, LOG_INTENT + 100, "known bike's intent"},
        {"CMDS", 6, 4, UINT32_MAX, "runs past the end"},
        {"HASH", -8, 1, 'h', "HASH: wanted this section"},
        {"HASH", -8, 4, 0x5359454B, "one KEYS section, found two"},
        {"KEYS", 0, 8, 5, "keyframe 0: tick"},
        {"KEYS", 8, 4, UINT32_MAX, "runs past the end"},
        {"KEYS", 100, 1, 77, "keyframe 0: save is damaged"},
        {"RSLT", 4, 4, 77, "phase"},
        {"RSLT", 20, 8, UINT64_MAX, "time: wanted a finite number"},
        {"RSLT", 36, 4, UINT32_MAX, "standings"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Bytes file = copy_of(state);
        memcpy(section_of(file, CASES[i].tag).data + CASES[i].offset, &CASES[i].value,
               CASES[i].size);
        assert_refused(with_valid_header(file), HSIM_ERROR_BAD_REPLAY, CASES[i].reason);
    }
}

static void show_whole(const HsimReplay *replay)
{
    HsimReplayInput input;
    char text[1024];
    size_t length = 0;
    for (uint32_t i = 0; i < hsim_replay_info(replay)->input_count; i++) {
        assert_ok(hsim_replay_get_input(replay, i, &input));
        assert_ok(hsim_command_to_json(&input.command, text, sizeof text, &length, NULL));
        assert_true(length < sizeof text);
    }
}

static void a_valid_checksum_over_nonsense_is_refused_or_safe(void **state)
{
    static const char *const TAGS[] = {"INFO", "CMDS", "CMDS", "HASH", "KEYS", "RSLT"};
    HsimReplay *original = open_replay(*(Bytes *)*state);
    HsimTrack *track = make_builtin("open-sea");
    HsimPlayerDef def = hsim_player_def();
    def.track = track;
    Random random = {SEED, 0};
    uint32_t refused = 0;
    uint32_t desyncs = 0;
    for (uint32_t round = 0; round < 3000; round++) {
        const Bytes file = copy_of(state);
        const Bytes section = section_of(file, TAGS[random_below(&random, COUNT_OF(TAGS))]);
        for (uint32_t edits = 1 + random_below(&random, 3); edits > 0; edits--) {
            const uint32_t at = random_below(&random, (uint32_t)section.size);
            section.data[at] = (uint8_t)random_below(&random, round % 2 ? 256 : 20);
        }
        HsimReplay *replay = hsim_replay_open(with_valid_header(file).data, file.size, NULL, NULL);
        refused += !replay;
        if (replay) {
            HsimDivergence divergence;
            HsimReplayDiff diff;
            show_whole(replay);
            assert_ok(hsim_replay_diff(replay, original, &diff, NULL, 0, NULL));
            hsim_replay_verify(replay, &def, &divergence, NULL, 0, NULL);
            desyncs += divergence.found;
        }
        hsim_replay_destroy(replay);
        free(file.data);
    }
    assert_true(refused > 500 && desyncs > 500);
    hsim_track_destroy(track);
    hsim_replay_destroy(original);
}

static void a_damaged_track_is_named(void **state)
{
    const Bytes file = copy_of(state);
    const Bytes track = section_of(file, "TRAK");
    memset(track.data + track.size / 2, 0xFF, track.size / 2);
    HsimReplay *replay = open_replay(with_valid_header(file));
    HsimError error;
    assert_null(hsim_player_create(replay, NULL, &error));
    assert_int_equal(error.status, HSIM_ERROR_BAD_TRACK);
    assert_contains(error.message, "replay: TRAK: ");
    hsim_replay_destroy(replay);
    free(file.data);
}

/* Puts `count` zeros at `at`, and adds as many to each of the lengths at `lengths`. */
static Bytes with_zeros_inserted(Bytes file, const uint8_t *at, uint32_t count, uint8_t *lengths[2])
{
    for (size_t i = 0; i < 2 && lengths[i]; i++) {
        uint32_t length;
        memcpy(&length, lengths[i], sizeof length);
        length += count;
        memcpy(lengths[i], &length, sizeof length);
    }
    const size_t head = (size_t)(at - file.data);
    const Bytes wider = {calloc(file.size + count, 1), file.size + count};
    memcpy(wider.data, file.data, head);
    memcpy(wider.data + head + count, at, file.size - head);
    free(file.data);
    return wider;
}

/* Adds a member to the record that starts `offset` bytes into a section. */
static Bytes with_new_member(Bytes file, const char *tag, size_t offset)
{
    uint8_t *section = section_of(file, tag).data;
    uint8_t *record = section + offset;
    return with_zeros_inserted(file, record + 4 + record[0], 4, (uint8_t *[]){section - 4, record});
}

/* Each keyframe becomes one of a layout that this release has never heard of, the last longer. */
static Bytes with_new_layout(Bytes file, uint8_t behaviour_version)
{
    Bytes section = section_of(file, "KEYS");
    const size_t size = section.size / 2;
    file = with_zeros_inserted(file, section.data + section.size, 4,
                               (uint8_t *[]){section.data - 4, section.data + size + 8});
    section = section_of(file, "KEYS");
    for (size_t i = 0; i < 2; i++) {
        const Bytes save = {section.data + i * size + 12, size - 12 + 4 * i};
        const uint32_t state_size = (uint32_t)save.size - 48;
        save.data[18] = 99;
        save.data[20] = behaviour_version;
        memcpy(save.data + 44, &state_size, sizeof state_size);
        reseal(save);
    }
    return file;
}

static void a_replay_of_another_release_opens_whole_but_does_not_verify(void **state)
{
    Bytes file = copy_of(state);
    file.data[offsetof(ReplayHeader, behaviour_version)] = 200;
    file = with_new_member(file, "INFO", 0);
    file = with_new_member(file, "CMDS", 6);
    file = with_new_member(file, "RSLT", 0);
    file = with_new_layout(file, 200);
    section_of(file, "HASH").data[0] ^= 1;
    file =
        with_zeros_inserted(file, file.data + sizeof(ReplayHeader), 8, (uint8_t *[]){NULL, NULL});
    memcpy(file.data + sizeof(ReplayHeader), "NEW!", TAG_SIZE);

    HsimReplay *replay = open_replay(with_valid_header(file));
    HsimReplay *original = open_replay(*(Bytes *)*state);
    const HsimReplayInfo *info = hsim_replay_info(replay);
    const HsimReplayInfo *wanted = hsim_replay_info(original);
    assert_int_equal(info->behaviour_version, 200);
    assert_string_equal(info->track_name, wanted->track_name);
    assert_int_equal(info->keyframe_count, 2);
    assert_int_equal(info->standing_count, SCENARIO_BIKES);
    assert_memory_equal(info->standings, wanted->standings,
                        SCENARIO_BIKES * sizeof *info->standings);
    assert_int_equal(info->input_count, wanted->input_count);
    for (uint32_t i = 0; i < info->input_count; i++) {
        HsimReplayInput inputs[2];
        assert_ok(hsim_replay_get_input(replay, i, &inputs[0]));
        assert_ok(hsim_replay_get_input(original, i, &inputs[1]));
        assert_memory_equal(&inputs[0], &inputs[1], sizeof inputs[0]);
    }
    HsimError error;
    assert_int_equal(hsim_replay_verify(replay, NULL, NULL, NULL, 0, &error), HSIM_ERROR_VERSION);
    assert_contains(error.message, "behaviour version differs");
    HsimReplayDiff diff;
    assert_ok(hsim_replay_diff(original, replay, &diff, NULL, 0, NULL));
    assert_true(!diff.same && diff.by_keyframes && diff.equal_keyframe_count == 0);
    assert_false(diff.inputs_differ); /* One has more bytes, but the same values. */
    hsim_replay_destroy(original);
    hsim_replay_destroy(replay);

    file.data[offsetof(ReplayHeader, format_version)]++;
    assert_refused(with_valid_header(file), HSIM_ERROR_VERSION, "format version");
}

static void a_replay_is_held_to_its_tracks_extended_hash(void **state)
{
    const Bytes file = copy_of(state);
    section_of(file, "INFO").data[EXTENDED_HASH_AT] = 1;
    HsimReplay *replay = open_replay(with_valid_header(file));
    assert_int_equal(hsim_replay_info(replay)->track_extended_hash, 1);
    HsimError error;
    assert_int_equal(hsim_replay_verify(replay, NULL, NULL, NULL, 0, &error), HSIM_ERROR_MISMATCH);
    assert_contains(error.message, "wanted extended hash 0000000000000001");
    hsim_replay_destroy(replay);
    free(file.data);
}

static void names_in_a_replay_stay_text(void **state)
{
    const Bytes file = copy_of(state);
    const Bytes settings = section_of(file, "INFO");
    memcpy(settings.data + settings.size - 3, "\x1b\xff\n", 3);
    HsimReplay *replay = open_replay(with_valid_header(file));
    assert_contains(hsim_replay_info(replay)->track_name, "???");
    hsim_replay_destroy(replay);
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_cut_at_any_length_is_refused),
        cmocka_unit_test(a_replay_damaged_in_any_byte_is_refused),
        cmocka_unit_test(a_cut_replay_with_a_corrected_header_is_refused),
        cmocka_unit_test(forged_counts_are_refused_within_the_files_own_size),
        cmocka_unit_test(a_valid_checksum_over_nonsense_is_refused_or_safe),
        cmocka_unit_test(a_damaged_track_is_named),
        cmocka_unit_test(a_replay_of_another_release_opens_whole_but_does_not_verify),
        cmocka_unit_test(a_replay_is_held_to_its_tracks_extended_hash),
        cmocka_unit_test(names_in_a_replay_stay_text),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
