/* A heat as an SVG chart: the course from above, the results, and speed and ride height over time.
 */
#ifndef HSIM_CLI_PLOT_H
#define HSIM_CLI_PLOT_H

#include "history.h"

/* For a heat that has ended. */
void plot_heat(FILE *file, const Heat *heat, const History *history);

#endif
