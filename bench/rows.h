/* The rows of the benchmark, and their targets. */
#ifndef HSIM_BENCH_ROWS_H
#define HSIM_BENCH_ROWS_H

#include "scene.h"

typedef enum RowMetric {
    THREAD_TIME,
    WALL_TIME,
    BYTES /* The work returns them. */
} RowMetric;

/* Result `index` of those that the work left in the scene. */
typedef float ResultGetter(const BenchScene *scene, size_t index);

typedef struct BenchRow {
    const char *name;
    const char *per;
    const SceneSetup *setup;
    Work *work;
    /* Rows with answers and one setup must agree on all `answers` of them. */
    ResultGetter *answer;
    size_t answers;
    RowMetric measure;
} BenchRow;

typedef enum BoundKind {
    FASTER, /* At least so many times as fast as the baseline. */
    WITHIN, /* At most so many times the baseline's time. */
    UNDER   /* Less than so many nanoseconds or bytes. */
} BoundKind;

typedef struct BenchTarget {
    const char *row, *baseline;
    BoundKind bound;
    double avx512, avx2; /* 0 for a comparison that has no target. */
} BenchTarget;

#define MAX_ROWS 64

/* Each list ends with a zeroed entry. */
extern const BenchRow ROWS[MAX_ROWS];
extern const BenchTarget TARGETS[];

/* NULL if this build has no such row, or `name` is NULL. */
const BenchRow *find_row(const char *name);

/* Nanoseconds or bytes, in the order of ROWS; 0 where nothing was measured. */
typedef struct BenchResults {
    HsimSimd simd;
    double values[MAX_ROWS];
} BenchResults;

/* Measures the `wanted` rows and their baselines. Ends the program if two rows disagree. */
BenchResults measure_rows(const bool wanted[MAX_ROWS], HsimSimd simd);

void print_table(const BenchResults *results);
void print_json(const BenchResults *results);

#endif
