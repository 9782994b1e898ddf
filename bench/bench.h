/* What the parts of the benchmark share: failing, and timing. */
#ifndef HSIM_BENCH_BENCH_H
#define HSIM_BENCH_BENCH_H

#include <hoversim.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Ends the program unless the call succeeded, so that no refusal is timed as if it were work. */
#define MUST(call) must((call), #call)
/* Likewise for a call that returns what it made. */
#define NOT_NULL(call) not_null((call), #call)

_Noreturn void fail(const char *what, const char *why);

static inline void must(HsimStatus status, const char *call)
{
    if (status != HSIM_OK) {
        fail(call, hsim_status_message(status));
    }
}

static inline void *not_null(void *object, const char *call)
{
    if (!object) {
        fail(call, "failed");
    }
    return object;
}

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size);

typedef struct BenchScene BenchScene;

/* Does something worth timing, and returns how many points, ticks or calls that was. */
typedef size_t Work(BenchScene *scene);

double thread_ns(void);
double wall_ns(void);

/* Keeps the least time that some work has taken. Set the first three members, and zero the rest. */
typedef struct Timer {
    Work *work;
    BenchScene *scene;
    double (*clock)(void);
    size_t repeats; /* In a run, so that reading the clock costs next to nothing. */
    size_t runs;
    double spent_ns;
    double least_ns; /* For one unit of the work. */
} Timer;

/* Makes runs for about `slice_ns`, and at least one. */
void timer_run(Timer *timer, double slice_ns);

typedef struct CellText {
    char text[32];
} CellText;

/* Three digits, and the unit that suits them. */
CellText format_time(double ns);

#endif
