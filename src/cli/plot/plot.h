/* A race as an SVG chart: the course from above, the results, and speed and ride height over time.
 */
#ifndef HSIM_CLI_PLOT_PLOT_H
#define HSIM_CLI_PLOT_PLOT_H

#include "cli/plot/history.h"

/* For a log that has ended. */
void plot_race(FILE *file, const RaceLog *log, const RaceHistory *history);

#endif
