/* Playing a replay into a trace and a chart. */
#ifndef HSIM_CLI_COMMANDS_REPLAY_FILES_H
#define HSIM_CLI_COMMANDS_REPLAY_FILES_H

#include "cli/commands/race_files.h"

/* Writes to those of the outputs that are open, or fails with a message that names `path`. `track`
 * may be NULL, for the replay's own. */
void write_replay_files(const HsimReplay *replay, const char *path, const HsimTrack *track,
                        const OutputFile *trace, const OutputFile *plot);

#endif
