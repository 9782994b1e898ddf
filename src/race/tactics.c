/* The driver's memory: where a bike is on the route, which lane it wants, and whether it is backing
 * off. Nothing here depends on who drives or at what level. */
#include "base/random.h"
#include "race/rules.h"

/* A bike this far from its cursor may be nearer to another part of the route. */
#define OFF_ROUTE_M 20.0f

#define LANE_RETURN_M_S 1.5f
/* How far from the line a seed may put a bike's own lane. */
#define LANE_VARIETY_M 2.5f
/* It steers to pass no nearer than this to any bike that it would meet within the horizon. */
#define PASSING_GAP_M 3.2f
#define PASSING_HEIGHT_M 3.0f
#define HORIZON_S 1.0f
#define SIGHT_M 45.0f

#define PATIENCE_S 0.4f
#define BACKING_TIME_S 0.7f
/* Each try at one obstacle backs off for longer and swings wider, on alternate sides. */
#define SWERVE_M 5.0f
#define FREE_AFTER_M 25.0f
/* After its last try it pushes on, for a rescue, and starts afresh if none comes. */
#define START_AFRESH_S 4.0f

/* The rubber band is at full stretch this far from the middle of the field. */
#define BAND_LENGTH_M 60.0f

enum {
    THOUGHTS_PER_S = 10,
    MAX_CURSOR_STEPS = 32
};

uint32_t hsim_follow_route(const Route *route, RouteSpan span, uint32_t cursor, HsimVec3 place,
                           bool search)
{
    const RoutePoint *points = route->points;
    if (cursor < span.first || cursor >= span.end)
        cursor = span.first;
    const float into = route_local(&points[cursor], place).z;
    if (into > points[cursor].length) {
        for (uint32_t step = 0; step < MAX_CURSOR_STEPS && cursor + 1 < span.end &&
                                route_local(&points[cursor], place).z > points[cursor].length;
             step++)
            cursor++;
    } else if (into < 0.0f) {
        for (uint32_t step = 0;
             step < MAX_CURSOR_STEPS && cursor > span.first &&
             route_local(&points[cursor - 1], place).z < points[cursor - 1].length;
             step++)
            cursor--;
    }
    if (search && route_gap(&points[cursor], place) > OFF_ROUTE_M)
        return hsim_route_nearest(route, span, cursor, place, SEARCH_EFFORT);
    return cursor;
}

static void move_cursor(const Contest *contest, const Bike *bike, Racer *racer, bool search)
{
    const Route *route = contest->track->route;
    const HsimVec3 place = bike->pose.position;
    uint32_t cursor =
        hsim_follow_route(route, span_of(contest, racer), racer->driver.cursor, place, search);
    if (!is_racing(contest, racer)) {
        const RoutePoint *point = &route->points[cursor];
        if (cursor + 1 == route->count && route_local(point, place).z > point->length)
            cursor = 0;
        /* One that ran out of time keeps the gate that it had reached. */
        if (racer->entry != ENTRY_RIDING)
            racer->next_gate = (route->points[cursor].leg + 1) % contest->track->course.gate_count;
    }
    racer->driver.cursor = cursor;
}

/* How far to starboard a bike must move to clear the one that it would pass most closely. */
static float dodge(const Contest *contest, const Bike *bike, Flat forward)
{
    float shift = 0.0f;
    for (uint32_t i = 0; i < contest->fleet->roster.count; i++) {
        const Bike *other = fleet_bike(contest->fleet, i);
        const Flat offset = flat_between(bike->pose.position, other->pose.position);
        if (flat_dot(offset, offset) > SIGHT_M * SIGHT_M || other == bike ||
            fabsf(other->pose.position.y - bike->pose.position.y) > PASSING_HEIGHT_M)
            continue;
        const Flat at = flat_local(offset, forward);
        if (at.z < -PASSING_GAP_M) /* It is for the one behind to keep clear. */
            continue;
        const Flat closing =
            flat_local(flat_between(other->motion.velocity, bike->motion.velocity), forward);
        const float time =
            clamp_f(flat_dot(at, closing) / (flat_dot(closing, closing) + 0.01f), 0.0f, HORIZON_S);
        const Flat miss = {at.x - closing.x * time, at.z - closing.z * time};
        const float need = PASSING_GAP_M - fabsf(miss.x);
        if (fabsf(miss.z) < 2.0f * PASSING_GAP_M && need > fabsf(shift))
            shift = miss.x > 0.0f ? -need : need;
    }
    return shift;
}

