/* The trace and the chart, which `race` writes of its own world and `show` of a replay's. */
#ifndef HSIM_CLI_COMMANDS_RACE_FILES_H
#define HSIM_CLI_COMMANDS_RACE_FILES_H

#include "cli/options/options.h"
#include "cli/plot/history.h"

typedef struct RaceFiles {
    const OutputFile *trace, *plot; /* Either may have no file. */
    RaceLog *log;
    RaceHistory *history;
} RaceFiles;

void add_race_file_options(Options *options, OutputFile *trace, OutputFile *plot);

RaceFiles race_files_begin(const OutputFile *trace, const OutputFile *plot, RaceLog *log);

/* Adds the tick that has just run, whose number is `tick`, to the log and to the files. */
void race_files_add_tick(RaceFiles *files, const HsimWorld *world, uint64_t tick);

/* Shows how much of the work is done, and fails if a write has. Call it every PROGRESS_TICKS. */
void race_files_show_progress(const RaceFiles *files, double share);

/* Call this after race_log_end(). It draws the chart, and leaves both files ready to commit. */
void race_files_end(RaceFiles *files);

#endif
