/* Pure pursuit, with one bike in each lane. It inverts the ride model to find the intent that takes
 * the bike on an arc to its target. */
#include "ai/target_lanes.h"
#include "bike/handling.h"

/* Below this speed the nose, not the path, is what gets turned toward the target. */
#define CRAWL_M_S 7.0f
/* Gains: from an error in the slip angle, and from one in the yaw rate. */
#define SLIP_GAIN_PER_S 7.0f
#define YAW_RATE_GAIN_PER_S 2.5f
#define MAX_SLIP_RAD 0.9f
/* A bike with less than these is driven as if it had them, so that nothing divides by zero. */
#define LEAST_GRIP_PER_S 0.5f
#define LEAST_TORQUE_M2_S2 0.01f

#define CRUISING_THROTTLE 0.5f
#define THROTTLE_PER_M_S 0.6f
#define BRAKE_PER_M_S 0.3f
/* A driver coasts, rather than brakes, when it is over its speed by less than this. */
#define COASTING_BAND_M_S 1.5f
/* The tightest turn and the lowest speed that it plans, when its target is beside or behind it. */
#define MIN_TURN_RADIUS_M 1.5f
#define MIN_PLANNED_SPEED_M_S 3.0f
/* It takes a jump at this speed, unless the gap needs more. */
#define EASY_JUMP_SPEED_M_S 22.0f
/* On a narrow road it stops and turns on the spot toward a target that is this far off its path. */
#define PIVOT_ERROR_RAD 1.2f
/* A target that is less than this off its path is no reason to slow down. */
#define FREE_ERROR_RAD 0.1f
#define PLANNED_SLIP_RAD 0.4f
/* A bike this slow, with this share of its speed sideways, is scraping along a wall. */
#define SCRAPING_SPEED_M_S 3.0f
#define SCRAPING_SHARE 0.7f

/* The share of its top speed that the rubber band adds or removes, and the lead at which it stops
 * drifting. */
#define BAND_PACE_SHARE 0.15f
#define BAND_EASING_URGENCY (-0.5f)

/* A driver releases a drift in a tighter bend, farther off its target, or if the drift's own turn
 * would be a spin. */
#define DRIFT_MIN_RADIUS_M 15.0f
#define DRIFT_MAX_ERROR_RAD 0.55f
#define DRIFT_MAX_OWN_YAW_RAD_S 1.4f
/* It starts a drift only in a real bend, when it wants some lock and its last mini-turbo is nearly
 * over. It releases the drift on wanting much of the opposite lock. */
#define DRIFT_START_RADIUS_M 150.0f
#define DRIFT_START_LOCK 0.2f
#define DRIFT_START_TURBO_LEFT_S 0.3f
#define DRIFT_RELEASE_LOCK 0.6f
/* It steers a drift as if it had more grip than it does, and so lets the bike run a little wide. */
#define PLANNED_DRIFT_GRIP_SHARE 0.6f

#define BOOST_MAX_ERROR_RAD 0.3f
#define BOOST_WORTHWHILE_METER 0.2f
/* A climb this fast ends in a jump. */
#define TAKE_OFF_CLIMB_M_S 3.5f
/* Pitch sets the ride height, so a driver uses it as an active suspension that holds the bike at
 * this many hover heights. */
#define CUSHION_HOVER_HEIGHTS 1.45f
#define CUSHION_GAIN 2.0f
#define CUSHION_GAIN_S_M 0.8f

typedef struct AiSkill {
    float pace;            /* The share of its top speed that it is content with. */
    float cornering;       /* The share of full lock that it plans bends on. */
    float look_ahead_time; /* s of travel to its target */
    uint32_t tricks;       /* Whether it drifts, boosts and shapes its jumps. */
} AiSkill;

static const AiSkill SKILLS[HSIM_AI_LEVEL_COUNT] = {
    [HSIM_AI_CASUAL] = {0.76f, 0.5f, 0.45f, false},
    [HSIM_AI_STANDARD] = {0.86f, 0.7f, 0.45f, false},
    [HSIM_AI_HARD] = {HSIM_MAX_BOOST, 0.95f, 0.95f, true},
};

#define SKILL(member) MEMBER_OF(AiSkill, SKILLS, driver->level, member)

/* Where the target is from the bike. */
typedef struct PurePursuit {
    PursuitTarget target;
    Lanes distance; /* m */
    Lanes error;    /* rad from the path to the target */
} PurePursuit;

/* An intent before it is clamped and rounded. */
typedef struct ControlLanes {
    Lanes throttle, steer, pitch, brake;
    IntLanes buttons;
} ControlLanes;

