#include "bike/boost.h"

/* A grade falls to 0 this far from the best pitch, which for a landing is the surface's. */
#define TAKE_OFF_TOLERANCE_RAD 0.3f
#define LANDING_TOLERANCE_RAD 0.4f
/* A skip off a crest earns nothing. */
#define MIN_JUMP_TIME_S 0.45f
#define METER_PER_JUMP 0.12f
#define METER_PER_GRADE 0.19f
/* A fall onto a down-slope becomes speed: up to this share of it, at 45 degrees. */
#define SLOPE_LANDING_SHARE 0.7f
#define SLOPE_LANDING_MIN_FALL_M_S 2.0f
#define SLOPE_LANDING_MIN_SLOPE 0.1f

#define DRIFT_MAX_BRAKE 0.5f
#define DRIFT_MAX_AIR_TIME_S 0.3f
#define DRIFT_COOLDOWN_S 0.25f

#define PAD_BURST_TIME_S 0.25f
#define BOOST_MIN_METER 0.1f
#define BOOST_DRAIN_PER_S (1.0f / 3.0f)

static const struct {
    float charge_rad;
    Burst burst;
} MINI_TURBOS[] = {
    {1.1f, {1.45f, 1.0f}}, {2.0f, {1.75f, 1.6f}}, {DRIFT_TOP_TIER_RAD, {1.95f, 2.3f}}};

static float grade(float miss, float tolerance)
{
    return max_f(1.0f - fabsf(miss) / tolerance, 0.0f);
}

static void take_off(const BikeTick *tick)
{
    Bike *bike = tick->bike;
    bike_set_flag(bike, BIKE_JUMP_OPEN, true);
    bike->motion.air_time = 0.0f;
    bike->motion.take_off_grade =
        grade(bike->pose.pitch - BEST_TAKE_OFF_PITCH_RAD, TAKE_OFF_TOLERANCE_RAD);
    log_event(tick, HSIM_EVENT_TAKE_OFF, 0, bike->motion.take_off_grade);
}

static void land(const BikeTick *tick)
{
    Bike *bike = tick->bike;
    const float slope = bike->reading.slope_forward;
    const float incline = atan_f(slope);
    if (bike_is(bike, BIKE_JUMP_OPEN)) {
        const float grades =
            bike->motion.take_off_grade + grade(bike->pose.pitch + incline, LANDING_TOLERANCE_RAD);
        /* If a hop paid, hopping with the nose up would fill the meter on flat water. */
        const bool pays = has_reached(bike->motion.air_time, MIN_JUMP_TIME_S, tick->dt) &&
                          !bike_is(bike, BIKE_HOPPING);
        const float earned = pays ? METER_PER_JUMP + METER_PER_GRADE * grades : 0.0f;
        bike_set_meter(bike, min_f(bike->meter + earned, 1.0f));
        bike_set_flag(bike, BIKE_JUMP_OPEN, false);
        log_ride_event(tick, (HsimEvent){.kind = HSIM_EVENT_LANDING,
                                         .value = (double)earned,
                                         .speed = max_f(closing_with_surface(tick), 0.0f)});
    }
    /* Only the fall into the slope counts. A bike that skims down it would otherwise be paid for
     * the same descent at every touch. */
    const float fall = tick->forward_speed * slope - bike->motion.velocity.y;
    if (fall > SLOPE_LANDING_MIN_FALL_M_S && slope < -SLOPE_LANDING_MIN_SLOPE) {
        const float gain = SLOPE_LANDING_SHARE * fall * min_f(-incline / (PI_F / 4), 1.0f);
        add_forward_speed(tick, gain);
    }
}

static void update_jump(const BikeTick *tick)
{
    Bike *bike = tick->bike;
    if (tick->grounded != bike_is(bike, BIKE_GROUNDED)) {
        if (tick->grounded)
            land(tick);
        else
            take_off(tick);
        bike_set_flag(bike, BIKE_GROUNDED, tick->grounded);
    }
    if (!tick->grounded)
        bike->motion.air_time = count_up(bike->motion.air_time, tick->dt);
}

uint32_t hsim_drift_tier(float charge_rad)
{
    uint32_t tier = 0;
    while (tier < COUNT_OF(MINI_TURBOS) && charge_rad >= MINI_TURBOS[tier].charge_rad)
        tier++;
    return tier;
}

float hsim_drift_tier_charge(uint32_t tier)
{
    ASSERT(tier <= COUNT_OF(MINI_TURBOS));
    return tier > 0 ? MINI_TURBOS[tier - 1].charge_rad : 0.0f;
}

static void clear_drift(Motion *motion)
{
    motion->drift_side = 0;
    motion->drift_charge = 0.0f;
    motion->drift_cooldown = DRIFT_COOLDOWN_S;
}

static void end_drift(const BikeTick *tick)
{
    Motion *motion = &tick->bike->motion;
    const uint32_t tier = hsim_drift_tier(motion->drift_charge);
    if (tier > 0) {
        const Burst burst = MINI_TURBOS[tier - 1].burst;
        hsim_bursts_add(motion->bursts, burst);
        motion->mini_turbo_time = burst.time;
        log_event(tick, HSIM_EVENT_MINI_TURBO, tier, 0.0f);
    }
    clear_drift(motion);
}

