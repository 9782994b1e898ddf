/* What a driver decides between ticks: which lane it wants, and whether to back off from an
 * obstacle. Nothing here depends on who drives the bike, or at what level. */
#include "ai/kernels.h"
#include "math/random.h"

#define MAX_LANE_M 20.0f
#define LANE_RETURN_M_S 1.5f
/* How far from the line a seed may put a bike's own lane. */
#define LANE_VARIETY_M 2.5f

/* A driver backs off once it has been wedged for this long. */
#define PATIENCE_S 0.4f
#define BACKING_TIME_S 0.7f
/* Each try at one obstacle backs off for longer and swings wider, on alternate sides. */
#define SWERVE_M 5.0f
#define MAX_BACK_OFFS 3
#define FREE_AFTER_M 25.0f
/* After its last try a driver pushes on and waits for a rescue. It starts afresh if none comes. */
#define START_AFRESH_S 4.0f

/* A bike that is put back this near to the last place has failed there again. It rides this far at
 * a low speed, which is different on each try. */
#define RETRY_LENGTH_M 50.0f
#define SLOWEST_RETRY_M_S 4.0f
#define FASTEST_RETRY_M_S 12.0f

static const Field DRIVER_FIELDS[] = {
    FIELD(Driver, lane, -MAX_LANE_M, MAX_LANE_M),
    FIELD(Driver, urgency, -1, 1),
    FIELD(Driver, backing_ticks, 0, MAX_TROUBLE_TICKS),
    FIELD(Driver, back_offs, 0, MAX_BACK_OFFS),
    FIELD(Driver, stuck_x, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
    FIELD(Driver, stuck_z, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
    FIELD(Driver, placed_at, -FLT_MAX, FLT_MAX),
    FIELD(Driver, speed_limit, 0, FASTEST_RETRY_M_S),
};
const FieldTable hsim_driver_fields = FIELD_TABLE(Driver, DRIVER_FIELDS);

static const RoutePoint *cursor_point(const RaceContext *context, uint32_t slot)
{
    return &context->track->route->points[context->racers[slot].cursor];
}

static bool is_near_placing(const Driver *driver, const RoutePoint *point)
{
    return fabsf(point->distance - driver->placed_at) < RETRY_LENGTH_M;
}

void hsim_ai_reset(const RaceContext *context, Driver *drivers, uint32_t slot)
{
    const Driver before = drivers[slot];
    Driver *driver = &drivers[slot];
    *driver = (Driver){0};
    if (context->track->route->count == 0)
        return;
    /* It sets off straight, and joins the line by degrees. */
    const HsimVec3 place = context->pool->bikes[slot].pose.position;
    const RoutePoint *point = cursor_point(context, slot);
    driver->lane = clamp_f(route_local(point, place).x, -MAX_LANE_M, MAX_LANE_M);
    driver->placed_at = point->distance;
    const uint32_t rescues = context->racers[slot].rescues;
    if (rescues > 1 && is_near_placing(&before, point))
        driver->speed_limit = lerp_f(SLOWEST_RETRY_M_S, FASTEST_RETRY_M_S,
                                     random_share(random_bits(context->seed, slot), rescues));
}

/* `shift` is how far to starboard the bike must move to pass other bikes. */
static void choose_lane(const RaceContext *context, Driver *driver, uint32_t slot, float shift)
{
    const Bike *bike = &context->pool->bikes[slot];
    const RoutePoint *point = cursor_point(context, slot);
    if (!is_near_placing(driver, point))
        driver->speed_limit = 0.0f;
    float lane = driver->lane;
    if (shift != 0.0f) {
        lane = route_local(point, bike->pose.position).x + shift;
        /* With no room on that side, it goes by on the other. */
        if (lane > point->high + 0.5f * PASSING_GAP_M || lane < point->low - 0.5f * PASSING_GAP_M)
            lane -= copysignf(2.0f * PASSING_GAP_M, shift);
    } else {
        const float share = random_share(random_bits(context->seed, slot), point->leg);
        const bool varies = context->seed != 0 && driver->speed_limit == 0.0f;
        const float own = varies ? LANE_VARIETY_M * (2.0f * share - 1.0f) : 0.0f;
        const float step = LANE_RETURN_M_S / SLOW_TICKS_PER_S;
        lane = clamp_f(own, lane - step, lane + step);
    }
    driver->lane = clamp_f(lane, point->low, point->high);
}

static void choose_lanes(const RaceContext *context, Driver *drivers, const DriverBatch *batch)
{
    float shifts[MAX_LANES] = {0.0f};
    if (context->bike_contacts) {
        Vec2 directions[MAX_LANES];
        for (uint32_t i = 0; i < batch->count; i++)
            directions[i] = cursor_point(context, batch->slots[i])->along;
        avoidance_kernels(simd_for_count(context->surface->simd, batch->count))
            ->avoid(context->pool, batch, directions, shifts);
    }
    for (uint32_t i = 0; i < batch->count; i++)
        choose_lane(context, &drivers[batch->slots[i]], batch->slots[i], shifts[i]);
}

static void update_backing(const RaceContext *context, Driver *driver, uint32_t slot)
{
    const Racer *racer = &context->racers[slot];
    const HsimVec3 place = context->pool->bikes[slot].pose.position;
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

static void choose_all_lanes(const RaceContext *context, Driver *drivers)
{
    const SlotList *live = &context->pool->live;
    for (uint32_t i = 0; i < live->count;) {
        DriverBatch batch;
        for (batch.count = 0; i < live->count && batch.count < MAX_LANES; i++)
            if (drivers[live->slots[i]].back_offs == 0 &&
                !bike_is(pool_bike(context->pool, i), BIKE_HELD))
                batch.slots[batch.count++] = live->slots[i];
        if (batch.count > 0)
            choose_lanes(context, drivers, &batch);
    }
}

void hsim_ai_plan(const RaceContext *context, Driver *drivers, uint64_t tick)
{
    const SlotList *live = &context->pool->live;
    for (uint32_t i = 0; i < live->count; i++) {
        const uint32_t slot = live->slots[i];
        if (context->racers[slot].wedged_ticks > 0 || drivers[slot].back_offs > 0 ||
            drivers[slot].backing_ticks > 0)
            update_backing(context, &drivers[slot], slot);
    }
    if (!is_slow_tick(context, tick) || context->track->route->count == 0)
        return;
    choose_all_lanes(context, drivers);
    if (context->race->rubber_band)
        hsim_ai_apply_rubber_band(context, drivers);
}
