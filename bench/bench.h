/* What the parts of the benchmark share: failing, and timing. */
#ifndef HSIM_BENCH_BENCH_H
#define HSIM_BENCH_BENCH_H

#include <hoversim.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Ends the program unless the call succeeded, so that no refusal is timed as if it were work. */
#define MUST(call) must((call), #call)
/* Likewise for a call that returns what it made. */
#define MADE(call) made((call), #call)

_Noreturn void give_up(const char *what, const char *why);

static inline void must(HsimStatus status, const char *call)
{
    if (status != HSIM_OK) {
        give_up(call, hsim_status_message(status));
    }
}

static inline void *made(void *object, const char *call)
{
    if (!object) {
        give_up(call, "failed");
    }
    return object;
}

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size);

typedef struct Scene Scene;

/* Does something worth timing, and returns how many points, ticks or calls that was. */
typedef size_t Work(Scene *scene);

double thread_ns(void);
double wall_ns(void);

/* Keeps the least time that some work has taken. Set the first three members, and zero the rest. */
typedef struct Timer {
    Work *work;
    Scene *scene;
    double (*clock)(void);
    size_t repeats; /* In a run, so that reading the clock costs next to nothing. */
    size_t runs;
    double spent_ns;
    double least_ns; /* For one unit of the work. */
} Timer;

/* Makes runs for about `slice_ns`, and at least one. */
void timer_run(Timer *timer, double slice_ns);

typedef struct Figure {
    char text[32];
} Figure;

/* Three digits, and the unit that suits them. */
Figure time_figure(double ns);

#endif