LANES_INLINE Mask has_flag(const DriverLanes *driver, BikeFlag flag)
{
    return MASK_OF((driver->flags & (int32_t)flag) != 0);
}

LANES_INLINE void load_bikes(DriverLanes *driver)
{
    const LanesSinCos heading = lanes_sin_cos(BIKE(pose.yaw));
    driver->flags = BIKE_INT(motion.flags);
    driver->position = (Vec2Lanes){BIKE(pose.position.x), BIKE(pose.position.z)};
    driver->velocity = (Vec2Lanes){BIKE(motion.velocity.x), BIKE(motion.velocity.z)};
    driver->forward = (Vec2Lanes){heading.sin, heading.cos};
    driver->speed = vec2_lanes_length(driver->velocity);
    driver->look_ahead = MIN_LOOK_AHEAD_M + SKILL(look_ahead_time) * driver->speed;
    driver->slip = -vec2_lanes_local(driver->velocity, driver->forward).x /
                   lanes_at_least(driver->speed, CRAWL_M_S);
    driver->agility = lanes_at_least(BIKE(stats.turn_torque), LEAST_TORQUE_M2_S2) *
                      (1.0f / YAW_INERTIA_M2) *
                      lanes_either(has_flag(driver, BIKE_WET), TURN_SHARE_ON_WATER, 1.0f);
    driver->damping = YAW_DAMPING_PER_S + YAW_DAMPING_PER_M * driver->speed;
}

LANES_INLINE PurePursuit pursue(const DriverLanes *driver)
{
    const PursuitTarget target = choose_target(driver);
    const Vec2Lanes offset = vec2_lanes_between(driver->position, target.point);
    const Vec2Lanes local = vec2_lanes_local(offset, driver->forward);
    return (PurePursuit){
        target,
        lanes_between(vec2_lanes_length(offset), lanes_of(MIN_LOOK_AHEAD_M), driver->look_ahead),
        lanes_atan2(local.x, local.z) + driver->slip};
}

/* The stick, which may be past full lock, for the arc that ends at the target. A path bends at the
 * slip angle times the grip, so it is that angle which is steered for. */
LANES_INLINE Lanes steer_wanted(const DriverLanes *driver, const PurePursuit *pursuit)
{
    const Lanes share =
        lanes_either(MASK_OF(BIKE_INT(motion.drift_side) != 0), PLANNED_DRIFT_GRIP_SHARE, 1.0f);
    const Lanes grip =
        lanes_at_least(BIKE(stats.lateral_drag) * BIKE(reading.grip) * share, LEAST_GRIP_PER_S);
    const Lanes slip_per_error =
        2.0f * lanes_at_least(driver->speed, CRAWL_M_S) / (pursuit->distance * grip);
    const Lanes slip = lanes_clamp(pursuit->error * slip_per_error, -MAX_SLIP_RAD, MAX_SLIP_RAD);
    const Lanes yaw_rate = slip * grip + SLIP_GAIN_PER_S * (slip - driver->slip);
    const Lanes lag = yaw_rate - BIKE(motion.yaw_rate);
    return (yaw_rate * driver->damping + YAW_RATE_GAIN_PER_S * lag) * (-1.0f / driver->agility);
}

/* The speed at which the bike can hold the bend ahead, or the turn toward its target. */
LANES_INLINE Lanes cornering_speed(const DriverLanes *driver, const PurePursuit *pursuit)
{
    const Lanes error = lanes_at_most(lanes_abs(pursuit->error), 0.5f * PI_F) - FREE_ERROR_RAD;
    const Lanes turn = 0.5f * pursuit->distance / lanes_at_least(error, NEGLIGIBLE);
    const Lanes radius = lanes_at_least(lanes_min(pursuit->target.radius, turn), MIN_TURN_RADIUS_M);
    /* Solves speed * damping(speed) = agility * radius. */
    const float half = 0.5f * YAW_DAMPING_PER_S / YAW_DAMPING_PER_M;
    const Lanes lock = SKILL(cornering) * driver->agility * (1.0f / YAW_DAMPING_PER_M);
    const Lanes by_lock = lanes_sqrt(half * half + lock * radius) - half;
    const Lanes by_grip = PLANNED_SLIP_RAD * BIKE(stats.lateral_drag) * radius;
    /* Much more speed than a gap needs would carry it past the landing, or off its side. */
    const Lanes needed = pursuit->target.min_speed;
    const Lanes limit = DRIVER(speed_limit);
    const Lanes most =
        lanes_select(MASK_OF(needed > 0.0f), lanes_at_least(needed, EASY_JUMP_SPEED_M_S),
                     lanes_select(MASK_OF(limit > 0.0f), limit, by_grip));
    return lanes_at_least(lanes_min(lanes_min(by_lock, by_grip), most), MIN_PLANNED_SPEED_M_S);
}

