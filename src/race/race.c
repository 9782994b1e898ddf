/* The course of a race: its start, its tick and its end. */
#include <inttypes.h>

#include "base/error.h"
#include "race/rules.h"

/* The default time limit allows for the whole distance at a crawl, and for a poor start. */
#define CRAWL_M_S 6.0f
#define CRAWL_SHARE_OF_TOP_SPEED 0.25f
#define SPARE_TIME_S 120.0f

static HsimStatus check_start(const RaceContext *context, HsimError *error)
{
    const Course *course = &context->track->course;
    if (!course->has_start || course->gate_count == 0)
        return hsim_fail(error, HSIM_ERROR_BAD_TRACK,
                         "track: wanted a start and at least one gate to race on, found %s",
                         course->has_start    ? "no gate"
                         : course->gate_count ? "no start"
                                              : "neither");
    return HSIM_OK;
}

static float ample_time(const RaceContext *context, uint32_t laps, const SlotList *entrants)
{
    float crawl = CRAWL_M_S;
    for (uint32_t i = 0; i < entrants->count; i++) {
        const Bike *bike = &context->pool->bikes[entrants->slots[i]];
        crawl = min_f(crawl, CRAWL_SHARE_OF_TOP_SPEED * bike->stats.top_speed);
    }
    const float distance =
        hsim_grid_run_up(context) + (float)laps * hsim_route_length(context->track->route);
    return min_f(SPARE_TIME_S + distance / crawl, MAX_RACE_TIME_S);
}

static void enter(const RaceContext *context, uint32_t slot)
{
    Bike *bike = &context->pool->bikes[slot];
    Racer *racer = &context->racers[slot];
    const Route *route = context->track->route;
    racer->entry = ENTRY_RIDING;
    const RouteSpan leg = leg_of(context, racer);
    racer->driver.cursor =
        hsim_route_nearest(route, leg, leg.end - 1, bike->pose.position, SEARCH_EFFORT);
    /* Each bike sets off straight, and joins the line by degrees. */
    racer->driver.lane =
        clamp_f(route_local(&route->points[racer->driver.cursor], bike->pose.position).x,
                -MAX_LANE_M, MAX_LANE_M);
    bike_set_flag(bike, BIKE_HELD, context->race->phase == HSIM_RACE_COUNTDOWN);
}

HsimStatus hsim_rules_start(const RaceContext *context, const HsimRaceDef *def, HsimError *error)
{
    const HsimStatus status = check_start(context, error);
    if (status != HSIM_OK)
        return status;
    const SlotList *live = &context->pool->live;
    SlotList entrants = {0};
    for (uint32_t i = 0; i < live->count; i++)
        if (pool_bike(context->pool, i)->tags & HSIM_TAG_RACING)
            entrants.slots[entrants.count++] = live->slots[i];
    if (entrants.count == 0)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "bikes: wanted at least one tagged HSIM_TAG_RACING, found none among "
                         "%" PRIu32,
                         live->count);

    const uint32_t laps = def->laps ? def->laps : context->track->course.laps;
    const float limit_s =
        def->time_limit > 0.0f ? def->time_limit : ample_time(context, laps, &entrants);
    const uint32_t countdown_ticks = ticks_in(context, def->countdown);
    *context->race = (Race){
        .phase = countdown_ticks > 0 ? HSIM_RACE_COUNTDOWN : HSIM_RACE_RUNNING,
        .laps = laps,
        .rescue = def->rescue,
        .rubber_band = def->rubber_band,
        .countdown_ticks = countdown_ticks,
        .limit_ticks = ticks_in(context, max_f(limit_s, context->pool->dt)),
    };
    for (uint32_t i = 0; i < live->count; i++)
        hsim_rules_retire(context, live->slots[i]);
    hsim_grid_line_up(context, entrants.slots, entrants.count);
    for (uint32_t i = 0; i < entrants.count; i++)
        enter(context, entrants.slots[i]);
    return HSIM_OK;
}

void hsim_rules_retire(const RaceContext *context, uint32_t slot)
{
    context->racers[slot] = (Racer){0};
    bike_set_flag(&context->pool->bikes[slot], BIKE_HELD, false);
}

static void give_start_signal(const RaceContext *context)
{
    context->race->phase = HSIM_RACE_RUNNING;
    context->race->leader_lap = 1;
    for (uint32_t i = 0; i < context->pool->live.count; i++)
        bike_set_flag(pool_bike(context->pool, i), BIKE_HELD, false);
    log_race_event(context, NULL, HSIM_EVENT_RACE_START, 0, 0.0);
}

static void end_race(const RaceContext *context, HsimRacePhase phase)
{
    const SlotList *live = &context->pool->live;
    for (uint32_t i = 0; i < live->count; i++) {
        Racer *racer = &context->racers[live->slots[i]];
        if (racer->entry == ENTRY_RIDING)
            racer->final_gap = hsim_racer_gap(context, live->slots[i]);
    }
    context->race->phase = phase;
    log_race_event(context, NULL, HSIM_EVENT_RACE_END, phase, hsim_rules_describe(context).time);
}

/* Every gate is scored before anyone is placed or moved, so no slot has an edge. */
static void run_race(const RaceContext *context)
{
    Race *race = context->race;
    const SlotList *live = &context->pool->live;
    if (race->ticks == 0) /* There was no countdown. */
        give_start_signal(context);

    uint8_t finishers[HSIM_MAX_BIKES];
    uint32_t finisher_count = 0, riding = 0;
    for (uint32_t i = 0; i < live->count; i++) {
        Racer *racer = &context->racers[live->slots[i]];
        if (racer->entry != ENTRY_RIDING)
            continue;
        const Bike *bike = pool_bike(context->pool, i);
        if (gate_depth(next_gate_of(context, racer), bike->pose.position) >= 0.0f)
            hsim_score_gates(context, bike, racer);
        if (racer->entry == ENTRY_FINISHED)
            finishers[finisher_count++] = live->slots[i];
        else
            riding++;
    }
    if (finisher_count > 0)
        hsim_announce_finishers(context, finishers, finisher_count);

    race->ticks++;
    if (riding == 0)
        end_race(context, HSIM_RACE_FINISHED);
    else if (race->ticks >= race->countdown_ticks + race->limit_ticks)
        end_race(context, HSIM_RACE_TIMED_OUT);
}

uint32_t hsim_rules_score(const RaceContext *context)
{
    Race *race = context->race;
    const uint32_t leader_lap = race->leader_lap;
    if (race->phase == HSIM_RACE_RUNNING)
        run_race(context);
    else if (race->phase == HSIM_RACE_COUNTDOWN && ++race->ticks >= race->countdown_ticks)
        give_start_signal(context);
    return race->leader_lap != leader_lap ? race->leader_lap : 0;
}
