#include "cli/plot/history.h"

#include <math.h>
#include <stdlib.h>

/* Paths get about this many points a lap, so that a small course has no corners. */
#define LAP_POINTS 150.0
#define USUAL_SPEED_M_S 24.0
#define SHORTEST_INTERVAL_S 0.05
#define LONGEST_INTERVAL_S 0.25
#define MAX_BIKE_POINTS 2400
/* The total for all the bikes. */
#define MAX_PATH_POINTS 96000

static uint32_t choose_interval_ticks(const HsimWorldDef *def)
{
    const double lap_s = (double)hsim_track_info(def->track)->lap_length / USUAL_SPEED_M_S;
    const double interval_s =
        lap_s > 0 ? fmin(fmax(lap_s / LAP_POINTS, SHORTEST_INTERVAL_S), LONGEST_INTERVAL_S)
                  : LONGEST_INTERVAL_S;
    return (uint32_t)ceil(interval_s * def->tick_rate);
}

RaceHistory *history_create(const RaceLog *log)
{
    RaceHistory *history = allocate(1, sizeof *history);
    history->slot_count = log->def.max_bikes;
    history->bikes = allocate(history->slot_count, sizeof *history->bikes);
    history->period_ticks = 1;
    history->path_interval_ticks = choose_interval_ticks(&log->def);
    return history;
}

Aggregate aggregate_merge(Aggregate a, Aggregate b)
{
    if (a.count == 0 || b.count == 0)
        return a.count ? a : b;
    return (Aggregate){a.sum + b.sum, a.low < b.low ? a.low : b.low,
                       a.high > b.high ? a.high : b.high, a.count + b.count};
}

static void double_periods(RaceHistory *history)
{
    history->period_ticks *= 2;
    for (uint32_t bike = 0; bike < history->slot_count; bike++) {
        for (int measure = 0; measure < MEASURE_COUNT; measure++) {
            Aggregate *aggregates = history->bikes[bike].aggregates[measure];
            for (size_t i = 0; i < MAX_PERIODS; i++)
                aggregates[i] = 2 * i < MAX_PERIODS
                                    ? aggregate_merge(aggregates[2 * i], aggregates[2 * i + 1])
                                    : (Aggregate){0};
        }
    }
}

static bool is_riding(const BikeLog *bike)
{
    return bike->is_present && !(bike->is_entrant && bike->progress.finished);
}

static void add_measures(const RaceHistory *history, BikeHistory *bike, const HsimBikeState *state)
{
    const float values[] = {[MEASURE_SPEED] = state->speed, [MEASURE_RIDE_HEIGHT] = state->gap};
    for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        const float value = values[measure];
        Aggregate *aggregate = &bike->aggregates[measure][history->ticks / history->period_ticks];
        *aggregate = aggregate_merge(*aggregate, (Aggregate){(double)value, value, value, 1});
    }
}

/* Adds a round of points, unless the paths are full. */
static void extend_paths(RaceHistory *history, const RaceLog *log)
{
    if (history->path_ticks / history->path_interval_ticks == MAX_BIKE_POINTS ||
        history->point_count >= MAX_PATH_POINTS)
        return;
    history->path_ticks += history->path_interval_ticks;
    for (uint32_t slot = 0; slot < history->slot_count; slot++) {
        const BikeLog *now = &log->bikes[slot];
        BikeHistory *bike = &history->bikes[slot];
        const bool follows_gap = bike->last_sampled != now->id;
        bike->last_sampled = is_riding(now) ? now->id : 0;
        if (!is_riding(now))
            continue;
        if (!bike->path)
            bike->path = allocate(MAX_BIKE_POINTS, sizeof *bike->path);
        bike->path[bike->path_length++] = (PathPoint){now->state.position.x, now->state.position.z,
                                                      now->state.speed, follows_gap};
        history->point_count++;
    }
}

void history_add(RaceHistory *history, const RaceLog *log, const HsimWorld *world)
{
    if (log->race.phase == HSIM_RACE_COUNTDOWN)
        return;
    if (history->ticks == history->period_ticks * MAX_PERIODS)
        double_periods(history);
    for (uint32_t slot = 0; slot < history->slot_count; slot++)
        if (is_riding(&log->bikes[slot]))
            add_measures(history, &history->bikes[slot], &log->bikes[slot].state);
    if (history->ticks % history->path_interval_ticks == 0)
        extend_paths(history, log);
    history->ticks++;

    const HsimEvents events = hsim_world_events(world);
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == HSIM_EVENT_RESCUE && history->rescue_count < MAX_RESCUE_MARKS)
            history->rescues[history->rescue_count++] = events.items[i].position;
}

void history_destroy(RaceHistory *history)
{
    for (uint32_t i = 0; i < history->slot_count; i++)
        free(history->bikes[i].path);
    free(history->bikes);
    free(history);
}
