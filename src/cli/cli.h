/* What every part of the tool shares: the commands, and how the tool speaks and ends. */
#ifndef HSIM_CLI_CLI_H
#define HSIM_CLI_CLI_H

#include <hoversim.h>
#include <inttypes.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef __MINGW_PRINTF_FORMAT
#define FORMATS(text, first) __attribute__((format(__MINGW_PRINTF_FORMAT, text, first)))
#else
#define FORMATS(text, first) __attribute__((format(printf, text, first)))
#endif

typedef enum ExitStatus {
    STATUS_OK,
    STATUS_CHECK_FAILED,
    STATUS_TROUBLE /* Bad usage, bad input or a failed write. */
} ExitStatus;

typedef struct Command {
    const char *name;
    const char *operands; /* As the usage line shows them. */
    int min_operands, max_operands;
    const char *summary;
    const char *description;
    ExitStatus (*run)(int argc, char **argv);
} Command;

extern const Command RACE_COMMAND, SWEEP_COMMAND, SAMPLE_COMMAND, CHECK_COMMAND, VERIFY_COMMAND,
    DIFF_COMMAND, SHOW_COMMAND;

/* Prints one line, with '?' for whatever a terminal would act on. Users' text goes through here. */
FORMATS(2, 3) void print_line(FILE *file, const char *format, ...);

/* A line on standard error. */
FORMATS(1, 2) void warn(const char *format, ...);

/* Warns, removes any unfinished file and ends the tool with STATUS_TROUBLE. */
FORMATS(1, 2) _Noreturn void fail(const char *format, ...);

/* Flushes standard output, and fails if any write to it has. */
void flush_stdout(void);

/* Zeroed memory, to be freed. Fails if there is none. */
void *allocate(size_t count, size_t size);

/* The ending of a noun that follows `count`. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
