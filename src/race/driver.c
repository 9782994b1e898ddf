/* The AI's hands. It chases a point ahead, and inverts the ride model to find the intent that does
 * so. All of it is a pure function of the state before the tick. */
#include "bike/handling.h"
#include "race/aim.h"

/* Below this speed the nose, not the path, is what gets turned toward the target. */
#define CRAWL_M_S 7.0f
/* Gains: from an error in the slip angle, and from one in the yaw rate. */
#define SLIP_GAIN_PER_S 7.0f
#define YAW_RATE_GAIN_PER_S 2.5f
#define MAX_SLIP_RAD 0.9f
/* A bike with less than these is driven as if it had them, which keeps the sums finite. */
#define LEAST_GRIP_PER_S 0.5f
#define LEAST_TORQUE_M2_S2 0.01f

#define CRUISING_THROTTLE 0.5f
#define THROTTLE_PER_M_S 0.6f
#define BRAKE_PER_M_S 0.3f
/* It coasts, rather than brakes, when it is over its speed by less than this. */
#define COASTING_BAND_M_S 1.5f
/* The tightest turn and the lowest speed that it plans, when its target is beside or behind it. */
#define MIN_TURN_RADIUS_M 1.5f
#define MIN_PLANNED_SPEED_M_S 3.0f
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

/* It lets go of a drift in a tighter bend, farther off its target, or if the drift's own turn would
 * be a spin. */
#define DRIFT_MIN_RADIUS_M 35.0f
#define DRIFT_MAX_ERROR_RAD 0.55f
#define DRIFT_MAX_OWN_YAW_RAD_S 1.4f
/* With this much charge the second tier is near, and worth holding on for against this much of the
 * opposite lock. */
#define DRIFT_COMMIT_S 0.95f
#define DRIFT_COMMITTED_LOCK 0.65f
/* Safely past the least stick that charges a drift. */
#define DRIFT_CHARGING_STEER (1.1f * DRIFT_MIN_STEER)

#define BOOST_MAX_ERROR_RAD 0.3f
#define BOOST_WORTHWHILE_METER 0.2f
/* A climb this fast ends in a jump. */
#define TAKE_OFF_CLIMB_M_S 3.5f
/* Pitch sets the ride height, so it serves as an active suspension about this many hover heights.
 */
#define CUSHION_HOVER_HEIGHTS 1.45f
#define CUSHION_GAIN 2.0f
#define CUSHION_GAIN_S_M 0.8f

typedef struct Skill {
    float pace;       /* The share of its top speed that it is content with. */
    float cornering;  /* The share of full lock that it plans bends on. */
    float look_ahead; /* s. A far target lets it weave without fighting each swing. */
    bool tricks;      /* Whether it drifts, boosts and shapes its jumps. */
} Skill;

static const Skill SKILLS[HSIM_AI_LEVEL_COUNT] = {
    [HSIM_AI_CASUAL] = {0.76f, 0.5f, 0.45f, false},
    [HSIM_AI_STANDARD] = {0.9f, 0.7f, 0.45f, false},
    [HSIM_AI_HARD] = {HSIM_MAX_BOOST, 0.95f, 0.95f, true},
};

/* What a driver makes of its bike and the way ahead. */
typedef struct View {
    const Bike *bike;
    Aim aim;
    float speed;
    float distance; /* m to the target */
    float error;    /* rad from the path to the target */
    float slip;     /* rad from the path to the nose */
    float agility;  /* rad/s^2 of yaw at full lock */
    float damping;  /* 1/s, of the yaw rate */
} View;

