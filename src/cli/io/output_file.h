/* The files that a command writes. Each is written to a temporary file in its folder, and is
 * renamed only once all of them are complete. Devices and pipes are written directly. An error ends
 * the tool.
 */
#ifndef HSIM_CLI_IO_OUTPUT_FILE_H
#define HSIM_CLI_IO_OUTPUT_FILE_H

#include "cli/io/system.h"

typedef struct OutputFile {
    const char *option; /* The option that names it, for messages. */
    const char *path;   /* NULL if it was not asked for; "-" for standard output. */
    FILE *file;
    FileIdentity existing, folder;
    const char *name;                             /* The last part of `target`. */
    char target[PATH_SIZE], temporary[PATH_SIZE]; /* Empty if it is written directly. */
} OutputFile;

/* Opens the outputs that have a path, which must stay valid until outputs_commit(). Refuses two
 * that are one file, and one that is among `inputs`. An input may be NULL. */
void outputs_open(OutputFile *outputs, size_t count, const char *const *inputs, size_t input_count);

/* Refuses an open output that would replace `path`, for an input that is found only later. */
void outputs_protect_input(const char *path);

/* Returns the stream for a command's report. That is standard error if one of these open outputs
 * has standard output. JSON must go to standard output, so with `as_json` that case fails instead.
 */
FILE *report_stream(const OutputFile *outputs, size_t count, bool as_json);

/* Fails if a write has failed, so that long work can stop early. */
void output_check(const OutputFile *output);

void outputs_commit(OutputFile *outputs, size_t count);

/* Removes the temporary files of the open outputs. A signal handler may call this. */
void outputs_discard(void);

#endif