static void update_drift(const BikeTick *tick)
{
    Motion *motion = &tick->bike->motion;
    const float steer = tick->intent->steer;
    const bool wanted =
        (tick->intent->buttons & BUTTON_DRIFT) && tick->intent->brake <= DRIFT_MAX_BRAKE;
    if (motion->drift_side != 0) {
        if (!wanted ||
            (!tick->grounded && has_passed(motion->air_time, DRIFT_MAX_AIR_TIME_S, tick->dt)))
            end_drift(tick);
    } else if (has_passed(motion->drift_cooldown, 0.0f, tick->dt)) {
        motion->drift_cooldown = max_f(motion->drift_cooldown - tick->dt, 0.0f);
    } else if (wanted && tick->grounded && fabsf(steer) >= DRIFT_MIN_STEER &&
               tick->query->speed >= DRIFT_MIN_SPEED_M_S) {
        motion->drift_side = steer > 0.0f ? 1 : -1;
        log_event(tick, HSIM_EVENT_DRIFT_START, 0, (float)motion->drift_side);
    }
}

/* The charge is the angle turned, so a real bend earns more than a weave down a straight. None is
 * earned during a mini-turbo, so that one cannot pay for the next. */
static void charge_drift(const BikeTick *tick)
{
    Motion *motion = &tick->bike->motion;
    if (motion->mini_turbo_time > 0.0f) {
        motion->mini_turbo_time = count_down(motion->mini_turbo_time, tick->dt);
    } else if (motion->drift_side != 0 && tick->grounded &&
               tick->query->speed >= DRIFT_MIN_SPEED_M_S) {
        const float turned = -(float)motion->drift_side * motion->yaw_rate * tick->dt;
        motion->drift_charge = clamp_f(motion->drift_charge + turned, 0.0f, MAX_DRIFT_CHARGE_RAD);
    }
}

static void cross_pads(const BikeTick *tick, const RideScene *scene)
{
    Bike *bike = tick->bike;
    const Course *course = scene->course;
    const uint32_t pad = hsim_course_sweep_pads(course, scene->surface, bike->last_pose.position,
                                                bike->pose.position);
    if (pad != NO_PAD) {
        hsim_bursts_add(bike->motion.bursts, (Burst){course->pads[pad].strength, PAD_BURST_TIME_S});
        if (!bike_is(bike, BIKE_ON_PAD))
            log_event(tick, HSIM_EVENT_PAD, pad, 0.0f);
    }
    bike_set_flag(bike, BIKE_ON_PAD, pad != NO_PAD);
}

static float spend_meter(const BikeTick *tick)
{
    Bike *bike = tick->bike;
    const float drain = BOOST_DRAIN_PER_S * tick->dt;
    const bool pressed = (tick->intent->buttons & BUTTON_BOOST) != 0;
    const bool boosting =
        pressed && (bike_is(bike, BIKE_BOOSTING)
                        ? bike->meter >= 0.5f * drain
                        : !bike_is(bike, BIKE_BOOST_HELD) && bike->meter >= BOOST_MIN_METER);
    if (boosting && !bike_is(bike, BIKE_BOOSTING))
        log_event(tick, HSIM_EVENT_BOOST_START, 0, bike->meter);
    bike_set_flag(bike, BIKE_BOOST_HELD, pressed);
    bike_set_flag(bike, BIKE_BOOSTING, boosting);
    if (!boosting)
        return 1.0f;
    bike->meter = max_f(bike->meter - drain, 0.0f);
    return bike->stats.boost;
}

static float spend_bursts(const BikeTick *tick)
{
    Burst *bursts = tick->bike->motion.bursts;
    return bursts[0].time > 0.0f ? hsim_bursts_spend(bursts, tick->dt) : 1.0f;
}

float hsim_bike_update_boost(const BikeTick *tick, const RideScene *scene)
{
    update_jump(tick);
    update_drift(tick);
    charge_drift(tick);
    cross_pads(tick, scene);
    return spend_meter(tick) * spend_bursts(tick);
}

void hsim_bike_take_hit(Bike *bike, const HsimHit *hit)
{
    Motion *motion = &bike->motion;
    hsim_bike_add_velocity(bike, hit->push);
    motion->yaw_rate =
        clamp_f(motion->yaw_rate + hit->spin, -MAX_YAW_RATE_RAD_S, MAX_YAW_RATE_RAD_S);
    if (hit->cancel & HSIM_CANCEL_BURSTS) {
        memset(motion->bursts, 0, sizeof motion->bursts);
        motion->mini_turbo_time = 0.0f;
    }
    if ((hit->cancel & HSIM_CANCEL_DRIFT) && motion->drift_side != 0)
        clear_drift(motion);
    if (hit->cancel & HSIM_CANCEL_BOOST)
        bike_set_flag(bike, BIKE_BOOSTING, false);
}
