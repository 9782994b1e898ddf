/* The files that a command writes. Each is drafted beside its place, and takes it only once all of
 * them are whole. Devices and pipes are written directly. Every error fails the tool. */
#ifndef HSIM_CLI_OUTPUT_H
#define HSIM_CLI_OUTPUT_H

#include "system.h"

typedef struct Output {
    const char *option; /* That named it. */
    const char *path;   /* NULL if it was not asked for; "-" for standard output. */
    FILE *file;
    FileIdentity old;
    char target[PATH_SIZE], draft[PATH_SIZE]; /* Empty if it is written directly. */
} Output;

/* Opens those that have a path. Refuses one that is another of them, or one of `inputs`, in which
 * NULLs are passed over. */
void outputs_open(Output *outputs, size_t count, const char *const *inputs, size_t input_count);

/* Fails if a write to it has, so that long work need not run on. */
void output_check(const Output *output);

void outputs_publish(Output *outputs, size_t count);

#endif