static void look(const Contest *contest, uint32_t slot, const Skill *skill, View *view)
{
    const Bike *bike = &contest->fleet->bikes[slot];
    const Flat nose = flat_forward(bike->pose.yaw);
    const float speed = bike_speed(bike);
    const float reach = MIN_LOOK_AHEAD_M + skill->look_ahead * speed;
    view->bike = bike;
    view->speed = speed;
    view->slip = -flat_local(flat_of(bike->motion.velocity), nose).x / max_f(speed, CRAWL_M_S);
    view->agility = max_f(bike->stats.turn_torque, LEAST_TORQUE_M2_S2) * (1.0f / YAW_INERTIA_M2) *
                    (bike_is(bike, BIKE_WET) ? TURN_SHARE_ON_WATER : 1.0f);
    view->damping = YAW_DAMPING_PER_S + YAW_DAMPING_PER_M * speed;
    view->aim = hsim_take_aim(contest, bike, &contest->racers[slot], nose, reach);
    const Flat offset = flat_between(bike->pose.position, view->aim.target);
    view->distance = clamp_f(flat_length(offset), MIN_LOOK_AHEAD_M, reach);
    view->error = flat_bearing(offset, nose) + view->slip;
}

/* The stick, which may be past full lock, for the arc that ends at the target. A path bends at the
 * slip angle times the grip, so it is that angle which is steered for. */
static float steer_wanted(const View *view)
{
    const Bike *bike = view->bike;
    const float grip = max_f(bike->stats.lateral_drag * bike->reading.grip, LEAST_GRIP_PER_S);
    const float slip_per_error = 2.0f * max_f(view->speed, CRAWL_M_S) / (view->distance * grip);
    const float slip = clamp_f(view->error * slip_per_error, -MAX_SLIP_RAD, MAX_SLIP_RAD);
    const float yaw_rate = slip * grip + SLIP_GAIN_PER_S * (slip - view->slip);
    const float lag = yaw_rate - bike->motion.yaw_rate;
    return (yaw_rate * view->damping + YAW_RATE_GAIN_PER_S * lag) * (-1.0f / view->agility);
}

/* The speed at which the bike can hold the bend ahead, or the turn toward its target. */
static float cornering_speed(const View *view, const Skill *skill)
{
    const float error = min_f(fabsf(view->error), 0.5f * PI_F) - FREE_ERROR_RAD;
    const float turn = 0.5f * view->distance / max_f(error, NEGLIGIBLE);
    const float radius = max_f(min_f(view->aim.radius, turn), MIN_TURN_RADIUS_M);
    /* Solves speed * damping(speed) = agility * radius. */
    const float half = 0.5f * YAW_DAMPING_PER_S / YAW_DAMPING_PER_M;
    const float lock = skill->cornering * view->agility * (1.0f / YAW_DAMPING_PER_M);
    const float by_lock = sqrtf(half * half + lock * radius) - half;
    const float by_grip = PLANNED_SLIP_RAD * view->bike->stats.lateral_drag * radius;
    return max_f(min_f(by_lock, by_grip), MIN_PLANNED_SPEED_M_S);
}

/* A drift always turns, so on a straight it weaves: each swing earns a mini-turbo before the last
 * has run out, and the best multiplier so far carries over. */
static void drift(const View *view, float dt, HsimControlIntent *intent)
{
    const Motion *motion = &view->bike->motion;
    const float wanted = intent->steer;
    if (!view->aim.roomy || view->aim.radius < DRIFT_MIN_RADIUS_M ||
        fabsf(view->error) > DRIFT_MAX_ERROR_RAD || view->speed < DRIFT_MIN_SPEED_M_S ||
        DRIFT_OWN_STEER * view->agility > DRIFT_MAX_OWN_YAW_RAD_S * view->damping)
        return;
    if (motion->drift_side == 0) {
        intent->drift = motion->drift_cooldown <= 0.5f * dt && bike_is(view->bike, BIKE_GROUNDED);
        if (intent->drift)
            intent->steer = copysignf(max_f(fabsf(wanted), DRIFT_CHARGING_STEER), wanted);
        return;
    }
    const float side = (float)motion->drift_side;
    const uint32_t tier = hsim_drift_tier(motion->drift_charge, dt);
    const bool committed = tier == 1 && motion->drift_charge > DRIFT_COMMIT_S;
    if (tier > 0 && wanted * side < (committed ? -DRIFT_COMMITTED_LOCK : 0.0f))
        return;
    intent->drift = true;
    intent->steer =
        side * max_f((wanted * side - DRIFT_OWN_STEER) / DRIFT_STICK_SHARE, DRIFT_CHARGING_STEER);
}

