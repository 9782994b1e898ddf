/* The driver's memory: where a bike is on the route, which lane it wants, and whether it is backing
 * off. Nothing here depends on who drives or at what level. */
#include "ai/driver.h"
#include "math/random.h"

#define LANE_RETURN_M_S 1.5f
/* How far from the line a seed may put a bike's own lane. */
#define LANE_VARIETY_M 2.5f

/* Full effort with no motion means pinned. A feeble bike is allowed to be slower. */
#define WEDGED_THROTTLE 0.5f
#define WEDGED_SPEED_M_S 1.2f
#define WEDGED_SHARE_OF_TOP_SPEED 0.25f
#define WEDGED_RUN_UP_S 0.2f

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

static bool is_past(const RoutePoint *point, HsimVec3 place)
{
    const float early = point[1].radius < CORNER_RADIUS_M ? MIN_LOOK_AHEAD_M : 0.0f;
    return route_local(point, place).z > point->length - early;
}

static uint32_t step_cursor(const Route *route, RouteSpan span, uint32_t cursor, HsimVec3 place)
{
    const RoutePoint *points = route->points;
    if (cursor < span.first || cursor >= span.end)
        cursor = span.first;
    uint32_t steps = 0;
    for (; steps < MAX_CURSOR_STEPS && cursor + 1 < span.end && is_past(&points[cursor], place);
         steps++)
        cursor++;
    if (steps == 0 && route_local(&points[cursor], place).z < 0.0f)
        for (; steps < MAX_CURSOR_STEPS && cursor > span.first &&
               points[cursor].radius >= CORNER_RADIUS_M && !is_past(&points[cursor - 1], place);
             steps++)
            cursor--;
    return cursor;
}

uint32_t hsim_follow_route(const Route *route, RouteSpan span, uint32_t cursor, HsimVec3 place)
{
    cursor = step_cursor(route, span, cursor, place);
    if (route_gap(&route->points[cursor], place) > OFF_ROUTE_M)
        return hsim_route_nearest(route, span, cursor, place, SEARCH_EFFORT);
    return cursor;
}

static void move_cursor(const RaceContext *context, const Bike *bike, Racer *racer, bool search)
{
    const Route *route = context->track->route;
    const HsimVec3 place = bike->pose.position;
    const RouteSpan span = span_of(context, racer);
    uint32_t cursor = racer->driver.cursor;
    if (search)
        cursor = hsim_follow_route(route, span, cursor, place);
    else /* Between thoughts, a step a tick keeps up. */
        cursor +=
            (uint32_t)(cursor + 1 < span.end) & (uint32_t)is_past(&route->points[cursor], place);
    if (!is_racing(context, racer)) {
        if (cursor + 1 == route->count && is_past(&route->points[cursor], place))
            cursor = 0;
        /* One that ran out of time keeps the gate that it had reached. */
        if (racer->entry != ENTRY_RIDING)
            racer->next_gate = (route->points[cursor].leg + 1) % context->track->course.gate_count;
    }
    racer->driver.cursor = cursor;
}

/* `shift` is how far to starboard the bike must move to pass others. */
static void choose_lane(const RaceContext *context, uint32_t slot, float shift)
{
    const Bike *bike = &context->pool->bikes[slot];
    Driver *driver = &context->racers[slot].driver;
    const RoutePoint *point = &context->track->route->points[driver->cursor];
    float lane = driver->lane;
    if (shift != 0.0f) {
        lane = route_local(point, bike->pose.position).x + shift;
        /* With no room on that side, it goes by on the other. */
        if (lane > point->high + 0.5f * PASSING_GAP_M || lane < point->low - 0.5f * PASSING_GAP_M)
            lane -= copysignf(2.0f * PASSING_GAP_M, shift);
    } else {
        const float share = random_share(random_bits(context->seed, slot), point->leg);
        const float own = context->seed ? LANE_VARIETY_M * (2.0f * share - 1.0f) : 0.0f;
        const float step = LANE_RETURN_M_S / THOUGHTS_PER_S;
        lane = clamp_f(own, lane - step, lane + step);
    }
    driver->lane = clamp_f(lane, point->low, point->high);
}

static void choose_lanes(const RaceContext *context, const Crew *crew)
{
    float shifts[MAX_LANES] = {0.0f};
    if (context->bike_contacts) {
        Vec2 ways[MAX_LANES];
        for (uint32_t i = 0; i < crew->count; i++)
            ways[i] =
                context->track->route->points[context->racers[crew->slots[i]].driver.cursor].along;
        traffic_kernels(simd_for_count(context->surface->simd, crew->count))
            ->dodge(context->pool, crew, ways, shifts);
    }
    for (uint32_t i = 0; i < crew->count; i++)
        choose_lane(context, crew->slots[i], shifts[i]);
}

