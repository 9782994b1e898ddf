/* What a driver decides between ticks: which lane it wants, and whether to back off from an
 * obstacle. Nothing here depends on who drives the bike, or at what level. */
#include "ai/kernels.h"
#include "math/random.h"

#define LANE_RETURN_M_S 1.5f
/* How far from the line a seed may put a bike's own lane. */
#define LANE_VARIETY_M 2.5f

/* A driver backs off once it has been wedged for this long. */
#define PATIENCE_S 0.4f
#define BACKING_TIME_S 0.7f
/* Each try at one obstacle backs off for longer and swings wider, on alternate sides. */
#define SWERVE_M 5.0f
#define FREE_AFTER_M 25.0f
/* After its last try a driver pushes on and waits for a rescue. It starts afresh if none comes. */
#define START_AFRESH_S 4.0f

/* `shift` is how far to starboard the bike must move to pass other bikes. */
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
        const float step = LANE_RETURN_M_S / PLANS_PER_S;
        lane = clamp_f(own, lane - step, lane + step);
    }
    driver->lane = clamp_f(lane, point->low, point->high);
}

static void choose_lanes(const RaceContext *context, const DriverBatch *batch)
{
    float shifts[MAX_LANES] = {0.0f};
    if (context->bike_contacts) {
        Vec2 directions[MAX_LANES];
        for (uint32_t i = 0; i < batch->count; i++)
            directions[i] =
                context->track->route->points[context->racers[batch->slots[i]].driver.cursor].along;
        avoidance_kernels(simd_for_count(context->surface->simd, batch->count))
            ->avoid(context->pool, batch, directions, shifts);
    }
    for (uint32_t i = 0; i < batch->count; i++)
        choose_lane(context, batch->slots[i], shifts[i]);
}

static void update_backing(const RaceContext *context, const Bike *bike, Racer *racer)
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
static bool update_driver(const RaceContext *context, uint32_t slot)
{
    const Bike *bike = &context->pool->bikes[slot];
    Racer *racer = &context->racers[slot];
    Driver *driver = &racer->driver;
    if (!is_racing(context, racer))
        driver->urgency = 0.0f;
    if (racer->wedged_ticks > 0 || driver->back_offs > 0 || driver->backing_ticks > 0)
        update_backing(context, bike, racer);
    if (context->track->route->count == 0 || bike_is(bike, BIKE_HELD))
        return false;

    const bool think = driver->think_wait == 0;
    driver->think_wait = (think ? context->pool->tick_rate / PLANS_PER_S : driver->think_wait) - 1;
    return think && driver->back_offs == 0;
}

void hsim_ai_plan(const RaceContext *context)
{
    const SlotList *live = &context->pool->live;
    for (uint32_t i = 0; i < live->count;) {
        DriverBatch batch;
        for (batch.count = 0; i < live->count && batch.count < MAX_LANES; i++)
            if (update_driver(context, live->slots[i]))
                batch.slots[batch.count++] = live->slots[i];
        if (batch.count > 0)
            choose_lanes(context, &batch);
    }
}
