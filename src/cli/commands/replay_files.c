#include "cli/commands/replay_files.h"

#include "cli/commands/playback.h"
#include "cli/io/progress.h"

/* Returns the world just after the last step, for a player that stands one tick before it. The
 * player itself would go on to apply the commands that followed that step. A host that cleared its
 * world before it took the replay would then lose the finish. */
static HsimWorld *run_last_tick(const HsimReplay *replay, const HsimPlayer *player,
                                HsimError *error)
{
    HsimWorldDef def;
    hsim_world_get_def(hsim_player_world(player), &def);
    HsimWorld *world = hsim_world_create(&def, error);
    HsimStatus status =
        world ? hsim_world_copy(world, hsim_player_world(player), error) : error->status;
    HsimReplayInput input;
    for (uint32_t i = 0; status == HSIM_OK && hsim_replay_get_input(replay, i, &input) == HSIM_OK;
         i++)
        if (input.tick == hsim_player_tick(player))
            status = hsim_world_apply(world, &input.command, error);
    if (status != HSIM_OK) {
        hsim_world_destroy(world);
        return NULL;
    }
    hsim_world_step(world, 1);
    return world;
}

/* Logs every tick, and ends the log. Returns false if the replay does not play as recorded. */
static bool play(const HsimReplay *replay, HsimPlayer *player, RaceFiles *files, HsimError *error)
{
    const HsimReplayInfo *info = hsim_replay_info(replay);
    const HsimWorld *world = hsim_player_world(player);
    if (info->first_tick == info->last_tick) {
        race_log_end(files->log, world);
        return true;
    }
    for (uint64_t tick = info->first_tick + 1; tick < info->last_tick; tick++) {
        if (hsim_player_step(player, error) != HSIM_OK)
            return false;
        race_files_add_tick(files, world, tick);
        if (tick % PROGRESS_TICKS == 0)
            race_files_show_progress(files, (double)(tick - info->first_tick) /
                                                (double)(info->last_tick - info->first_tick));
    }
    HsimWorld *last = run_last_tick(replay, player, error);
    const bool played = last && hsim_player_step(player, error) == HSIM_OK;
    if (played) {
        race_files_add_tick(files, last, info->last_tick);
        race_log_end(files->log, last);
        files->log->hash = info->hash;
    }
    hsim_world_destroy(last);
    return played;
}

void write_replay_files(const HsimReplay *replay, const char *path, const HsimTrack *track,
                        const OutputFile *trace, const OutputFile *plot)
{
    HsimPlayerDef def = hsim_player_def();
    def.track = track;
    HsimError error;
    HsimPlayer *player = hsim_player_create(replay, &def, &error);
    if (!player)
        fail("%s: %s%s", path, error.message, track_hint(replay, &error));
    RaceFiles files = race_files_begin(trace, plot, race_log_create(hsim_player_world(player)));
    progress_begin("playing");
    const bool played = play(replay, player, &files, &error);
    progress_clear();
    if (!played)
        fail("%s: %s; hoversim verify says more", path, error.message);
    race_files_end(&files);
    race_log_destroy(files.log);
    hsim_player_destroy(player);
}
