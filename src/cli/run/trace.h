/* A race as CSV, a row for each bike on each tick. It holds only numbers. */
#ifndef HSIM_CLI_RUN_TRACE_H
#define HSIM_CLI_RUN_TRACE_H

#include "cli/run/race_run.h"

void trace_header(FILE *file);

/* The rows of the tick that has just run. */
void trace_tick(FILE *file, RaceRun *run);

#endif
