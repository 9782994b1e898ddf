/* A heat as CSV, a row for each bike on each tick. It holds only numbers. */
#ifndef HSIM_CLI_TRACE_H
#define HSIM_CLI_TRACE_H

#include "heat.h"

void trace_header(FILE *file);

/* The rows of the tick that has just run. */
void trace_tick(FILE *file, Heat *heat);

#endif
