/* Running a replay's commands on this release, and recording the result. */
#include "base/error.h"
#include "replay/player.h"

/* A bike that the host drove has no inputs past the old recording. This is long enough for one that
 * was about to finish to cross the line with its last intent held. */
#define COAST_TIME_S 10

HsimRerecordDef hsim_rerecord_def(void)
{
    return (HsimRerecordDef){
        .simd = hsim_world_def().simd, .finish_race = true, .initialised = true};
}

/* The new replay's keyframes then fall on the old one's ticks, where the two can be compared. */
static uint32_t keyframe_interval_of(const HsimReplay *replay)
{
    const HsimKeyframe *keyframes = replay->keyframes;
    const uint32_t count = replay->info.keyframe_count;
    if (count > 3)
        return (uint32_t)(keyframes[2].tick - keyframes[1].tick);
    return count == 3 && replay->info.first_tick == 0 ? (uint32_t)keyframes[1].tick : 0;
}

static HsimStatus play_commands(HsimPlayer *player, const HsimRecorder *recorder, HsimError *error)
{
    while (hsim_player_apply_commands(player, error)) {
        if (player->tick == player->replay->info.last_tick ||
            hsim_recorder_status(recorder, NULL) != HSIM_OK)
            return HSIM_OK;
        hsim_world_step(player->world, 1);
        player->tick++;
    }
    return HSIM_ERROR_DESYNC;
}

static bool ai_is_still_racing(const HsimWorld *world)
{
    HsimBikeId bikes[HSIM_MAX_BIKES];
    const uint32_t count = hsim_world_bikes(world, bikes, HSIM_MAX_BIKES);
    for (uint32_t i = 0; i < count; i++) {
        HsimBikeState state;
        HsimRaceProgress progress;
        hsim_bike_get_state(world, bikes[i], &state);
        if ((state.tags & HSIM_TAG_AI) &&
            hsim_race_get_progress(world, bikes[i], &progress) == HSIM_OK && !progress.finished)
            return true;
    }
    return false;
}

/* The AI gets as many ticks again as the replay has, so the work stays in proportion to it. */
static void finish_race(HsimWorld *world, const HsimReplayInfo *old)
{
    const uint64_t coast_ticks = (uint64_t)COAST_TIME_S * old->tick_rate;
    const uint64_t limit = coast_ticks + (old->last_tick - old->first_tick);
    for (uint64_t ticks = 0; ticks < limit && hsim_race_in_progress(world); ticks++) {
        if (ticks >= coast_ticks && !ai_is_still_racing(world))
            return;
        hsim_world_step(world, 1);
    }
}

static HsimRecorder *record(HsimPlayer *player, const HsimRerecordDef *def, HsimError *error)
{
    const HsimReplayInfo *old = &player->replay->info;
    HsimRecorderDef recorder_def = hsim_recorder_def();
    recorder_def.embed_track = old->has_track;
    recorder_def.keyframe_interval = keyframe_interval_of(player->replay);
    recorder_def.allocator = player->replay->allocator;
    /* The old recording has been rewound wherever it was meant to be. */
    recorder_def.rollback_window = HSIM_NO_ROLLBACK;
    HsimRecorder *recorder = hsim_recorder_create(player->world, &recorder_def, error);
    if (!recorder || play_commands(player, recorder, error) != HSIM_OK) {
        hsim_recorder_destroy(recorder);
        return NULL;
    }
    if (def->finish_race &&
        (old->race.phase == HSIM_RACE_FINISHED || old->race.phase == HSIM_RACE_TIMED_OUT))
        finish_race(player->world, old);
    return recorder;
}

HsimRecorder *hsim_replay_rerecord(const HsimReplay *replay, const HsimRerecordDef *def,
                                   HsimError *error)
{
    const HsimRerecordDef chosen = def ? *def : hsim_rerecord_def();
    if (!chosen.initialised && !chosen.track && !chosen.simd && !chosen.finish_race) {
        hsim_fail_on_zeroed(error, "def", "hsim_rerecord_def()");
        return NULL;
    }
    if (CHECK_RESERVED(error, "def", &chosen) != HSIM_OK)
        return NULL;
    const HsimPlayerDef player_def = {
        .track = chosen.track, .simd = chosen.simd, .initialised = true};
    HsimPlayer *player = NULL;
    HsimRecorder *recorder = NULL;
    if (hsim_player_open(replay, &player_def, 0, &player, error) == HSIM_OK &&
        hsim_player_restore_keyframe(player, 0, error) == HSIM_OK)
        recorder = record(player, &chosen, error);
    hsim_player_destroy(player);
    return recorder;
}
