/* Ending on a signal without leaving a temporary file or part of a line behind. */
#ifndef HSIM_CLI_IO_INTERRUPT_H
#define HSIM_CLI_IO_INTERRUPT_H

#include <stddef.h>

/* The signal handler. */
void on_interrupt(int signal_number);

/* Writes and flushes `text` to standard output. An interrupt takes effect before it or after it. */
void write_uninterrupted(const char *text, size_t length);

#endif
