#include "history.h"

#include <stdlib.h>

#define PATH_POINTS_PER_S 4
#define MAX_PATH_TIME_S 600
/* Between all the bikes. The fullest grid still gets a minute and a half. */
#define MAX_PATH_POINTS 96000

History *history_create(const Heat *heat)
{
    History *history = allocate(1, sizeof *history);
    history->bike_count = heat->entrant_count;
    history->bikes = allocate(history->bike_count, sizeof *history->bikes);
    history->period_ticks = 1;
    history->path_interval_ticks = (uint32_t)heat->plan.setting.tick_rate / PATH_POINTS_PER_S;
    history->path_capacity = MAX_PATH_POINTS / history->bike_count;
    if (history->path_capacity > MAX_PATH_TIME_S * PATH_POINTS_PER_S)
        history->path_capacity = MAX_PATH_TIME_S * PATH_POINTS_PER_S;
    for (uint32_t i = 0; i < history->bike_count; i++)
        history->bikes[i].path = allocate(history->path_capacity, sizeof(PathPoint));
    return history;
}

Tally tally_merge(Tally a, Tally b)
{
    if (a.count == 0 || b.count == 0)
        return a.count ? a : b;
    return (Tally){a.sum + b.sum, a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high,
                   a.count + b.count};
}

static void double_periods(History *history)
{
    history->period_ticks *= 2;
    for (uint32_t bike = 0; bike < history->bike_count; bike++) {
        for (int measure = 0; measure < MEASURE_COUNT; measure++) {
            Tally *tallies = history->bikes[bike].tallies[measure];
            for (size_t i = 0; i < MAX_PERIODS; i++)
                tallies[i] = 2 * i < MAX_PERIODS ? tally_merge(tallies[2 * i], tallies[2 * i + 1])
                                                 : (Tally){0};
        }
    }
}

static void add_bike(const History *history, BikeHistory *bike, const HsimBikeState *state)
{
    const float values[] = {[MEASURE_SPEED] = state->speed, [MEASURE_RIDE_HEIGHT] = state->gap};
    for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        const float value = values[measure];
        Tally *tally = &bike->tallies[measure][history->ticks / history->period_ticks];
        *tally = tally_merge(*tally, (Tally){(double)value, value, value, 1});
    }
    if (history->ticks % history->path_interval_ticks == 0 &&
        bike->path_length < history->path_capacity)
        bike->path[bike->path_length++] =
            (PathPoint){state->position.x, state->position.z, state->speed};
}

void history_add(History *history, const Heat *heat)
{
    if (heat->race.phase == HSIM_RACE_COUNTDOWN)
        return;
    if (history->ticks == history->period_ticks * MAX_PERIODS)
        double_periods(history);
    for (uint32_t i = 0; i < history->bike_count; i++) {
        HsimBikeState state;
        hsim_bike_get_state(heat->world, heat->entrants[i].id, &state);
        if (heat->entrants[i].lap_count < heat->race.laps)
            add_bike(history, &history->bikes[i], &state);
    }
    history->ticks++;

    const HsimEvents events = hsim_world_events(heat->world);
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == HSIM_EVENT_RESCUE && history->rescue_count < MAX_RESCUE_MARKS)
            history->rescues[history->rescue_count++] = events.items[i].position;
}

void history_destroy(History *history)
{
    for (uint32_t i = 0; i < history->bike_count; i++)
        free(history->bikes[i].path);
    free(history->bikes);
    free(history);
}
