/* Bikes join a race and leave it. */
#include "base/error.h"
#include "race/progress.h"

/* An entry this near to the lap line rides a whole lap. */
#define WHOLE_LAP_WITHIN_M 0.01f
/* So does a bike on the grid that is this far past it, for its standing start costs it more. */
#define GRID_ON_LINE_WITHIN_M 15.0f

static void set_leg(const RaceContext *context, Racer *racer, uint32_t lap, uint32_t stretch)
{
    const Route *route = context->track->route;
    ASSERT(stretch < route->count && lap <= HSIM_MAX_LAPS);
    *racer = (Racer){
        .entry = ENTRY_RIDING,
        .lap = lap,
        .next_gate = lap > 0 ? (route->points[stretch].leg + 1) % route->gate_count : 0,
        .cursor = stretch,
    };
}

static void start_riding(const RaceContext *context, Bike *bike, Racer *racer)
{
    hsim_progress_reset(context, bike, racer);
    bike_set_flag(bike, BIKE_HELD, context->race->phase == HSIM_RACE_COUNTDOWN);
}

void hsim_racer_begin(const RaceContext *context, uint32_t slot, uint32_t stretch)
{
    const Route *route = context->track->route;
    Racer *racer = &context->racers[slot];
    set_leg(context, racer, stretch >= route->gate_points[0], stretch);
    racer_set_flag(racer, RACER_PARTIAL_LAP,
                   route->points[stretch].distance > GRID_ON_LINE_WITHIN_M);
    start_riding(context, &context->pool->bikes[slot], racer);
}

/* Where `distance` from the start of the race lies, and in `*lap` on which lap. */
static RouteLocation locate_distance(const Route *route, double distance, uint32_t laps,
                                     uint32_t *lap)
{
    const double length = (double)hsim_route_length(route);
    RouteSpan span = route_leg_to(route, 0, true);
    *lap = 0;
    if (distance < 0.0) {
        distance += (double)route->points[span.end].distance;
    } else {
        const uint32_t laps_done = (uint32_t)min_size((size_t)(distance / length), laps - 1);
        distance -= laps_done * length;
        *lap = laps_done + 1;
        span.first = route->gate_points[0];
        span.end = route->gate_points[route->loop ? route->gate_count : route->gate_count - 1];
    }
    const uint32_t stretch = hsim_route_stretch_at(route, span, (float)distance);
    const RoutePoint *point = &route->points[stretch];
    return (RouteLocation){stretch, clamp_f((float)distance - point->distance, 0.0f, point->length),
                           0.0f};
}

static void launch(const RaceContext *context, Bike *bike, const HsimRaceEntry *entry)
{
    HsimPose pose = bike->pose;
    pose.yaw += entry->heading;
    hsim_bike_teleport(bike, &pose);
    if (context->race->phase != HSIM_RACE_COUNTDOWN)
        bike->motion.velocity = vec2_move((HsimVec3){0}, vec2_forward(pose.yaw), entry->speed);
    bike->meter = entry->meter;
    bike->kick_spent = 0;
    bike->intent = (Intent){0};
    bike->tags |= HSIM_TAG_RACING;
}

HsimStatus hsim_rules_enter(const RaceContext *context, uint32_t slot, const HsimRaceEntry *entry,
                            HsimError *error)
{
    Race *race = context->race;
    const Route *route = context->track->route;
    if (race->phase == HSIM_RACE_NONE)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "race: wanted one to enter, found none; call hsim_race_start() first");
    const double finish = race->laps * (double)hsim_route_length(route);
    if (entry->distance >= finish)
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "entry.distance: wanted less than %g, where the race ends, found %g",
                         finish, entry->distance);
    if (!race_in_progress(race))
        race->phase = HSIM_RACE_RUNNING;

    Bike *bike = &context->pool->bikes[slot];
    Racer *racer = &context->racers[slot];
    uint32_t lap;
    RouteLocation at = locate_distance(route, entry->distance, race->laps, &lap);
    at.offset = entry->offset;
    set_leg(context, racer, lap, at.stretch);
    racer_set_flag(racer, RACER_PARTIAL_LAP,
                   lap > 0 && route->points[at.stretch].distance + at.into > WHOLE_LAP_WITHIN_M);
    hsim_place_on_route(context, bike, racer, at);
    racer_set_flag(racer, RACER_IN_GATE,
                   route->gate_count == 1 && lap > 0 && at.stretch == route->gate_points[0]);
    launch(context, bike, entry);
    start_riding(context, bike, racer);
    return HSIM_OK;
}

void hsim_rules_enter_on_grid(const RaceContext *context, uint32_t slot)
{
    ASSERT(context->race->phase != HSIM_RACE_NONE && context->race->countdown_ticks == 0);
    context->race->phase = HSIM_RACE_RUNNING;
    uint32_t stretch;
    hsim_grid_line_up(context, &(uint8_t){(uint8_t)slot}, 1, &stretch);
    hsim_racer_begin(context, slot, stretch);
}

void hsim_rules_retire(const RaceContext *context, uint32_t slot)
{
    context->racers[slot] = (Racer){0};
    bike_set_flag(&context->pool->bikes[slot], BIKE_HELD, false);
}

void hsim_racer_relocate(const HsimTrack *track, const Bike *bike, Racer *racer)
{
    const RaceContext context = {.track = track};
    const Route *route = track->route;
    ASSERT(racer->next_gate < route->gate_count);
    const RouteSpan span = racer_is_riding(racer) ? leg_of(&context, racer) : route_whole(route);
    racer->cursor = hsim_route_nearest(route, span, span.first, bike->pose.position, UINT32_MAX);
    if (racer_is_riding(racer))
        hsim_progress_reset(&context, bike, racer);
}
