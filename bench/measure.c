/* Checks the rows against each other, then times them in turn so that noise falls on all alike. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rows.h"
#include "work.h"

#define ROUNDS 12
#define SLICE_NS 8e6
/* A slow row drops out once it has had this many runs and this much time. */
#define ENOUGH_RUNS 3
#define ENOUGH_NS 1.5e9
#define TOLERANCE_M 1e-3f
/* Rounding may put a ray on either side of a triangle's edge. */
#define POINTS_A_DISAGREEMENT 1000

static void add_baselines(bool chosen[MAX_ROWS])
{
    bool wanted[MAX_ROWS];
    memcpy(wanted, chosen, sizeof wanted);
    for (const BenchTarget *target = TARGETS; target->row; target++) {
        const BenchRow *baseline = find_row(target->baseline);
        if (baseline && wanted[find_row(target->row) - ROWS]) {
            chosen[baseline - ROWS] = true;
        }
    }
}

/* Every row has a scene of its own, so none can pass on results that another left behind. */
static void check_agreement(const BenchRow *row, const BenchScene *scene, const BenchRow *other,
                            const BenchScene *other_scene)
{
    size_t different = 0;
    size_t zeros = 0;
    for (size_t i = 0; i < row->answers; i++) {
        const float answer = row->answer(scene, i);
        different += !(fabsf(answer - other->answer(other_scene, i)) <= TOLERANCE_M);
        zeros += answer == 0;
    }
    if (different > row->answers / POINTS_A_DISAGREEMENT) {
        char why[128];
        snprintf(why, sizeof why, "%zu of %zu results are over 1 mm from those of %s", different,
                 row->answers, other->name);
        fail(row->name, why);
    }
    if (zeros > row->answers / 2) {
        fail(row->name, "most of its points met nothing");
    }
}

static void check_finish(const BenchRow *row, const BenchScene *scene)
{
    HsimRaceState race;
    MUST(hsim_race_get_state(scene->world, &race));
    if (race.finishers != scene->setup.bikes) {
        fail(row->name, "not every bike finished the race");
    }
}

static void check_row(const Timer *timers, size_t index)
{
    const BenchRow *row = &ROWS[index];
    if (row->work == run_race) {
        check_finish(row, timers[index].scene);
    }
    for (size_t i = 0; row->answer && i < index; i++) {
        if (timers[i].scene && ROWS[i].answer && ROWS[i].setup == row->setup) {
            check_agreement(row, timers[index].scene, &ROWS[i], timers[i].scene);
        }
    }
}

static void take_turns(Timer *timers)
{
    for (int round = 0; round < ROUNDS; round++) {
        for (Timer *timer = timers; timer < timers + MAX_ROWS; timer++) {
            if (timer->clock && (timer->runs < ENOUGH_RUNS || timer->spent_ns < ENOUGH_NS)) {
                timer_run(timer, SLICE_NS);
            }
        }
    }
}

BenchResults measure_rows(const bool wanted[MAX_ROWS], HsimSimd simd)
{
    bool chosen[MAX_ROWS];
    memcpy(chosen, wanted, sizeof chosen);
    add_baselines(chosen);

    BenchResults results = {.simd = simd};
    Timer timers[MAX_ROWS] = {{0}};
    for (size_t i = 0; ROWS[i].name; i++) {
        const BenchRow *row = &ROWS[i];
        if (chosen[i]) {
            timers[i] = (Timer){.work = row->work, .scene = scene_create(row->setup, simd)};
            const size_t returned = row->work(timers[i].scene);
            check_row(timers, i);
            if (row->measure == BYTES) {
                results.values[i] = (double)returned;
            } else {
                timers[i].clock = row->measure == WALL_TIME ? wall_ns : thread_ns;
            }
        }
    }
    take_turns(timers);
    for (size_t i = 0; i < MAX_ROWS; i++) {
        if (timers[i].clock) {
            results.values[i] = timers[i].least_ns;
        }
        if (timers[i].scene) {
            scene_destroy(timers[i].scene);
        }
    }
    return results;
}
