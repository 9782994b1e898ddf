/* The start of a race, its tick and its end. */
#include <inttypes.h>

#include "base/error.h"
#include "race/progress.h"
#include "race/trouble.h"

/* The default time limit allows for the whole distance at a crawl, and for a poor start. */
#define CRAWL_M_S 6.0f
#define CRAWL_SHARE_OF_TOP_SPEED 0.25f
#define SPARE_TIME_S 120.0f

HsimStatus hsim_rules_check_track(const HsimTrack *track, const char *name, HsimError *error)
{
    const Course *course = &track->course;
    if (!course->has_start || course->gate_count == 0)
        return hsim_fail(error, HSIM_ERROR_BAD_TRACK,
                         "%s: wanted a start and at least one gate to race on, found %s", name,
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
    const float distance = hsim_grid_run_up(context, entrants->count) +
                           (float)laps * hsim_route_length(context->track->route);
    return min_f(SPARE_TIME_S + distance / crawl, MAX_RACE_TIME_S);
}

HsimStatus hsim_rules_start(const RaceContext *context, const HsimRaceDef *def, HsimError *error)
{
    const HsimStatus status = hsim_rules_check_track(context->track, "track", error);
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

    const uint32_t laps = course_race_laps(&context->track->course, def->laps);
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
    uint32_t stretches[HSIM_MAX_BIKES];
    hsim_grid_line_up(context, entrants.slots, entrants.count, stretches);
    for (uint32_t i = 0; i < entrants.count; i++)
        hsim_racer_begin(context, entrants.slots[i], stretches[i]);
    return HSIM_OK;
}

static void give_start_signal(const RaceContext *context)
{
    context->race->phase = HSIM_RACE_RUNNING;
    if (context->race->leader_lap == 0)
        context->race->leader_lap = 1;
    for (uint32_t i = 0; i < context->pool->live.count; i++)
        bike_set_flag(pool_bike(context->pool, i), BIKE_HELD, false);
    log_race_event(context, NULL, HSIM_EVENT_RACE_START, 0, 0.0);
}

static void end_race(const RaceContext *context)
{
    const SlotList *live = &context->pool->live;
    HsimRacePhase phase = HSIM_RACE_FINISHED;
    for (uint32_t i = 0; i < live->count; i++)
        if (context->racers[live->slots[i]].entry == ENTRY_TIMED_OUT)
            phase = HSIM_RACE_TIMED_OUT;
    context->race->phase = phase;
    log_race_event(context, NULL, HSIM_EVENT_RACE_END, phase, hsim_rules_describe(context).time);
}

/* A bike that has no gates to ride is followed too, for the AI and for a respawn. */
static void follow_free_bike(const RaceContext *context, const Bike *bike, Racer *racer,
                             bool slow_tick)
{
    const Route *route = context->track->route;
    if (route->count == 0)
        return;
    cursor_follow(context, bike, racer, slow_tick);
    /* One that ran out of time keeps the gate that it had reached. */
    if (racer->entry != ENTRY_TIMED_OUT) {
        const uint32_t next = route->points[racer->cursor].leg + 1;
        racer->next_gate = next < route->gate_count ? next : 0;
    }
}

/* Returns whether the bike must be rescued. */
static bool update_rider(const RaceContext *context, const Bike *bike, Racer *racer, bool slow_tick)
{
    HsimVec3 from = bike->last_pose.position;
    if (racer_has(racer, RACER_MOVED | RACER_IN_GATE) ||
        gate_depth(next_gate_of(context, racer), bike->pose.position) >= 0.0f) {
        from = hsim_score_gates(context, bike, racer);
        if (!racer_is_riding(racer)) {
            credit_move(racer, from, bike->pose.position);
            return false;
        }
    }
    const float credited_gap = racer->credited_gap;
    const bool in_corridor = progress_update(context, bike, racer, from, slow_tick);
    if (racer->ticks + 1 >= context->race->limit_ticks) {
        racer->ticks = context->race->limit_ticks;
        racer->entry = ENTRY_TIMED_OUT;
        return false;
    }
    racer->ticks++;
    if (!(slow_tick || may_be_in_trouble(context, bike, racer, in_corridor)) ||
        !hsim_check_troubles(context, bike, racer, in_corridor, slow_tick))
        return false;
    /* The tick of a rescue earns nothing. */
    racer->credited_gap = max_f(racer->credited_gap, credited_gap);
    return true;
}

/* Lists the bikes that finished and those to rescue, and returns how many are still riding. */
static uint32_t update_bikes(const RaceContext *context, bool slow_tick, SlotList *finishers,
                             SlotList *rescued)
{
    const SlotList *live = &context->pool->live;
    const bool running = context->race->phase == HSIM_RACE_RUNNING;
    uint32_t riding = 0;
    finishers->count = rescued->count = 0;
    for (uint32_t i = 0; i < live->count; i++) {
        const Bike *bike = pool_bike(context->pool, i);
        Racer *racer = &context->racers[live->slots[i]];
        time_wedging(bike, racer);
        if (!racer_is_riding(racer)) {
            follow_free_bike(context, bike, racer, slow_tick);
            if (racer->entry == ENTRY_FINISHED) /* It may still be owed a short cut. */
                credit_move(racer, bike->last_pose.position, bike->pose.position);
        } else if (running) {
            if (update_rider(context, bike, racer, slow_tick))
                rescued->slots[rescued->count++] = live->slots[i];
            if (racer->entry == ENTRY_FINISHED)
                finishers->slots[finishers->count++] = live->slots[i];
            riding += racer_is_riding(racer);
        }
    }
    return riding;
}

/* Every gate is scored before any bike is given a place or moved, so no slot has an edge. */
uint32_t hsim_rules_update(const RaceContext *context, uint64_t tick, SlotList *rescued)
{
    Race *race = context->race;
    const uint32_t leader_lap = race->leader_lap;
    if (race->phase == HSIM_RACE_RUNNING && race->ticks == 0) /* There was no countdown. */
        give_start_signal(context);

    SlotList finishers;
    const uint32_t riding = update_bikes(context, is_slow_tick(context, tick), &finishers, rescued);
    if (finishers.count > 0)
        hsim_announce_finishers(context, finishers.slots, finishers.count);
    for (uint32_t i = 0; i < rescued->count; i++) {
        context->racers[rescued->slots[i]].rescues++;
        hsim_rules_respawn(context, rescued->slots[i]);
    }

    /* Bikes that are restarted can keep a race going for longer than its clock can count. */
    if (race_in_progress(race) && race->ticks < UINT32_MAX)
        race->ticks++;
    if (race->phase == HSIM_RACE_RUNNING && riding == 0)
        end_race(context);
    else if (race->phase == HSIM_RACE_COUNTDOWN && race->ticks >= race->countdown_ticks)
        give_start_signal(context);
    return race->leader_lap != leader_lap ? race->leader_lap : 0;
}
