/* Playing a replay, on its own track or on one that the user names. */
#ifndef HSIM_CLI_COMMANDS_PLAYBACK_H
#define HSIM_CLI_COMMANDS_PLAYBACK_H

#include "cli/io/input_file.h"
#include "cli/options/options.h"

/* The track that the user names, which takes the place of a replay's own. */
typedef struct TrackOption {
    const char *name;
    bool skip_missing;
} TrackOption;

void add_track_options(Options *options, TrackOption *source);
/* NULL if none was named. */
HsimTrack *load_track_option(const TrackOption *source);

/* What to add to the message of a replay that would not play. */
const char *track_hint(const HsimReplay *replay, const HsimError *error);

/* Opens a replay's state at `tick` as a save. A keyframe needs no simulation, so it opens with no
 * track and in any behaviour version. */
bool try_seek_replay(InputFile *state, const HsimReplay *replay, uint64_t tick,
                     const HsimTrack *track, HsimError *error);

#endif
