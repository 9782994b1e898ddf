/* The results of a race that has ended, as text and as JSON. */
#ifndef HSIM_CLI_RUN_RESULTS_H
#define HSIM_CLI_RUN_RESULTS_H

#include "cli/io/json_line.h"
#include "cli/run/race_run.h"

typedef struct ShortText {
    char text[200];
} ShortText;

/* "1:02.345", or "-" for a time that is not set. */
ShortText clock_time(double seconds);

/* "3 laps of 912 m" or "600 m point to point" */
ShortText describe_distance(const HsimTrackInfo *track, uint32_t laps);
/* "8 bikes, 3 laps of 912 m, Beaufort 4, seed 0" */
ShortText describe_race(const RaceLog *log);

/* The track's own name, or failing that the one that the user gave. */
const char *track_title(const RaceRun *run);

void print_results(FILE *file, const RaceRun *run);

/* These write members into an object that the caller begins and ends. */
void json_progress(JsonWriter *json, const HsimRaceProgress *progress);
void json_results(JsonWriter *json, const RaceRun *run);

#endif
