/* Replays, with their lengths and checksums corrected. */
#include <cJSON.h>

#include "formats/bundle.h"
#include "fuzz/fuzz.h"
#include "replay/replay.h"

enum {
    MAX_PLAYED_TICKS = 32,
    MAX_COMMAND_JSON = 1024
};

static void list(const HsimReplay *replay)
{
    const HsimReplayInfo *info = hsim_replay_info(replay);
    for (uint32_t i = 0; i < info->input_count; i++) {
        HsimReplayInput input;
        char text[MAX_COMMAND_JSON];
        size_t length;
        require(hsim_replay_get_input(replay, i, &input) == HSIM_OK);
        require(input.tick >= info->first_tick && input.tick <= info->last_tick);
        if (hsim_command_to_json(&input.command, text, sizeof text, &length, NULL) != HSIM_OK)
            continue;
        cJSON *json = cJSON_Parse(text);
        require(json != NULL);
        cJSON_Delete(json);
    }
    for (uint32_t i = 0; i < info->keyframe_count; i++) {
        HsimKeyframe keyframe;
        uint64_t hash;
        require(hsim_replay_get_keyframe(replay, i, &keyframe) == HSIM_OK);
        require(hsim_replay_get_hash(replay, keyframe.tick, &hash) == HSIM_OK);
    }
}

static void compare_with_seed(const HsimReplay *replay)
{
    static HsimReplay *other;
    if (!other) {
        const Bytes file = record_short_race(NULL, 1);
        other = open_replay(file);
        free(file.data);
    }
    HsimReplayDiff diff;
    HsimDifference differences[2];
    HsimError error = {0};
    require(hsim_replay_diff(replay, replay, &diff, NULL, 0, NULL) == HSIM_OK && diff.same);
    accepted(hsim_replay_diff(replay, other, &diff, differences, COUNT_OF(differences), &error),
             &error);
}

/* A player continues after a desync, so mutated commands are applied. */
static void play(const HsimReplay *replay)
{
    const HsimReplayInfo *info = hsim_replay_info(replay);
    HsimError error = {0};
    HsimPlayer *player = hsim_player_create(replay, NULL, &error);
    require(accepted(error.status, &error) == (player != NULL));
    if (!player)
        return;
    for (uint32_t i = 0; i < MAX_PLAYED_TICKS && hsim_player_tick(player) < info->last_tick; i++)
        accepted(hsim_player_step(player, &error), &error);
    exercise_world(hsim_player_world(player));
    const uint64_t middle = (info->first_tick + info->last_tick) / 2;
    if (accepted(hsim_player_seek(player, middle, &error), &error))
        require(hsim_player_tick(player) == middle);
    hsim_player_destroy(player);
}

static void verify_and_play(const HsimReplay *replay)
{
    HsimDivergence divergence;
    HsimDifference differences[2];
    HsimError error = {0};
    const HsimStatus status =
        hsim_replay_verify(replay, NULL, &divergence, differences, COUNT_OF(differences), &error);
    accepted(status, &error);
    require(divergence.found == (status == HSIM_ERROR_DESYNC));
    /* A mutated track no longer has the recorded hash, but a forged file could correct that. */
    if (status == HSIM_ERROR_MISMATCH && replay->info.has_track)
        exercise_track(
            hsim_bundle_read(replay->track.at, replay->track.left, &replay->allocator, &error),
            &error);
    else
        play(replay);
}

/* Whatever is recorded again must open. */
static void rerecord(const HsimReplay *replay)
{
    HsimError error = {0};
    HsimRerecordDef def = hsim_rerecord_def();
    def.finish_race = false;
    HsimRecorder *recorder = hsim_replay_rerecord(replay, &def, &error);
    require(accepted(error.status, &error) == (recorder != NULL));
    const void *bytes = NULL;
    size_t size = 0;
    if (recorder) {
        accepted(hsim_recorder_get_bytes(recorder, &bytes, &size, &error), &error);
        HsimReplay *result = hsim_replay_open(bytes, size, NULL, NULL);
        require(result != NULL);
        hsim_replay_destroy(result);
    }
    hsim_recorder_destroy(recorder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Bytes file = copy_bytes(data, size);
    if (size >= sizeof(ReplayHeader)) {
        memcpy(file.data + offsetof(ReplayHeader, size), &(uint64_t){size}, sizeof(uint64_t));
        reseal_saves(file);
        reseal(file);
    }
    const HsimAllocator allocator = frugal_allocator();
    HsimError error = {0};
    HsimReplay *replay = hsim_replay_open(file.data, file.size, &allocator, &error);
    free(file.data);
    require(accepted(error.status, &error) == (replay != NULL));
    if (replay) {
        list(replay);
        compare_with_seed(replay);
        verify_and_play(replay);
        rerecord(replay);
    }
    hsim_replay_destroy(replay);
    return 0;
}

/* Most of a replay is keyframes, so a section is picked first. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    const size_t head = TAG_SIZE + sizeof(uint32_t);
    Random random = {.seed = seed};
    size_t at = sizeof(ReplayHeader);
    for (uint32_t skips = random_below(&random, SECTION_COUNT + 1); skips > 0; skips--) {
        uint32_t length = 0;
        if (at + head <= size)
            memcpy(&length, data + at + TAG_SIZE, sizeof length);
        at += head + length;
    }
    return mutate_span((Bytes){data, size}, capacity, at + TAG_SIZE, at + head, mutate_numbers,
                       &random);
}
