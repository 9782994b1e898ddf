/* Reading a race. Places are worked out when they are asked for, so a tick never sorts. */
#include "race/rules.h"

#define ROUNDING_ALLOWANCE_M 0.1f

/* What places are decided by. */
typedef struct Standing {
    double lag; /* A finisher's time, or the distance to the next gate. */
    uint32_t gates;
    uint32_t slot;
} Standing;

static uint32_t gates_crossed(const Contest *contest, const Racer *racer)
{
    const uint32_t gates = contest->track->course.gate_count;
    if (racer->entry == ENTRY_FINISHED)
        return racer->lap * gates + 1;
    return racer->lap == 0
               ? 0
               : (racer->lap - 1) * gates + (racer->next_gate ? racer->next_gate : gates);
}

float hsim_racer_gap(const Contest *contest, uint32_t slot)
{
    const Racer *racer = &contest->racers[slot];
    if (!race_in_progress(contest->race))
        return racer->final_gap;
    /* The host may have moved the bike since the last tick. */
    const HsimVec3 place = contest->fleet->bikes[slot].pose.position;
    const uint32_t cursor = hsim_follow_route(contest->track->route, leg_of(contest, racer),
                                              racer->driver.cursor, place);
    return hsim_gap_to_gate(contest, racer, cursor, place);
}

static double distance_of(const Contest *contest, uint32_t slot)
{
    const Racer *racer = &contest->racers[slot];
    const Route *route = contest->track->route;
    const double length = (double)hsim_route_length(route);
    if (racer->entry == ENTRY_FINISHED)
        return racer->lap * length;
    const double gate = (double)route->points[leg_of(contest, racer).end].distance;
    return ((double)racer->lap - 1.0) * length + gate - (double)hsim_racer_gap(contest, slot);
}

void hsim_contest_distances(const Contest *contest, double *distances)
{
    const Roster *roster = &contest->fleet->roster;
    for (uint32_t i = 0; i < roster->count; i++) {
        const uint32_t slot = roster->slots[i];
        distances[i] = racer_is_entered(&contest->racers[slot]) ? distance_of(contest, slot) : 0.0;
    }
}

static Standing standing_of(const Contest *contest, uint32_t slot)
{
    const Racer *racer = &contest->racers[slot];
    const double lag = racer->entry == ENTRY_FINISHED ? duration_ticks(racer->lap_start)
                                                      : (double)hsim_racer_gap(contest, slot);
    return (Standing){lag, gates_crossed(contest, racer), slot};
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
static bool leads_on_leg(const Contest *contest, uint32_t slot, float gate, Standing own)
{
    const RoutePoint *point = &contest->track->route->points[contest->racers[slot].driver.cursor];
    const HsimVec3 place = contest->fleet->bikes[slot].pose.position;
    const Flat local = route_local(point, place);
    const float offset = fabsf(local.x) + fabsf(place.y - point->position.y) + ROUNDING_ALLOWANCE_M;
    const float lead = (float)own.lag - (gate - point->distance - local.z);
    const bool settled = local.z >= 0.0f && local.z <= point->length && offset < OFF_ROUTE_M &&
                         point[1].radius >= CORNER_RADIUS_M && fabsf(lead) > offset;
    return settled ? lead > 0.0f : is_ahead(standing_of(contest, slot), own);
}

static uint32_t place_of(const Contest *contest, uint32_t slot)
{
    const Roster *roster = &contest->fleet->roster;
    const Racer *racer = &contest->racers[slot];
    const Standing own = standing_of(contest, slot);
    const bool racing = is_racing(contest, racer);
    const float gate = contest->track->route->points[leg_of(contest, racer).end].distance;
    uint32_t place = 1;
    for (uint32_t i = 0; i < roster->count; i++) {
        const uint32_t rival = roster->slots[i];
        if (!racer_is_entered(&contest->racers[rival]))
            continue;
        const uint32_t gates = gates_crossed(contest, &contest->racers[rival]);
        if (gates != own.gates)
            place += gates > own.gates;
        else if (racing)
            place += leads_on_leg(contest, rival, gate, own);
        else
            place += is_ahead(standing_of(contest, rival), own);
    }
    return place;
}

static void sort_slots(const Contest *contest, uint8_t *slots, uint32_t count)
{
    Standing sorted[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < count; i++) {
        const Standing standing = standing_of(contest, slots[i]);
        uint32_t at = i;
        for (; at > 0 && is_ahead(standing, sorted[at - 1]); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = standing;
    }
    for (uint32_t i = 0; i < count; i++)
        slots[i] = (uint8_t)sorted[i].slot;
}

void hsim_announce_finishers(const Contest *contest, uint8_t *slots, uint32_t count)
{
    sort_slots(contest, slots, count);
    for (uint32_t i = 0; i < count; i++)
        log_race_event(contest, &contest->fleet->bikes[slots[i]], HSIM_EVENT_FINISH,
                       place_of(contest, slots[i]),
                       duration_seconds(contest, contest->racers[slots[i]].lap_start));
}

static HsimRaceProgress describe_racer(const Contest *contest, uint32_t slot, uint32_t place)
{
    const Racer *racer = &contest->racers[slot];
    const bool finished = racer->entry == ENTRY_FINISHED;
    const uint32_t crossed = gates_crossed(contest, racer);
    return (HsimRaceProgress){
        .bike = contest->fleet->bikes[slot].id,
        .place = place,
        .lap = racer->lap > 0 ? racer->lap : 1,
        .next_gate = crossed % contest->track->course.gate_count,
        .gates_crossed = crossed,
        .rescues = racer->rescues,
        .finished = finished,
        .missed_gate = racer->missed_gate != 0,
        .distance = distance_of(contest, slot),
        .finish_time = finished ? duration_seconds(contest, racer->lap_start) : 0.0,
        .last_lap = duration_seconds(contest, racer->last_lap),
        .best_lap = duration_seconds(contest, racer->best_lap),
    };
}

HsimRaceProgress hsim_racer_progress(const Contest *contest, uint32_t slot)
{
    return describe_racer(contest, slot, place_of(contest, slot));
}

uint32_t hsim_contest_standings(const Contest *contest, HsimRaceProgress *standings,
                                uint32_t capacity)
{
    const Roster *roster = &contest->fleet->roster;
    uint8_t slots[HSIM_MAX_BIKES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < roster->count; i++)
        if (racer_is_entered(&contest->racers[roster->slots[i]]))
            slots[count++] = roster->slots[i];
    if (capacity > 0)
        sort_slots(contest, slots, count);
    for (uint32_t i = 0; i < count && i < capacity; i++)
        standings[i] = describe_racer(contest, slots[i], i + 1);
    return count;
}

HsimRaceState hsim_contest_describe(const Contest *contest)
{
    const Race *race = contest->race;
    const Roster *roster = &contest->fleet->roster;
    const double rate = contest->fleet->tick_rate;
    HsimRaceState state = {.phase = race->phase,
                           .laps = race->laps,
                           .time = ((double)race->ticks - (double)race->countdown_ticks) / rate,
                           .time_limit = race->limit_ticks / rate};
    for (uint32_t i = 0; i < roster->count; i++) {
        const RaceEntry entry = contest->racers[roster->slots[i]].entry;
        state.entrants += entry != ENTRY_NONE;
        state.finishers += entry == ENTRY_FINISHED;
    }
    return state;
}
