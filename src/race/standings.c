/* Reading a race. Places are worked out when they are asked for, so a tick never sorts. */
#include "race/rules.h"

/* What places are decided by. */
typedef struct Standing {
    double key; /* A finisher's time, or the distance to the next gate. */
    uint32_t gates;
    uint32_t slot;
} Standing;

static uint32_t gates_crossed(const RaceContext *context, const Racer *racer)
{
    const uint32_t gates = context->track->course.gate_count;
    if (racer->entry == ENTRY_FINISHED)
        return context->track->course.loop ? racer->lap * gates + 1 : gates;
    return racer->lap == 0
               ? 0
               : (racer->lap - 1) * gates + (racer->next_gate ? racer->next_gate : gates);
}

double hsim_racer_distance(const RaceContext *context, uint32_t slot)
{
    const Racer *racer = &context->racers[slot];
    const Route *route = context->track->route;
    const double length = (double)hsim_route_length(route);
    if (racer->entry == ENTRY_FINISHED)
        return racer->lap * length - (double)racer->credited_gap;
    if (racer->lap == 0)
        return -(double)racer->credited_gap;
    const double gate = (double)route->points[leg_of(context, racer).end].distance;
    return (racer->lap - 1) * length + gate - (double)racer->credited_gap;
}

void hsim_rules_distances(const RaceContext *context, double *distances)
{
    const SlotList *live = &context->pool->live;
    for (uint32_t i = 0; i < live->count; i++) {
        const uint32_t slot = live->slots[i];
        distances[i] =
            racer_is_entered(&context->racers[slot]) ? hsim_racer_distance(context, slot) : 0.0;
    }
}

static Standing standing_of(const RaceContext *context, uint32_t slot)
{
    const Racer *racer = &context->racers[slot];
    const double key =
        racer->entry == ENTRY_FINISHED ? race_time_ticks(racer->lap_start) : (double)racer->gap;
    return (Standing){key, gates_crossed(context, racer), slot};
}

/* Only a dead heat goes by slot. */
static bool is_ahead(Standing a, Standing b)
{
    if (a.gates != b.gates)
        return a.gates > b.gates;
    return a.key != b.key ? a.key < b.key : a.slot < b.slot;
}

static uint32_t place_of(const RaceContext *context, uint32_t slot)
{
    const SlotList *live = &context->pool->live;
    const Standing own = standing_of(context, slot);
    uint32_t place = 1;
    for (uint32_t i = 0; i < live->count; i++)
        if (racer_is_entered(&context->racers[live->slots[i]]))
            place += is_ahead(standing_of(context, live->slots[i]), own);
    return place;
}

static void sort_slots(const RaceContext *context, uint8_t *slots, uint32_t count)
{
    Standing sorted[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < count; i++) {
        const Standing standing = standing_of(context, slots[i]);
        uint32_t at = i;
        for (; at > 0 && is_ahead(standing, sorted[at - 1]); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = standing;
    }
    for (uint32_t i = 0; i < count; i++)
        slots[i] = (uint8_t)sorted[i].slot;
}

void hsim_announce_finishers(const RaceContext *context, uint8_t *slots, uint32_t count)
{
    sort_slots(context, slots, count);
    for (uint32_t i = 0; i < count; i++)
        log_race_event(context, &context->pool->bikes[slots[i]], HSIM_EVENT_FINISH,
                       place_of(context, slots[i]),
                       race_time_seconds(context, context->racers[slots[i]].lap_start));
}

static HsimRaceProgress describe_racer(const RaceContext *context, uint32_t slot, uint32_t place)
{
    const Racer *racer = &context->racers[slot];
    const bool finished = racer->entry == ENTRY_FINISHED;
    const uint32_t crossed = gates_crossed(context, racer);
    const RaceTime clock = finished ? racer->lap_start : (RaceTime){racer->ticks, 0.0f};
    return (HsimRaceProgress){
        .bike = context->pool->bikes[slot].id,
        .place = place,
        .lap = racer->lap > 0 ? racer->lap : 1,
        .next_gate = crossed % context->track->course.gate_count,
        .gates_crossed = crossed,
        .rescues = racer->rescues,
        .finished = finished,
        .missed_gate = racer->missed_gate != 0,
        .distance = hsim_racer_distance(context, slot),
        .finish_time = finished ? race_time_seconds(context, racer->lap_start) : 0.0,
        .last_lap = race_time_seconds(context, racer->last_lap),
        .best_lap = race_time_seconds(context, racer->best_lap),
        .time = race_time_seconds(context, clock),
        .timed_out = racer->entry == ENTRY_TIMED_OUT,
        .wrong_way = racer_is_riding(racer) && racer_has(racer, RACER_WRONG_WAY),
        .off_course = racer_is_riding(racer) && racer_has(racer, RACER_OFF_COURSE),
    };
}

HsimRaceProgress hsim_racer_progress(const RaceContext *context, uint32_t slot)
{
    return describe_racer(context, slot, place_of(context, slot));
}

uint32_t hsim_rules_standings(const RaceContext *context, HsimRaceProgress *standings,
                              uint32_t capacity)
{
    const SlotList *live = &context->pool->live;
    uint8_t slots[HSIM_MAX_BIKES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < live->count; i++)
        if (racer_is_entered(&context->racers[live->slots[i]]))
            slots[count++] = live->slots[i];
    if (capacity > 0)
        sort_slots(context, slots, count);
    for (uint32_t i = 0; i < count && i < capacity; i++)
        standings[i] = describe_racer(context, slots[i], i + 1);
    return count;
}

HsimRaceState hsim_rules_describe(const RaceContext *context)
{
    const Race *race = context->race;
    const SlotList *live = &context->pool->live;
    const double rate = context->pool->tick_rate;
    HsimRaceState state = {.phase = race->phase,
                           .laps = race->laps,
                           .time = ((double)race->ticks - (double)race->countdown_ticks) / rate,
                           .time_limit = race->limit_ticks / rate};
    for (uint32_t i = 0; i < live->count; i++) {
        const EntryStatus entry = context->racers[live->slots[i]].entry;
        state.entrants += entry != ENTRY_NONE;
        state.finishers += entry == ENTRY_FINISHED;
    }
    return state;
}
