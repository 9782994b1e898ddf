/* The driver's memory: where a bike is on the route, which lane it wants, and whether it is backing
 * off. Nothing here depends on who drives or at what level. */
#include "base/random.h"
#include "race/aim.h"

#define LANE_RETURN_M_S 1.5f
/* How far from the line a seed may put a bike's own lane. */
#define LANE_VARIETY_M 2.5f
/* It steers to pass no nearer than this to any bike that it would meet within the horizon. */
#define PASSING_GAP_M 3.2f
#define PASSING_HEIGHT_M 3.0f
#define HORIZON_S 1.0f
#define SIGHT_M 24.0f
#define SIGHT_TO_THE_SIDE_M 8.0f
/* All that a bike can see fits in a square of this size. */
#define BIN_M 32.0f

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
    MAX_CURSOR_STEPS = 32,
    BINS_ACROSS = 16
};

/* The bikes, in lists by square bins that wrap round. A link is a slot plus one, or 0 at the end.
 */
typedef struct Traffic {
    bool sorted; /* The lists are made only on a tick that needs them. */
    uint16_t first[BINS_ACROSS * BINS_ACROSS];
    uint16_t next[HSIM_MAX_BIKES];
} Traffic;

static bool is_past(const RoutePoint *point, HsimVec3 place)
{
    const float early = point[1].radius < CORNER_RADIUS_M ? MIN_LOOK_AHEAD_M : 0.0f;
    return route_local(point, place).z > point->length - early;
}

static inline uint32_t step_cursor(const Route *route, RouteSpan span, uint32_t cursor,
                                   HsimVec3 place)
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

static void move_cursor(const Contest *contest, const Bike *bike, Racer *racer, bool search)
{
    const Route *route = contest->track->route;
    const HsimVec3 place = bike->pose.position;
    const RouteSpan span = span_of(contest, racer);
    uint32_t cursor = search ? hsim_follow_route(route, span, racer->driver.cursor, place)
                             : step_cursor(route, span, racer->driver.cursor, place);
    if (!is_racing(contest, racer)) {
        if (cursor + 1 == route->count && is_past(&route->points[cursor], place))
            cursor = 0;
        /* One that ran out of time keeps the gate that it had reached. */
        if (racer->entry != ENTRY_RIDING)
            racer->next_gate = (route->points[cursor].leg + 1) % contest->track->course.gate_count;
    }
    racer->driver.cursor = cursor;
}

static uint32_t bin_along(float coordinate)
{
    return (uint32_t)((coordinate + 2.0f * HSIM_WORLD_LIMIT_M) * (1.0f / BIN_M));
}

static uint32_t bin_at(uint32_t column, uint32_t row)
{
    return row % BINS_ACROSS * BINS_ACROSS + column % BINS_ACROSS;
}

static void sort_into_bins(const Fleet *fleet, Traffic *traffic)
{
    memset(traffic->first, 0, sizeof traffic->first);
    for (uint32_t i = 0; i < fleet->roster.count; i++) {
        const uint32_t slot = fleet->roster.slots[i];
        const HsimVec3 place = fleet->bikes[slot].pose.position;
        uint16_t *first = &traffic->first[bin_at(bin_along(place.x), bin_along(place.z))];
        traffic->next[slot] = *first;
        *first = (uint16_t)(slot + 1);
    }
    traffic->sorted = true;
}

/* How far to starboard a bike must move to pass another. It is for the one behind to keep clear. */
static float shift_to_pass(const Bike *bike, const Bike *other, Flat forward)
{
    const Flat at = flat_local(flat_between(bike->pose.position, other->pose.position), forward);
    if (at.z < -PASSING_GAP_M || at.z > SIGHT_M || fabsf(at.x) > SIGHT_TO_THE_SIDE_M ||
        other == bike || fabsf(other->pose.position.y - bike->pose.position.y) > PASSING_HEIGHT_M)
        return 0.0f;
    const Flat closing =
        flat_local(flat_between(other->motion.velocity, bike->motion.velocity), forward);
    const float time =
        clamp_f(flat_dot(at, closing) / (flat_dot(closing, closing) + NEGLIGIBLE), 0.0f, HORIZON_S);
    const Flat miss = {at.x - closing.x * time, at.z - closing.z * time};
    if (fabsf(miss.x) > PASSING_GAP_M || fabsf(miss.z) > 2.0f * PASSING_GAP_M)
        return 0.0f;
    return miss.x > 0.0f ? miss.x - PASSING_GAP_M : miss.x + PASSING_GAP_M;
}

/* The largest shift that any bike in the four bins round the way ahead calls for. */
static float dodge(const Fleet *fleet, Traffic *traffic, const Bike *bike, Flat forward)
{
    if (!traffic->sorted)
        sort_into_bins(fleet, traffic);
    const HsimVec3 middle =
        flat_move(bike->pose.position, forward, 0.5f * (SIGHT_M - PASSING_GAP_M));
    const uint32_t column = bin_along(middle.x - 0.5f * BIN_M);
    const uint32_t row = bin_along(middle.z - 0.5f * BIN_M);
    float largest = 0.0f;
    for (uint32_t i = 0; i < 4; i++)
        for (uint32_t link = traffic->first[bin_at(column + i % 2, row + i / 2)]; link;
             link = traffic->next[link - 1]) {
            const float shift = shift_to_pass(bike, &fleet->bikes[link - 1], forward);
            largest = fabsf(shift) > fabsf(largest) ? shift : largest;
        }
    return largest;
}

static void choose_lane(const Contest *contest, Traffic *traffic, uint32_t slot)
{
    const Bike *bike = &contest->fleet->bikes[slot];
    Driver *driver = &contest->racers[slot].driver;
    const RoutePoint *point = &contest->track->route->points[driver->cursor];
    const float shift =
        contest->bike_contacts ? dodge(contest->fleet, traffic, bike, point->along) : 0.0f;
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

static void observe(const Contest *contest, Traffic *traffic, uint32_t slot)
{
    const Bike *bike = &contest->fleet->bikes[slot];
    Racer *racer = &contest->racers[slot];
    Driver *driver = &racer->driver;
    if (!is_wedged(bike))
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
        choose_lane(contest, traffic, slot);
}

void hsim_drivers_observe(const Contest *contest)
{
    Traffic traffic;
    traffic.sorted = false;
    for (uint32_t i = 0; i < contest->fleet->roster.count; i++)
        observe(contest, &traffic, contest->fleet->roster.slots[i]);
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
