/* One line on standard error that shows how far long work has come, if that is a terminal. For one
 * thread at a time. */
#ifndef HSIM_CLI_IO_PROGRESS_H
#define HSIM_CLI_IO_PROGRESS_H

/* The ticks to run between two updates of the line. */
#define PROGRESS_TICKS 256

/* Starts the clock. Work that is over within half a second shows nothing. */
void progress_begin(const char *activity);

/* `done` and `total` are in any one unit. Reads the clock, so call it every millisecond or so. */
void progress_show(double done, double total);

/* Erases the line, to make room for other output. */
void progress_clear(void);

#endif