static void choose_lane(const Contest *contest, uint32_t slot)
{
    const Bike *bike = &contest->fleet->bikes[slot];
    Driver *driver = &contest->racers[slot].driver;
    const RoutePoint *point = &contest->track->route->points[driver->cursor];
    const float shift = contest->bike_contacts ? dodge(contest, bike, point->along) : 0.0f;
    float lane = driver->lane;
    if (shift != 0.0f) {
        lane = route_local(point, bike->pose.position).x + shift;
        /* With no room on that side, it goes by on the other. */
        if (lane > point->high + 0.5f * PASSING_GAP_M || lane < point->low - 0.5f * PASSING_GAP_M)
            lane -= copysignf(2.0f * PASSING_GAP_M, shift);
    } else {
        const float share = random_share(random_bits(contest->seed, slot), point->leg);
        const float own = contest->seed ? LANE_VARIETY_M * (2.0f * share - 1.0f) : 0.0f;
        const float step = LANE_RETURN_M_S / THOUGHTS_PER_S;
        lane = clamp_f(own, lane - step, lane + step);
    }
    driver->lane = clamp_f(lane, point->low, point->high);
}

static void mind_obstacles(const Contest *contest, const Bike *bike, Racer *racer)
{
    Driver *driver = &racer->driver;
    const HsimVec3 place = bike->pose.position;
    if (driver->backing_ticks > 0) {
        driver->backing_ticks--;
    } else if (racer->wedged_ticks >= ticks_in(contest, PATIENCE_S) &&
               driver->back_offs < MAX_BACK_OFFS) {
        const float tries = (float)++driver->back_offs;
        driver->backing_ticks = ticks_in(contest, BACKING_TIME_S * (1.0f + 0.5f * tries));
        driver->lane =
            copysignf(SWERVE_M * tries, driver->back_offs == 1 ? driver->lane : -driver->lane);
        driver->stuck_x = place.x;
        driver->stuck_z = place.z;
    } else if (racer->wedged_ticks >= ticks_in(contest, START_AFRESH_S) ||
               hypot_f(place.x - driver->stuck_x, place.z - driver->stuck_z) > FREE_AFTER_M) {
        driver->back_offs = 0;
    }
}

void hsim_driver_observe(const Contest *contest, uint32_t slot)
{
    const Bike *bike = &contest->fleet->bikes[slot];
    Racer *racer = &contest->racers[slot];
    Driver *driver = &racer->driver;
    if (!hsim_bike_is_wedged(bike))
        racer->wedged_ticks = 0;
    else if (racer->wedged_ticks < MAX_TROUBLE_TICKS)
        racer->wedged_ticks++;
    if (racer->wedged_ticks > 0 || driver->back_offs > 0 || driver->backing_ticks > 0)
        mind_obstacles(contest, bike, racer);
    if (contest->track->route->count == 0 || bike_is(bike, BIKE_HELD))
        return;

    const bool think = driver->think_wait == 0;
    driver->think_wait =
        (think ? contest->fleet->tick_rate / THOUGHTS_PER_S : driver->think_wait) - 1;
    move_cursor(contest, bike, racer, think);
    if (think && driver->back_offs == 0)
        choose_lane(contest, slot);
}

void hsim_apply_rubber_band(const Contest *contest)
{
    if (contest->race->ticks % (contest->fleet->tick_rate / THOUGHTS_PER_S) != 0)
        return;
    const Roster *roster = &contest->fleet->roster;
    double distances[HSIM_MAX_BIKES];
    double first = -DBL_MAX, last = DBL_MAX;
    for (uint32_t i = 0; i < roster->count; i++) {
        const bool entered = racer_is_entered(&contest->racers[roster->slots[i]]);
        distances[i] = entered ? hsim_racer_distance(contest, roster->slots[i]) : 0.0;
        first = entered && distances[i] > first ? distances[i] : first;
        last = entered && distances[i] < last ? distances[i] : last;
    }
    for (uint32_t i = 0; i < roster->count; i++) {
        Racer *racer = &contest->racers[roster->slots[i]];
        if (racer->entry == ENTRY_RIDING)
            racer->driver.urgency =
                clamp_f((float)(0.5 * (first + last) - distances[i]) / BAND_LENGTH_M, -1.0f, 1.0f);
    }
}
