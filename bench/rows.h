/* The rows of the benchmark, and their targets. */
#ifndef HSIM_BENCH_ROWS_H
#define HSIM_BENCH_ROWS_H

#include "scene.h"

typedef enum Measure {
    THREAD_TIME,
    WALL_TIME,
    BYTES /* The work returns them. */
} Measure;

/* Result `index` of those that the work left in the scene. */
typedef float Answer(const Scene *scene, size_t index);

typedef struct Row {
    const char *name;
    const char *per;
    const Setup *setup;
    Work *work;
    /* Rows with answers and one setup must agree on all `answers` of them. */
    Answer *answer;
    size_t answers;
    Measure measure;
} Row;

typedef enum Bound {
    FASTER, /* At least so many times as fast as the baseline. */
    WITHIN, /* At most so many times the baseline's time. */
    UNDER   /* Less than so many nanoseconds or bytes. */
} Bound;

typedef struct Target {
    const char *row, *baseline;
    Bound bound;
    double avx512, avx2; /* 0 for a comparison that has no target. */
} Target;

#define MAX_ROWS 48

/* Each list ends with a zeroed entry. */
extern const Row ROWS[MAX_ROWS];
extern const Target TARGETS[];

/* NULL if this build has no such row, or `name` is NULL. */
const Row *find_row(const char *name);

/* Nanoseconds or bytes, in the order of ROWS; 0 where nothing was measured. */
typedef struct Results {
    HsimSimd simd;
    double values[MAX_ROWS];
} Results;

/* Measures the `wanted` rows and their baselines. Ends the program if two rows disagree. */
Results measure_rows(const bool wanted[MAX_ROWS], HsimSimd simd);

void print_table(const Results *results);
void print_json(const Results *results);

#endif
