/* Re-simulating a replay, to find where this machine parts from it. */
#include <inttypes.h>

#include "base/error.h"
#include "replay/player.h"
#include "world/diff.h"

/* Plays to the end, or to the first state that lacks its tick's hash or its keyframe's. */
static HsimStatus play_through(HsimPlayer *player, HsimError *error)
{
    const HsimReplay *replay = player->replay;
    HsimStatus status = hsim_player_jump(player, 0, error);
    for (uint32_t i = 1; status == HSIM_OK && i < replay->info.keyframe_count; i++) {
        const HsimKeyframe *keyframe = &replay->keyframes[i];
        while (status == HSIM_OK && player->tick < keyframe->tick)
            status = hsim_player_step(player, error);
        const uint64_t hash = hsim_world_hash(player->world);
        if (status == HSIM_OK && hash != keyframe->hash)
            status = hsim_fail(error, HSIM_ERROR_DESYNC,
                               "keyframe at tick %" PRIu64 ": wanted hash %016" PRIx64
                               ", found %016" PRIx64,
                               keyframe->tick, keyframe->hash, hash);
    }
    return status;
}

static HsimStatus check_result(const HsimPlayer *player, const Member *members, const void *wanted,
                               const void *found, HsimError *error)
{
    const Member *member = hsim_first_difference(members, wanted, found);
    if (!member)
        return HSIM_OK;
    return hsim_fail(error, HSIM_ERROR_DESYNC,
                     "results at tick %" PRIu64 ": wanted the recorded %s, found another",
                     player->tick, member->name);
}

static HsimStatus check_results(const HsimPlayer *player, HsimError *error)
{
    const HsimReplayInfo *info = &player->replay->info;
    HsimRaceProgress *standings =
        hsim_allocate(&player->replay->allocator, info->max_bikes, sizeof *standings, error);
    if (!standings)
        return HSIM_ERROR_NO_MEMORY;
    HsimRaceState race;
    hsim_race_get_state(player->world, &race);
    const uint32_t count = hsim_race_standings(player->world, standings, info->max_bikes);
    HsimStatus status = check_result(player, hsim_race_members, &info->race, &race, error);
    if (status == HSIM_OK && count != info->standing_count)
        status =
            hsim_fail(error, HSIM_ERROR_DESYNC,
                      "results at tick %" PRIu64 ": wanted %" PRIu32 " standings, found %" PRIu32,
                      player->tick, info->standing_count, count);
    for (uint32_t i = 0; status == HSIM_OK && i < count; i++)
        status =
            check_result(player, hsim_standing_members, &info->standings[i], &standings[i], error);
    hsim_release(&player->replay->allocator, standings);
    return status;
}

/* Notes where the player stands, plays on to the next keyframe and compares the fields there. */
static HsimDivergence explain(HsimPlayer *player, HsimDifference *differences, uint32_t capacity)
{
    const HsimReplay *replay = player->replay;
    const HsimKeyframe *keyframe =
        &replay->keyframes[hsim_replay_keyframe_from(replay, player->tick)];
    HsimDivergence divergence = {.found = true,
                                 .tick = player->tick,
                                 .first_hash = recorded_hash(replay, player->tick),
                                 .second_hash = hsim_world_hash(player->world),
                                 .keyframe_tick = keyframe->tick};
    while (player->tick < keyframe->tick)
        hsim_player_step(player, NULL);
    Save recorded;
    const Save simulated = hsim_save_view(player->world);
    if (hsim_save_open(keyframe->save, keyframe->size, &recorded, NULL) == HSIM_OK)
        divergence.difference_count =
            hsim_diff_states(&recorded, &simulated, differences, capacity);
    return divergence;
}

HsimStatus hsim_replay_verify(const HsimReplay *replay, const HsimPlayerDef *def,
                              HsimDivergence *divergence, HsimDifference *differences,
                              uint32_t capacity, HsimError *error)
{
    HsimPlayer *player = NULL;
    HsimStatus status = hsim_player_open(replay, def, &player, error);
    if (status == HSIM_OK)
        status = play_through(player, error);
    if (status == HSIM_OK)
        status = check_results(player, error);
    HsimDivergence found = {0};
    if (status == HSIM_ERROR_DESYNC && (divergence || differences))
        found = explain(player, differences, capacity);
    if (divergence)
        *divergence = found;
    hsim_player_destroy(player);
    return status;
}