LANES_INLINE Lanes throttle_wanted(const DriverLanes *driver, Lanes cornering, Lanes min_speed)
{
    const Lanes pace = (SKILL(pace) + BAND_PACE_SHARE * DRIVER(urgency)) * BIKE(stats.top_speed) *
                       lanes_at_least(BIKE(motion.bursts[0].multiplier), 1.0f);
    const Lanes spare = lanes_min(cornering, lanes_max(pace, min_speed)) - driver->speed;
    return lanes_at_least(CRUISING_THROTTLE + THROTTLE_PER_M_S * spare, 0.0f);
}

LANES_INLINE Lanes brake_wanted(const DriverLanes *driver, Lanes cornering)
{
    /* Walls have no friction, so it could swing to and fro along one and never count as wedged. */
    const Mask scraping =
        MASK_OF(driver->speed < SCRAPING_SPEED_M_S) &
        MASK_OF(lanes_abs(driver->slip) * CRAWL_M_S > SCRAPING_SHARE * driver->speed);
    return lanes_select(scraping, lanes_of(1.0f),
                        BRAKE_PER_M_S * (driver->speed - cornering - COASTING_BAND_M_S));
}

/* The best take-off and a landing parallel to the surface both fill the meter. Between jumps it
 * lifts the hull over each wave face, for a dive costs half its speed. */
LANES_INLINE Lanes pitch_wanted(const DriverLanes *driver)
{
    const Lanes slope = BIKE(motion.slope_forward), climb = BIKE(motion.velocity.y);
    const Lanes height = BIKE(motion.gap) / BIKE(stats.hover_height);
    const Lanes closing = BIKE(reading.rate) + driver->speed * slope - climb;
    const Lanes cushion =
        CUSHION_GAIN * (CUSHION_HOVER_HEIGHTS - height) + CUSHION_GAIN_S_M * closing;
    const Mask taking_off = MASK_OF(climb > TAKE_OFF_CLIMB_M_S) & MASK_OF(height > 0.5f);
    return lanes_select(
        has_flag(driver, BIKE_GROUNDED),
        lanes_select(taking_off, lanes_of(-BEST_TAKE_OFF_PITCH_RAD / FULL_PITCH_RAD), cushion),
        slope / FULL_PITCH_RAD);
}

/* The AI does not use the tuck, so it never leans forward on a bike that has it. */
LANES_INLINE Lanes without_tuck(const DriverLanes *driver, Lanes pitch)
{
    const Mask has_tuck = MASK_OF((BIKE_INT(moves) & (int32_t)HSIM_MOVE_TUCK) != 0);
    return lanes_max(pitch, lanes_either(has_tuck, 0.0f, -1.0f));
}

LANES_INLINE Mask wants_boost(const DriverLanes *driver, const PurePursuit *pursuit,
                              Lanes cornering)
{
    const Mask ready =
        has_flag(driver, BIKE_BOOSTING) |
        (~has_flag(driver, BIKE_BOOST_HELD) & MASK_OF(BIKE(meter) >= BOOST_WORTHWHILE_METER));
    const Mask submerged = has_flag(driver, BIKE_WET) & MASK_OF(BIKE(motion.gap) < 0.0f);
    return ready & ~submerged & MASK_OF(driver->speed < cornering) &
           MASK_OF(lanes_abs(pursuit->error) < BOOST_MAX_ERROR_RAD);
}

LANES_INLINE Mask may_drift(const DriverLanes *driver, const PurePursuit *pursuit)
{
    return pursuit->target.has_room & MASK_OF(DRIVER(urgency) > BAND_EASING_URGENCY) &
           MASK_OF(pursuit->target.radius >= DRIFT_MIN_RADIUS_M) &
           MASK_OF(lanes_abs(pursuit->error) <= DRIFT_MAX_ERROR_RAD) &
           MASK_OF(driver->speed >= DRIFT_MIN_SPEED_M_S) &
           MASK_OF(DRIFT_OWN_STEER * driver->agility <= DRIFT_MAX_OWN_YAW_RAD_S * driver->damping);
}

