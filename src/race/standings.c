/* Reading a race. Places are worked out when they are asked for, so a tick never sorts. */
#include "race/rules.h"

#define ROUNDING_ALLOWANCE_M 0.1f

/* What places are decided by. */
typedef struct Standing {
    double lag; /* A finisher's time, or the distance to the next gate. */
    uint32_t gates;
    uint32_t slot;
} Standing;

static uint32_t gates_crossed(const RaceContext *context, const Racer *racer)
{
    const uint32_t gates = context->track->course.gate_count;
    if (racer->entry == ENTRY_FINISHED)
        return racer->lap * gates + 1;
    return racer->lap == 0
               ? 0
               : (racer->lap - 1) * gates + (racer->next_gate ? racer->next_gate : gates);
}

float hsim_racer_gap(const RaceContext *context, uint32_t slot)
{
    const Racer *racer = &context->racers[slot];
    if (!race_in_progress(context->race))
        return racer->final_gap;
    /* The host may have moved the bike since the last tick. */
    const HsimVec3 place = context->pool->bikes[slot].pose.position;
    const uint32_t cursor = hsim_follow_route(context->track->route, leg_of(context, racer),
                                              racer->driver.cursor, place);
    return hsim_gap_to_gate(context, racer, cursor, place);
}

static double distance_of(const RaceContext *context, uint32_t slot)
{
    const Racer *racer = &context->racers[slot];
    const Route *route = context->track->route;
    const double length = (double)hsim_route_length(route);
    if (racer->entry == ENTRY_FINISHED)
        return racer->lap * length;
    const double gate = (double)route->points[leg_of(context, racer).end].distance;
    return ((double)racer->lap - 1.0) * length + gate - (double)hsim_racer_gap(context, slot);
}

void hsim_rules_distances(const RaceContext *context, double *distances)
{
    const SlotList *live = &context->pool->live;
    for (uint32_t i = 0; i < live->count; i++) {
        const uint32_t slot = live->slots[i];
        distances[i] = racer_is_entered(&context->racers[slot]) ? distance_of(context, slot) : 0.0;
    }
}

static Standing standing_of(const RaceContext *context, uint32_t slot)
{
    const Racer *racer = &context->racers[slot];
    const double lag = racer->entry == ENTRY_FINISHED ? duration_ticks(racer->lap_start)
                                                      : (double)hsim_racer_gap(context, slot);
    return (Standing){lag, gates_crossed(context, racer), slot};
}

/* Only a dead heat goes by slot. */
static bool is_ahead(Standing a, Standing b)
{
    if (a.gates != b.gates)
        return a.gates > b.gates;
    return a.lag != b.lag ? a.lag < b.lag : a.slot < b.slot;
}

/* Whether the bike in `slot` is ahead of one that is bound for the same gate, `gate` metres round
 * the lap. For a bike beside its cursor, the gap is the route left plus at most its offset from
 * that, which settles all but close calls at a fraction of the cost. */
static bool leads_on_leg(const RaceContext *context, uint32_t slot, float gate, Standing own)
{
    const RoutePoint *point = &context->track->route->points[context->racers[slot].driver.cursor];
    const HsimVec3 place = context->pool->bikes[slot].pose.position;
    const Vec2 local = route_local(point, place);
    const float offset = fabsf(local.x) + fabsf(place.y - point->position.y) + ROUNDING_ALLOWANCE_M;
    const float lead = (float)own.lag - (gate - point->distance - local.z);
    const bool settled = local.z >= 0.0f && local.z <= point->length && offset < OFF_ROUTE_M &&
                         point[1].radius >= CORNER_RADIUS_M && fabsf(lead) > offset;
    return settled ? lead > 0.0f : is_ahead(standing_of(context, slot), own);
}

static uint32_t place_of(const RaceContext *context, uint32_t slot)
{
    const SlotList *live = &context->pool->live;
    const Racer *racer = &context->racers[slot];
    const Standing own = standing_of(context, slot);
    const bool racing = is_racing(context, racer);
    const float gate = context->track->route->points[leg_of(context, racer).end].distance;
    uint32_t place = 1;
    for (uint32_t i = 0; i < live->count; i++) {
        const uint32_t rival = live->slots[i];
        if (!racer_is_entered(&context->racers[rival]))
            continue;
        const uint32_t gates = gates_crossed(context, &context->racers[rival]);
        if (gates != own.gates)
            place += gates > own.gates;
        else if (racing)
            place += leads_on_leg(context, rival, gate, own);
        else
            place += is_ahead(standing_of(context, rival), own);
    }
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
                       duration_seconds(context, context->racers[slots[i]].lap_start));
}

static HsimRaceProgress describe_racer(const RaceContext *context, uint32_t slot, uint32_t place)
{
    const Racer *racer = &context->racers[slot];
    const bool finished = racer->entry == ENTRY_FINISHED;
    const uint32_t crossed = gates_crossed(context, racer);
    return (HsimRaceProgress){
        .bike = context->pool->bikes[slot].id,
        .place = place,
        .lap = racer->lap > 0 ? racer->lap : 1,
        .next_gate = crossed % context->track->course.gate_count,
        .gates_crossed = crossed,
        .rescues = racer->rescues,
        .finished = finished,
        .missed_gate = racer->missed_gate != 0,
        .distance = distance_of(context, slot),
        .finish_time = finished ? duration_seconds(context, racer->lap_start) : 0.0,
        .last_lap = duration_seconds(context, racer->last_lap),
        .best_lap = duration_seconds(context, racer->best_lap),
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
        const RaceEntry entry = context->racers[live->slots[i]].entry;
        state.entrants += entry != ENTRY_NONE;
        state.finishers += entry == ENTRY_FINISHED;
    }
    return state;
}