/* The best take-off and a landing parallel to the surface both fill the meter. Between jumps it
 * lifts the hull over each wave face, for a dive costs half its speed. */
static float pitch_wanted(const View *view)
{
    const Bike *bike = view->bike;
    const Motion *motion = &bike->motion;
    if (!bike_is(bike, BIKE_GROUNDED))
        return motion->slope_forward / FULL_PITCH_RAD;
    const float height = motion->gap / bike->stats.hover_height;
    if (motion->velocity.y > TAKE_OFF_CLIMB_M_S && height > 0.5f)
        return -BEST_TAKE_OFF_PITCH_RAD / FULL_PITCH_RAD;
    const float closing =
        bike->reading.rate + view->speed * motion->slope_forward - motion->velocity.y;
    return CUSHION_GAIN * (CUSHION_HOVER_HEIGHTS - height) + CUSHION_GAIN_S_M * closing;
}

static bool wants_boost(const View *view, float cornering)
{
    const Bike *bike = view->bike;
    const bool ready = bike_is(bike, BIKE_BOOSTING) ||
                       (!bike_is(bike, BIKE_BOOST_HELD) && bike->meter >= BOOST_WORTHWHILE_METER);
    return ready && view->speed < cornering && !bike_is_submerged(bike) &&
           fabsf(view->error) < BOOST_MAX_ERROR_RAD;
}

static Intent act(const View *view, const Driver *driver, const Skill *skill, float dt)
{
    const Bike *bike = view->bike;
    if (bike_is(bike, BIKE_HELD))
        return (Intent){0};
    HsimControlIntent intent = {.throttle = -1.0f, .steer = steer_wanted(view)};
    if (driver->backing_ticks > 0)
        return hsim_intent_round(&intent);

    const float cornering = cornering_speed(view, skill);
    const float pace = (skill->pace + BAND_PACE_SHARE * driver->urgency) * bike->stats.top_speed *
                       max_f(bike->motion.burst_multiplier, 1.0f);
    const float spare = min_f(cornering, pace) - view->speed;
    intent.throttle = max_f(CRUISING_THROTTLE + THROTTLE_PER_M_S * spare, 0.0f);
    intent.brake = BRAKE_PER_M_S * (view->speed - cornering - COASTING_BAND_M_S);
    /* Walls have no friction, so it could swing to and fro along one and never count as wedged. */
    if (view->speed < SCRAPING_SPEED_M_S &&
        fabsf(view->slip) * CRAWL_M_S > SCRAPING_SHARE * view->speed)
        intent.brake = 1.0f;
    if (skill->tricks) {
        intent.pitch = pitch_wanted(view);
        intent.boost = wants_boost(view, cornering);
        if (driver->urgency > BAND_EASING_URGENCY)
            drift(view, dt, &intent);
    }
    return hsim_intent_round(&intent);
}

Intent hsim_contest_suggest(const Contest *contest, uint32_t slot, HsimAiLevel level)
{
    View view;
    look(contest, slot, &SKILLS[level], &view);
    return act(&view, &contest->racers[slot].driver, &SKILLS[level], contest->fleet->dt);
}

/* One driver's sums are a long chain, so several look before any acts, and the chains overlap. */
void hsim_contest_drive(const Contest *contest)
{
    const Fleet *fleet = contest->fleet;
    View views[8];
    for (uint32_t i = 0; i < fleet->roster.count;) {
        uint32_t count = 0;
        for (; i < fleet->roster.count && count < COUNT_OF(views); i++) {
            const Bike *bike = fleet_bike(fleet, i);
            if (bike->tags & HSIM_TAG_AI)
                look(contest, fleet->roster.slots[i], &SKILLS[bike->ai_level], &views[count++]);
        }
        for (const View *view = views; view < views + count; view++) {
            const size_t slot = (size_t)(view->bike - fleet->bikes);
            fleet->bikes[slot].intent =
                act(view, &contest->racers[slot].driver, &SKILLS[view->bike->ai_level], fleet->dt);
        }
    }
}
