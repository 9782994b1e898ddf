/* Messages, fatal errors and the exit status. */
#ifndef HSIM_CLI_IO_CONSOLE_H
#define HSIM_CLI_IO_CONSOLE_H

#include <hoversim.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/common.h"

typedef enum ExitStatus {
    STATUS_OK,
    STATUS_CHECK_FAILED,
    STATUS_ERROR /* Bad usage, bad input, a failed write or a lack of resources. */
} ExitStatus;

/* Prints one line, with '?' for whatever a terminal would act on. Users' text goes through here. */
PRINTF_LIKE(2, 3) void print_line(FILE *file, const char *format, ...);

/* A line on standard error. */
PRINTF_LIKE(1, 2) void warn(const char *format, ...);

/* Warns, removes any unfinished file and ends the tool with STATUS_ERROR. */
PRINTF_LIKE(1, 2) _Noreturn void fail(const char *format, ...);

/* Flushes standard output, and fails if any write to it has. */
void flush_stdout(void);

/* Zeroed memory, to be freed. Fails if there is none. */
void *allocate(size_t count, size_t size);

/* The plural ending for `count` things. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
