#include "replay/player.h"

#include <inttypes.h>

#include "base/error.h"
#include "formats/bundle.h"

HsimPlayerDef hsim_player_def(void)
{
    const HsimWorldDef world = hsim_world_def();
    return (HsimPlayerDef){.simd = world.simd, .max_events = world.max_events, .initialised = true};
}

static HsimStatus check_playable(const HsimReplay *replay, const HsimTrack *track,
                                 uint32_t oldest_behaviour, HsimError *error)
{
    if (!replay)
        return fail_on_null(error, "replay");
    const HsimReplayInfo *info = &replay->info;
    const bool too_old = info->behaviour_version < oldest_behaviour;
    if (too_old || info->behaviour_version > HSIM_BEHAVIOUR_VERSION)
        return hsim_fail(error, HSIM_ERROR_VERSION,
                         "the behaviour version differs: wanted %d, found %" PRIu32
                         " (recorded by hoversim %s)%s",
                         HSIM_BEHAVIOUR_VERSION, info->behaviour_version, info->library_version,
                         too_old ? "; `hoversim rerecord` runs its commands on this release" : "");
    if (!track && !info->has_track)
        return hsim_fail(error, HSIM_ERROR_MISMATCH,
                         "replay holds only its track's hash: wanted the track with hash "
                         "%016" PRIx64 " (\"%s\"), found none",
                         info->track_hash, info->track_name);
    return HSIM_OK;
}

static HsimStatus fail_on_track(const HsimReplayInfo *info, const char *name, uint64_t wanted,
                                uint64_t found, HsimError *error)
{
    return hsim_fail(error, HSIM_ERROR_MISMATCH,
                     "replay is from another track: wanted %s %016" PRIx64 ", found %016" PRIx64
                     " (recorded on \"%s\")",
                     name, wanted, found, info->track_name);
}

static HsimStatus check_track(const HsimReplayInfo *info, const HsimTrackInfo *track,
                              HsimError *error)
{
    if (track->hash != info->track_hash)
        return fail_on_track(info, "hash", info->track_hash, track->hash, error);
    /* A replay of version 1 has no extended hash. */
    if (info->behaviour_version > 1 && track->extended_hash != info->track_extended_hash)
        return fail_on_track(info, "extended hash", info->track_extended_hash, track->extended_hash,
                             error);
    return HSIM_OK;
}

/* `error` must not be NULL. */
static HsimStatus make_world(HsimPlayer *player, const HsimPlayerDef *def, HsimError *error)
{
    const HsimReplay *replay = player->replay;
    if (!def->track) {
        player->own_track =
            hsim_bundle_read(replay->track.at, replay->track.left, &replay->allocator, error);
        if (!player->own_track) {
            hsim_error_prefix(error, "replay: %s: ", hsim_section_tags[SECTION_TRACK]);
            return error->status;
        }
    }
    HsimWorldDef world = replay->def;
    world.track = def->track ? def->track : player->own_track;
    world.simd = def->simd;
    world.max_events = def->max_events;
    world.allocator = replay->allocator;
    if (check_track(&replay->info, hsim_track_info(world.track), error) != HSIM_OK)
        return error->status;
    player->world = hsim_world_create(&world, error);
    return player->world ? HSIM_OK : error->status;
}

HsimStatus hsim_player_open(const HsimReplay *replay, const HsimPlayerDef *def,
                            uint32_t oldest_behaviour, HsimPlayer **player, HsimError *error)
{
    const HsimPlayerDef chosen = def ? *def : hsim_player_def();
    const bool is_zeroed =
        !chosen.initialised && !chosen.track && !chosen.simd && !chosen.max_events;
    HsimStatus status = is_zeroed ? hsim_fail_on_zeroed(error, "def", "hsim_player_def()")
                                  : CHECK_RESERVED(error, "def", &chosen);
    if (status == HSIM_OK)
        status = check_playable(replay, chosen.track, oldest_behaviour, error);
    if (status != HSIM_OK)
        return status;
    *player = hsim_allocate(&replay->allocator, 1, sizeof **player, error);
    if (!*player)
        return HSIM_ERROR_NO_MEMORY;
    (*player)->replay = replay;
    HsimError unread;
    return make_world(*player, &chosen, error ? error : &unread);
}

HsimPlayer *hsim_player_create(const HsimReplay *replay, const HsimPlayerDef *def, HsimError *error)
{
    HsimPlayer *player = NULL;
    if (hsim_player_open(replay, def, HSIM_BEHAVIOUR_VERSION, &player, error) == HSIM_OK &&
        hsim_player_jump(player, 0, error) == HSIM_OK)
        return player;
    hsim_player_destroy(player);
    return NULL;
}

