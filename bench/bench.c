#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SHORTEST_RUN_NS 3e5

void fail(const char *what, const char *why)
{
    fprintf(stderr, "bench: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size)
{
    return NOT_NULL(calloc(count > 0 ? count : 1, size));
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double thread_ns(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double wall_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

static void run_once(Timer *timer)
{
    size_t units = 0;
    const double start = timer->clock();
    for (size_t i = 0; i < timer->repeats; i++) {
        units += timer->work(timer->scene);
    }
    const double elapsed = timer->clock() - start;
    timer->spent_ns += elapsed;
    if (elapsed < SHORTEST_RUN_NS) {
        timer->repeats = 2 * timer->repeats + 1;
        return;
    }
    const double each = elapsed / (double)units;
    if (timer->runs++ == 0 || each < timer->least_ns) {
        timer->least_ns = each;
    }
}

void timer_run(Timer *timer, double slice_ns)
{
    const double until = timer->spent_ns + slice_ns;
    const size_t runs_before = timer->runs;
    timer->repeats += timer->repeats == 0;
    while (timer->runs == runs_before || timer->spent_ns < until) {
        run_once(timer);
    }
}

CellText format_time(double ns)
{
    static const char *const UNITS[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; ns >= 999.5 && unit + 1 < COUNT_OF(UNITS); unit++) {
        ns /= 1000;
    }
    CellText cell;
    snprintf(cell.text, sizeof cell.text, "%.3g %s", ns, UNITS[unit]);
    return cell;
}
