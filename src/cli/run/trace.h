/* A race as CSV, a row for each bike on each tick. It holds numbers and the names of events, and
 * never a user's text. */
#ifndef HSIM_CLI_RUN_TRACE_H
#define HSIM_CLI_RUN_TRACE_H

#include "cli/run/race_log.h"

void trace_header(FILE *file);

/* The rows of the tick that has just run, which `log` has read. */
void trace_tick(FILE *file, const RaceLog *log, const HsimWorld *world, uint64_t tick);

#endif
