/* One side of `./dev bench --against`, which against.py links to each of the two libraries.
 *
 * Its argument is a vector unit, or "widest". It prints a line with that unit and the rows that it
 * can time. Then, for each row named on standard input, it times a few more milliseconds of that
 * row and prints the least nanoseconds so far. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rows.h"

#define SLICE_NS 8e6

static HsimSimd find_unit(const char *name)
{
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        if (hsim_simd_available(simd) && strcmp(name, hsim_simd_name(simd)) == 0) {
            return simd;
        }
    }
    if (strcmp(name, "widest") != 0) {
        fail(name, "not a vector unit of this machine");
    }
    return widest_unit();
}

int main(int argc, char **argv)
{
    const HsimSimd simd = find_unit(argc > 1 ? argv[1] : "widest");
    printf("%s", hsim_simd_name(simd));
    for (const BenchRow *row = ROWS; row->name; row++) {
        if (row->measure == THREAD_TIME) {
            printf(" %s", row->name);
        }
    }
    printf("\n");

    static Timer timers[MAX_ROWS];
    char name[64];
    while (fflush(stdout) == 0 && scanf("%63s", name) == 1) {
        const BenchRow *row = find_row(name);
        if (!row) {
            fail(name, "no such row");
        }
        Timer *timer = &timers[row - ROWS];
        if (!timer->scene) {
            *timer = (Timer){row->work, scene_create(row->setup, simd), .clock = thread_ns};
            row->work(timer->scene); /* The first call may also set something up. */
        }
        timer_run(timer, SLICE_NS);
        printf("%.3f\n", timer->least_ns);
    }
    return EXIT_SUCCESS;
}