static bool is_wedged(const Bike *bike)
{
    const HsimVec3 velocity = bike->motion.velocity;
    const float squared = velocity.x * velocity.x + velocity.z * velocity.z;
    if (squared > WEDGED_SPEED_M_S * WEDGED_SPEED_M_S || bike->intent.throttle < WEDGED_THROTTLE ||
        bike_is(bike, BIKE_HELD))
        return false;
    const float feeble = min_f(WEDGED_SHARE_OF_TOP_SPEED * bike->stats.top_speed,
                               WEDGED_RUN_UP_S * bike->stats.acceleration);
    /* One that hangs on an edge is not grounded, but nor is it falling. */
    return squared <= feeble * feeble &&
           (bike_is(bike, BIKE_GROUNDED) || fabsf(velocity.y) <= WEDGED_SPEED_M_S);
}

static void mind_obstacles(const RaceContext *context, const Bike *bike, Racer *racer)
{
    Driver *driver = &racer->driver;
    const HsimVec3 place = bike->pose.position;
    if (driver->backing_ticks > 0) {
        driver->backing_ticks--;
    } else if (racer->wedged_ticks >= ticks_in(context, PATIENCE_S) &&
               driver->back_offs < MAX_BACK_OFFS) {
        const float tries = (float)++driver->back_offs;
        driver->backing_ticks = ticks_in(context, BACKING_TIME_S * (1.0f + 0.5f * tries));
        driver->lane =
            copysignf(SWERVE_M * tries, driver->back_offs == 1 ? driver->lane : -driver->lane);
        driver->stuck_x = place.x;
        driver->stuck_z = place.z;
    } else if (racer->wedged_ticks >= ticks_in(context, START_AFRESH_S) ||
               hypot_f(place.x - driver->stuck_x, place.z - driver->stuck_z) > FREE_AFTER_M) {
        driver->back_offs = 0;
    }
}

/* Returns whether it is time for the driver to choose its lane. */
static bool observe(const RaceContext *context, uint32_t slot)
{
    const Bike *bike = &context->pool->bikes[slot];
    Racer *racer = &context->racers[slot];
    Driver *driver = &racer->driver;
    if (!is_wedged(bike))
        racer->wedged_ticks = 0;
    else if (racer->wedged_ticks < MAX_TROUBLE_TICKS)
        racer->wedged_ticks++;
    if (racer->wedged_ticks > 0 || driver->back_offs > 0 || driver->backing_ticks > 0)
        mind_obstacles(context, bike, racer);
    if (context->track->route->count == 0 || bike_is(bike, BIKE_HELD))
        return false;

    const bool think = driver->think_wait == 0;
    driver->think_wait =
        (think ? context->pool->tick_rate / THOUGHTS_PER_S : driver->think_wait) - 1;
    move_cursor(context, bike, racer, think);
    return think && driver->back_offs == 0;
}

void hsim_drivers_observe(const RaceContext *context)
{
    const SlotList *live = &context->pool->live;
    for (uint32_t i = 0; i < live->count;) {
        Crew crew;
        for (crew.count = 0; i < live->count && crew.count < MAX_LANES; i++)
            if (observe(context, live->slots[i]))
                crew.slots[crew.count++] = live->slots[i];
        if (crew.count > 0)
            choose_lanes(context, &crew);
    }
}

void hsim_apply_rubber_band(const RaceContext *context)
{
    if (context->race->ticks % (context->pool->tick_rate / THOUGHTS_PER_S) != 0)
        return;
    const SlotList *live = &context->pool->live;
    double distances[HSIM_MAX_BIKES];
    hsim_rules_distances(context, distances);
    double first = -DBL_MAX, last = DBL_MAX;
    for (uint32_t i = 0; i < live->count; i++) {
        const bool entered = racer_is_entered(&context->racers[live->slots[i]]);
        first = entered && distances[i] > first ? distances[i] : first;
        last = entered && distances[i] < last ? distances[i] : last;
    }
    for (uint32_t i = 0; i < live->count; i++) {
        Racer *racer = &context->racers[live->slots[i]];
        if (racer->entry == ENTRY_RIDING)
            racer->driver.urgency =
                clamp_f((float)(0.5 * (first + last) - distances[i]) / BAND_LENGTH_M, -1.0f, 1.0f);
    }
}