void hsim_player_destroy(HsimPlayer *player)
{
    if (!player)
        return;
    hsim_world_destroy(player->world);
    hsim_track_destroy(player->own_track);
    hsim_release(&player->replay->allocator, player);
}

const HsimWorld *hsim_player_world(const HsimPlayer *player)
{
    return player ? player->world : NULL;
}

uint64_t hsim_player_tick(const HsimPlayer *player)
{
    return player ? player->tick : 0;
}

/* Each command was accepted when it was recorded, so a refusal is a desync. */
bool hsim_player_apply_commands(HsimPlayer *player, HsimError *error)
{
    bool accepted = true;
    HsimReplayInput input;
    while (hsim_replay_get_input(player->replay, player->next_input, &input) == HSIM_OK &&
           input.tick == player->tick) {
        if (hsim_world_apply(player->world, &input.command, error) != HSIM_OK) {
            hsim_error_prefix(error, "input %" PRIu32 ", after tick %" PRIu64 ", was refused: ",
                              player->next_input, player->tick);
            fail_as(error, HSIM_ERROR_DESYNC);
            accepted = false;
        }
        player->next_input++;
    }
    return accepted;
}

HsimStatus hsim_player_check_state(const HsimPlayer *player, HsimError *error)
{
    const uint64_t wanted = recorded_hash(player->replay, player->tick);
    const uint64_t found = hsim_world_hash(player->world);
    if (found == wanted)
        return HSIM_OK;
    return hsim_fail(error, HSIM_ERROR_DESYNC,
                     "tick %" PRIu64 ": wanted hash %016" PRIx64 ", found %016" PRIx64,
                     player->tick, wanted, found);
}

/* Ends a step or a jump. The state at the last tick includes that tick's commands. */
static HsimStatus update_sync(HsimPlayer *player, bool commands_accepted, HsimError *error)
{
    if (player->tick == player->replay->info.last_tick)
        commands_accepted &= hsim_player_apply_commands(player, error);
    player->in_sync = commands_accepted && hsim_player_check_state(player, error) == HSIM_OK;
    return player->in_sync ? HSIM_OK : HSIM_ERROR_DESYNC;
}

HsimStatus hsim_player_restore_keyframe(HsimPlayer *player, uint32_t keyframe, HsimError *error)
{
    const HsimReplay *replay = player->replay;
    ASSERT(keyframe < replay->info.keyframe_count);
    const HsimKeyframe *frame = &replay->keyframes[keyframe];
    if (hsim_world_restore(player->world, frame->save, frame->size, error) != HSIM_OK) {
        hsim_error_prefix(error, "replay: keyframe %" PRIu32 ": ", keyframe);
        return fail_as(error, HSIM_ERROR_BAD_REPLAY);
    }
    const bool is_final = keyframe == replay->info.keyframe_count - 1;
    player->tick = frame->tick;
    player->next_input =
        is_final ? replay->info.input_count : hsim_replay_input_from(replay, frame->tick);
    return HSIM_OK;
}

HsimStatus hsim_player_jump(HsimPlayer *player, uint32_t keyframe, HsimError *error)
{
    const HsimStatus status = hsim_player_restore_keyframe(player, keyframe, error);
    return status == HSIM_OK ? update_sync(player, true, error) : status;
}

HsimStatus hsim_player_step(HsimPlayer *player, HsimError *error)
{
    if (!player)
        return fail_on_null(error, "player");
    if (player->tick == player->replay->info.last_tick)
        return hsim_fail(error, HSIM_ERROR_LIMIT,
                         "wanted a tick to play, found the replay's end at tick %" PRIu64,
                         player->tick);
    const bool accepted = hsim_player_apply_commands(player, error);
    hsim_world_step(player->world, 1); /* If this fails, the hash will not match. */
    player->tick++;
    return update_sync(player, accepted, error);
}

HsimStatus hsim_player_seek(HsimPlayer *player, uint64_t tick, HsimError *error)
{
    if (!player)
        return fail_on_null(error, "player");
    const HsimReplay *replay = player->replay;
    HsimStatus status = hsim_replay_check_tick(replay, replay->info.first_tick, tick, error);
    if (status != HSIM_OK)
        return status;
    uint32_t keyframe = hsim_replay_keyframe_from(replay, tick);
    if (replay->keyframes[keyframe].tick > tick)
        keyframe--;
    if (!player->in_sync || player->tick > tick || player->tick < replay->keyframes[keyframe].tick)
        status = hsim_player_jump(player, keyframe, error);
    while (status == HSIM_OK && player->tick < tick)
        status = hsim_player_step(player, error);
    return status;
}
