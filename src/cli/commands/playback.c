#include "cli/commands/playback.h"

#include <string.h>

#include "cli/options/world_settings.h"

void add_track_options(Options *options, TrackOption *source)
{
    add_path(options, "track", &source->name,
             "play on this track, a file or a built-in name, which must be the recorded one");
    add_skip_missing_option(options, &source->skip_missing);
}

HsimTrack *load_track_option(const TrackOption *source)
{
    return source->name ? load_track_and_warn(source->name, source->skip_missing) : NULL;
}

const char *track_hint(const HsimReplay *replay, const HsimError *error)
{
    const bool needs_track = !hsim_replay_info(replay)->has_track;
    return needs_track && error->status == HSIM_ERROR_MISMATCH ? " (--track names it)" : "";
}

static bool find_keyframe(const HsimReplay *replay, uint64_t tick, HsimKeyframe *keyframe)
{
    for (uint32_t i = hsim_replay_info(replay)->keyframe_count; i-- > 0;)
        if (hsim_replay_get_keyframe(replay, i, keyframe) == HSIM_OK && keyframe->tick == tick)
            return true;
    return false;
}

bool try_seek_replay(InputFile *state, const HsimReplay *replay, uint64_t tick,
                     const HsimTrack *track, HsimError *error)
{
    *state = (InputFile){0};
    HsimKeyframe keyframe;
    if (find_keyframe(replay, tick, &keyframe)) {
        state->save = memcpy(allocate(keyframe.size, 1), keyframe.save, keyframe.size);
        return hsim_save_get_info(state->save, keyframe.size, &state->info, error) == HSIM_OK;
    }
    HsimPlayerDef def = hsim_player_def();
    def.track = track;
    HsimPlayer *player = hsim_player_create(replay, &def, error);
    const bool arrived = player && hsim_player_seek(player, tick, error) == HSIM_OK;
    if (arrived)
        *state = save_of_world(hsim_player_world(player));
    hsim_player_destroy(player);
    return arrived;
}