/* A driver drifts through a bend, and lets go at its end or once the charge is full. */
LANES_INLINE void drift(const DriverLanes *driver, const PurePursuit *pursuit, Mask may, float dt,
                        ControlLanes *controls)
{
    const Lanes wanted = controls->steer;
    const Lanes side = lanes_from_ints(BIKE_INT(motion.drift_side));
    const Mask begun = MASK_OF(side != 0.0f);
    const Mask begins = may & ~begun & has_flag(driver, BIKE_GROUNDED) &
                        MASK_OF(lanes_abs(wanted) > DRIFT_START_LOCK) &
                        MASK_OF(pursuit->target.radius < DRIFT_START_RADIUS_M) &
                        MASK_OF(BIKE(motion.mini_turbo_time) <= DRIFT_START_TURBO_LEFT_S) &
                        MASK_OF(BIKE(motion.drift_cooldown) <= 0.5f * dt);
    const Mask holds = may & begun & MASK_OF(wanted * side > -DRIFT_RELEASE_LOCK) &
                       MASK_OF(BIKE(motion.drift_charge) < DRIFT_TOP_TIER_RAD);
    const Lanes stick = (wanted - DRIFT_OWN_STEER * side) / DRIFT_STICK_SHARE;
    controls->steer = lanes_select(holds, stick, wanted);
    controls->buttons |= (begins | holds) & BUTTON_DRIFT;
}

LANES_INLINE ControlLanes choose_controls(const DriverLanes *driver, float dt)
{
    const Mask backing = MASK_OF(DRIVER_INT(backing_ticks) != 0);
    const Mask tricks =
        ~backing & MASK_OF(INT_MEMBER_OF(AiSkill, SKILLS, driver->level, tricks) != 0);
    const PurePursuit pursuit = pursue(driver);
    const Lanes cornering = cornering_speed(driver, &pursuit);
    ControlLanes controls = {
        .throttle = lanes_select(backing, lanes_of(-1.0f),
                                 throttle_wanted(driver, cornering, pursuit.target.min_speed)),
        .steer = steer_wanted(driver, &pursuit),
        .brake = lanes_where(~backing, brake_wanted(driver, cornering)),
    };
    const Mask pivots =
        ~backing & pursuit.target.narrow & MASK_OF(lanes_abs(pursuit.error) > PIVOT_ERROR_RAD);
    const Mask stops = pursuit.target.arrived | pivots;
    controls.throttle = lanes_where(~stops, controls.throttle);
    controls.brake = lanes_select(stops, lanes_of(1.0f), controls.brake);
    if (mask_bits(tricks)) {
        controls.pitch = lanes_where(tricks, without_tuck(driver, pitch_wanted(driver)));
        controls.buttons = tricks & wants_boost(driver, &pursuit, cornering) & BUTTON_BOOST;
        drift(driver, &pursuit, tricks & may_drift(driver, &pursuit), dt, &controls);
    }
    return controls;
}

LANES_INLINE Lanes quantize(Mask free, Lanes axis, float low, float steps)
{
    return lanes_where(free, lanes_round(lanes_clamp(axis, low, 1.0f) * steps) / steps);
}

static void drive(const RaceContext *context, const Driver *drivers, const DriverBatch *batch,
                  const HsimAiLevel *levels, Intent *intents)
{
    for (uint32_t first = 0; first < batch->count; first += LANE_COUNT) {
        const DriverLaneIndices indices = driver_lane_indices(batch, first);
        DriverLanes driver = {.context = context,
                              .states = drivers,
                              .slot = indices.slot,
                              .level = ints_gather(levels, indices.index)};
        load_bikes(&driver);
        const ControlLanes wanted = choose_controls(&driver, context->pool->dt);
        const Mask free = ~has_flag(&driver, BIKE_HELD);
        const Lanes throttle = quantize(free, wanted.throttle, -1.0f, AXIS_STEPS);
        const Lanes steer = quantize(free, wanted.steer, -1.0f, AXIS_STEPS);
        const Lanes pitch = quantize(free, wanted.pitch, -1.0f, AXIS_STEPS);
        const Lanes brake = quantize(free, wanted.brake, 0.0f, BRAKE_STEPS);
        uint32_t buttons[LANE_COUNT];
        ints_store(buttons, free & wanted.buttons);
        for (uint32_t lane = 0; lane < LANE_COUNT && first + lane < batch->count; lane++)
            intents[first + lane] =
                (Intent){in_lane(&throttle, lane), in_lane(&steer, lane), in_lane(&pitch, lane),
                         in_lane(&brake, lane), buttons[lane]};
    }
}

const DriverKernels KERNEL_NAME(hsim_driver_kernels) = {drive};
