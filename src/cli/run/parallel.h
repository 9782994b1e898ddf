/* Runs numbered jobs on several threads, and prints their lines in order. */
#ifndef HSIM_CLI_RUN_PARALLEL_H
#define HSIM_CLI_RUN_PARALLEL_H

#include <stdint.h>

#define MAX_THREADS 1024

/* Returns a line, with its newline, to be freed. */
typedef char *LineJob(const void *context, uint64_t number);

/* One for each core, or OMP_NUM_THREADS. */
uint64_t default_thread_count(void);

/* Runs the jobs from `first` up to `end`. Each line is printed whole, as soon as those before it
 * have been. Nothing may have been printed to standard output yet. */
void print_lines_in_parallel(LineJob *job, const void *context, uint64_t first, uint64_t end,
                             uint64_t threads);

#endif
