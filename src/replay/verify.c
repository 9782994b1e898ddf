/* Re-simulating a replay, to find where this machine diverges from it. */
#include <inttypes.h>

#include "base/error.h"
#include "replay/player.h"
#include "snapshot/diff.h"
#include "world/world.h"

static const HsimKeyframe *next_keyframe(const HsimPlayer *player)
{
    return &player->replay->keyframes[hsim_replay_keyframe_from(player->replay, player->tick)];
}

static HsimStatus check_keyframe(const HsimPlayer *player, HsimError *error)
{
    const HsimKeyframe *keyframe = next_keyframe(player);
    const uint64_t hash = recorded_hash(player->replay, player->tick);
    if (keyframe->tick != player->tick || keyframe->hash == hash)
        return HSIM_OK;
    return hsim_fail(error, HSIM_ERROR_DESYNC,
                     "keyframe at tick %" PRIu64 ": wanted hash %016" PRIx64 ", found %016" PRIx64,
                     keyframe->tick, keyframe->hash, hash);
}

static HsimStatus check_result(const HsimPlayer *player, const FieldTable *table,
                               const void *wanted, const void *found, HsimError *error)
{
    const Field *member = hsim_fields_first_difference(table, wanted, found);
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
    HsimStatus status = check_result(player, &hsim_race_state_fields, &info->race, &race, error);
    if (status == HSIM_OK && count != info->standing_count)
        status =
            hsim_fail(error, HSIM_ERROR_DESYNC,
                      "results at tick %" PRIu64 ": wanted %" PRIu32 " standings, found %" PRIu32,
                      player->tick, info->standing_count, count);
    for (uint32_t i = 0; status == HSIM_OK && i < count; i++)
        status =
            check_result(player, &hsim_progress_fields, &info->standings[i], &standings[i], error);
    hsim_release(&player->replay->allocator, standings);
    return status;
}

/* Plays to `tick`, or to the first state that differs from the recorded hash or keyframe. */
static HsimStatus play_to(HsimPlayer *player, uint64_t tick, HsimError *error)
{
    HsimStatus status = check_keyframe(player, error);
    while (status == HSIM_OK && player->tick < tick) {
        status = hsim_player_step(player, error);
        if (status == HSIM_OK)
            status = check_keyframe(player, error);
    }
    if (status == HSIM_OK && tick == player->replay->info.last_tick)
        status = check_results(player, error);
    return status;
}

/* After a mismatch, notes the tick, plays on to the next keyframe and compares the
 * fields there. */
static void describe_divergence(HsimPlayer *player, HsimStatus status, HsimDivergence *divergence,
                                HsimDifference *differences, uint32_t capacity)
{
    HsimDivergence unread;
    divergence = divergence ? divergence : &unread;
    *divergence = (HsimDivergence){0};
    if (status != HSIM_ERROR_DESYNC)
        return;
    divergence->found = true;
    divergence->tick = player->tick;
    divergence->first_hash = recorded_hash(player->replay, player->tick);
    divergence->second_hash = hsim_world_hash(player->world);

    const HsimKeyframe *keyframe = next_keyframe(player);
    while (player->tick < keyframe->tick)
        hsim_player_step(player, NULL);
    Save recorded;
    if (hsim_save_open(keyframe->save, keyframe->size, hsim_simd_widest(), &recorded, NULL) !=
        HSIM_OK)
        return;
    divergence->has_keyframe = true;
    divergence->keyframe_tick = keyframe->tick;
    divergence->difference_count =
        hsim_diff_states(&recorded, &player->world->view, differences, capacity);
}

static HsimStatus check_target_tick(const HsimPlayer *player, uint64_t tick, HsimError *error)
{
    if (!player)
        return fail_on_null(error, "player");
    return hsim_replay_check_tick(player->replay, player->tick, tick, error);
}

HsimStatus hsim_player_verify(HsimPlayer *player, uint64_t tick, HsimDivergence *divergence,
                              HsimDifference *differences, uint32_t capacity, HsimError *error)
{
    HsimStatus status = check_target_tick(player, tick, error);
    if (status == HSIM_OK)
        status = hsim_player_check_state(player, error);
    if (status == HSIM_OK)
        status = play_to(player, tick, error);
    describe_divergence(player, status, divergence, differences, capacity);
    return status;
}

HsimStatus hsim_replay_verify(const HsimReplay *replay, const HsimPlayerDef *def,
                              HsimDivergence *divergence, HsimDifference *differences,
                              uint32_t capacity, HsimError *error)
{
    HsimPlayer *player = NULL;
    HsimStatus status = hsim_player_open(replay, def, HSIM_BEHAVIOUR_VERSION, &player, error);
    if (status == HSIM_OK)
        status = hsim_player_jump(player, 0, error);
    if (status == HSIM_OK)
        status = play_to(player, replay->info.last_tick, error);
    describe_divergence(player, status, divergence, differences, capacity);
    hsim_player_destroy(player);
    return status;
}
