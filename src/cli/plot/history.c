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

static uint32_t choose_interval_ticks(const WorldSettings *settings)
{
    const double lap_s = (double)hsim_track_info(settings->track)->lap_length / USUAL_SPEED_M_S;
    const double interval_s =
        fmin(fmax(lap_s / LAP_POINTS, SHORTEST_INTERVAL_S), LONGEST_INTERVAL_S);
    return (uint32_t)ceil(interval_s * (double)settings->tick_rate);
}

RaceHistory *history_create(const RaceRun *run)
{
    RaceHistory *history = allocate(1, sizeof *history);
    history->bike_count = run->entry_count;
    history->bikes = allocate(history->bike_count, sizeof *history->bikes);
    history->period_ticks = 1;
    history->path_interval_ticks = choose_interval_ticks(&run->plan.settings);
    history->path_capacity = MAX_PATH_POINTS / history->bike_count;
    if (history->path_capacity > MAX_BIKE_POINTS)
        history->path_capacity = MAX_BIKE_POINTS;
    for (uint32_t i = 0; i < history->bike_count; i++)
        history->bikes[i].path = allocate(history->path_capacity, sizeof(PathPoint));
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
    for (uint32_t bike = 0; bike < history->bike_count; bike++) {
        for (int measure = 0; measure < MEASURE_COUNT; measure++) {
            Aggregate *aggregates = history->bikes[bike].aggregates[measure];
            for (size_t i = 0; i < MAX_PERIODS; i++)
                aggregates[i] = 2 * i < MAX_PERIODS
                                    ? aggregate_merge(aggregates[2 * i], aggregates[2 * i + 1])
                                    : (Aggregate){0};
        }
    }
}

static void add_bike(const RaceHistory *history, BikeHistory *bike, const HsimBikeState *state)
{
    const float values[] = {[MEASURE_SPEED] = state->speed, [MEASURE_RIDE_HEIGHT] = state->gap};
    for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        const float value = values[measure];
        Aggregate *aggregate = &bike->aggregates[measure][history->ticks / history->period_ticks];
        *aggregate = aggregate_merge(*aggregate, (Aggregate){(double)value, value, value, 1});
    }
    if (history->ticks % history->path_interval_ticks == 0 &&
        bike->path_length < history->path_capacity)
        bike->path[bike->path_length++] =
            (PathPoint){state->position.x, state->position.z, state->speed};
}

void history_add(RaceHistory *history, const RaceRun *run)
{
    if (run->race.phase == HSIM_RACE_COUNTDOWN)
        return;
    if (history->ticks == history->period_ticks * MAX_PERIODS)
        double_periods(history);
    for (uint32_t i = 0; i < history->bike_count; i++) {
        HsimBikeState state;
        hsim_bike_get_state(run->world, run->entries[i].id, &state);
        if (run->entries[i].lap_count < run->race.laps)
            add_bike(history, &history->bikes[i], &state);
    }
    history->ticks++;

    const HsimEvents events = hsim_world_events(run->world);
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == HSIM_EVENT_RESCUE && history->rescue_count < MAX_RESCUE_MARKS)
            history->rescues[history->rescue_count++] = events.items[i].position;
}

void history_destroy(RaceHistory *history)
{
    for (uint32_t i = 0; i < history->bike_count; i++)
        free(history->bikes[i].path);
    free(history->bikes);
    free(history);
}
