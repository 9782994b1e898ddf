/* The AI's hands: from a bike, its route and its driver's memory to one tick's intent. It chases a
 * point ahead on its lane, and inverts the ride model to find the stick that does so. */
#include "bike/handling.h"
#include "race/rules.h"

#define MIN_LOOK_AHEAD_M 5.0f
#define LOOK_AHEAD_S 0.45f
/* Below this speed the nose, not the path, is what gets turned toward the target. */
#define CRAWL_M_S 7.0f
/* Gains: from an error in the slip angle, and from one in the yaw rate. */
#define SLIP_GAIN_PER_S 5.0f
#define YAW_RATE_GAIN_PER_S 6.0f
#define MAX_SLIP_RAD 0.9f

#define THROTTLE_PER_M_S 0.6f
#define BRAKE_PER_M_S 0.3f
/* It coasts, rather than brakes, when it is over its speed by less than this. */
#define COASTING_BAND_M_S 1.5f
/* The tightest turn that it plans, when its target is beside or behind it. */
#define MIN_TURN_RADIUS_M 3.0f
/* A bend may take this share of the sideways grip. */
#define PLANNED_SLIP 0.45f
#define BAND_PACE_SHARE 0.15f

/* It aims at least this far inside a gate's posts, and from this far behind when it goes back. */
#define POST_MARGIN_M 2.0f
#define GATE_RUN_UP_M 6.0f

/* With no course it turns for home this near to the world's limit. */
#define CRUISE_LIMIT_M (HSIM_WORLD_LIMIT_M - 1000.0f)

#define DRIFT_MIN_ROOM_M 5.0f
#define DRIFT_MAX_ERROR_RAD 0.45f
#define DRIFT_WORTH_HOLDING 0.25f
#define BOOST_MAX_ERROR_RAD 0.3f
#define BOOST_MIN_METER_WANTED 0.2f
#define TAKE_OFF_CLIMB_M_S 1.5f

typedef struct Skill {
    float pace;      /* The share of its top speed that it is content with. */
    float cornering; /* The share of full lock that it plans bends on. */
    bool tricks;     /* Whether it drifts, boosts and shapes its jumps. */
} Skill;

static const Skill SKILLS[HSIM_AI_LEVEL_COUNT] = {
    [HSIM_AI_CASUAL] = {0.76f, 0.5f, false},
    [HSIM_AI_STANDARD] = {0.9f, 0.7f, false},
    [HSIM_AI_HARD] = {1.1f, 0.95f, true},
};

/* What the driver makes of the way ahead. */
typedef struct Aim {
    HsimVec3 target;
    float radius; /* m: of the bend to be ready for. */
    float room;   /* m: the width that it may use. */
    float spare;  /* m from the bike to the nearer side of that; below 0 outside it. */
} Aim;

typedef struct View {
    const Bike *bike;
    float speed;
    Aim aim;
    float bearing;  /* rad from the nose to the target */
    float distance; /* m to the target */
    float slip;     /* rad from the path to the nose */
    float grip;     /* 1/s at which a sideways slide dies */
    float agility;  /* rad/s^2 of yaw at full lock */
} View;

/* The route leads through the gate, but a bike that is off it may not be heading there. */
static void aim_through_gate(const Gate *gate, HsimVec3 place, Aim *aim)
{
    const Flat from = gate_local(gate, place), to = gate_local(gate, aim->target);
    const float half = max_f(gate->half_width - POST_MARGIN_M, 0.4f * gate->half_width);
    const Flat forward = gate_forward(gate), side = flat_starboard(forward);
    const bool beyond = vec_dot(vec_sub(place, gate->position), gate->axes.z) >= 0.0f;
    if (beyond || fabsf(from.x) - gate->half_width > -1.5f * min_f(from.z, 0.0f)) {
        const HsimVec3 behind = flat_move(gate->position, forward, -GATE_RUN_UP_M);
        *aim = (Aim){.target = flat_move(behind, side, clamp_f(from.x, -0.5f * half, 0.5f * half)),
                     .radius = max_f(flat_length(from), GATE_RUN_UP_M)};
    } else if (from.z < 0.0f && to.z > 0.0f) {
        const float share = from.z / (from.z - to.z);
        const float across = lerp_f(from.x, to.x, share);
        const float excess = across - clamp_f(across, -half, half);
        aim->target = flat_move(aim->target, side, -excess / max_f(share, 0.3f));
    }
}

static Aim aim_along_route(const Contest *contest, const Bike *bike, const Racer *racer,
                           float reach)
{
    const Route *route = contest->track->route;
    const Driver *driver = &racer->driver;
    const RoutePoint *here = &route->points[driver->cursor];
    const Flat local = route_local(here, bike->pose.position);
    const uint32_t gate_point = is_racing(contest, racer) ? leg_of(contest, racer).end : 0;

    /* In a tight spot it looks less far, so as to cut less of a corner. */
    float ahead =
        clamp_f(local.z, 0.0f, here->length) + min_f(reach, max_f(here->radius, MIN_LOOK_AHEAD_M));
    uint32_t index = driver->cursor;
    bool past_gate = false;
    for (uint32_t steps = 0; ahead > route->points[index].length && steps < 64; steps++) {
        ahead -= route->points[index].length;
        past_gate |= index + 1 == gate_point;
        index = route_next(route, index);
    }
    const RoutePoint *there = &route->points[index];
    const float lane = driver->back_offs ? driver->lane
                                         : clamp_f(driver->lane, max_f(here->low, there->low),
                                                   min_f(here->high, there->high));
    Aim aim = {.target = flat_move(flat_move(there->position, there->along, ahead),
                                   flat_starboard(there->along), lane),
               .radius = here->radius,
               .room = min_f(here->high - here->low, there->high - there->low),
               .spare = min_f(here->high - local.x, local.x - here->low)};
    if (past_gate)
        aim_through_gate(next_gate_of(contest, racer), bike->pose.position, &aim);
    return aim;
}

static Aim aim_at_nothing(const Bike *bike, const Driver *driver, Flat forward, float reach)
{
    const HsimVec3 place = bike->pose.position;
    if (max_f(fabsf(place.x), fabsf(place.z)) > CRUISE_LIMIT_M && driver->back_offs == 0)
        forward = flat_unit((Flat){-place.x, -place.z});
    else if (driver->backing_ticks > 0)
        forward = flat_unit((Flat){forward.x + 0.25f * forward.z, forward.z - 0.25f * forward.x});
    return (Aim){.target = flat_move(place, forward, reach), .radius = HSIM_WORLD_LIMIT_M};
}

static View look(const Contest *contest, const Bike *bike, const Racer *racer)
{
    const Flat forward = flat_forward(bike->pose.yaw);
    View view = {.bike = bike, .speed = bike_speed(bike)};
    const float reach = MIN_LOOK_AHEAD_M + LOOK_AHEAD_S * view.speed;
    view.aim = contest->track->route->count > 0
                   ? aim_along_route(contest, bike, racer, reach)
                   : aim_at_nothing(bike, &racer->driver, forward, reach);
    const Flat offset = flat_between(bike->pose.position, view.aim.target);
    view.bearing = flat_bearing(offset, forward);
    view.distance = clamp_f(flat_length(offset), MIN_LOOK_AHEAD_M, reach);
    view.slip =
        -flat_local(flat_of(bike->motion.velocity), forward).x / max_f(view.speed, CRAWL_M_S);
    view.grip = max_f(bike->stats.lateral_drag * bike->reading.grip, 0.5f);
    view.agility = max_f(bike->stats.turn_torque, 0.01f) * (1.0f / YAW_INERTIA_M2) *
                   (bike_is(bike, BIKE_WET) ? TURN_SHARE_ON_WATER : 1.0f);
    return view;
}

/* The stick, which may be past full lock, that bends the path toward the target. */
static float steer_wanted(const View *view)
{
    const float error = view->bearing + view->slip;
    const float turn_rate = 2.0f * error * max_f(view->speed, CRAWL_M_S) / view->distance;
    const float slip = clamp_f(turn_rate / view->grip, -MAX_SLIP_RAD, MAX_SLIP_RAD);
    const float yaw_rate = slip * view->grip + SLIP_GAIN_PER_S * (slip - view->slip);
    const float damping = YAW_DAMPING_PER_S + YAW_DAMPING_PER_M * view->speed;
    const float lag = yaw_rate - view->bike->motion.yaw_rate;
    return -(yaw_rate * damping + YAW_RATE_GAIN_PER_S * lag) / view->agility;
}

/* The speed at which the bike can hold the bend ahead, or the turn toward its target. */
static float cornering_speed(const View *view, const Skill *skill)
{
    const float error = min_f(fabsf(view->bearing + view->slip), 0.5f * PI_F);
    const float turn = view->distance / max_f(2.0f * error - 0.5f, 0.01f);
    const float radius = max_f(min_f(view->aim.radius, turn), MIN_TURN_RADIUS_M);
    /* Solves speed * damping(speed) = agility * radius. */
    const float half = 0.5f * YAW_DAMPING_PER_S / YAW_DAMPING_PER_M;
    const float by_lock =
        sqrtf(half * half + skill->cornering * view->agility * radius / YAW_DAMPING_PER_M) - half;
    const float by_grip = PLANNED_SLIP * max_f(view->bike->stats.lateral_drag, 0.5f) * radius;
    return max_f(min_f(by_lock, by_grip), 2.0f * COASTING_BAND_M_S);
}

/* A drift always turns, so on a straight it weaves: each swing earns a mini-turbo before the last
 * has run out. In a bend it holds on for the higher tiers. */
static void drift(const View *view, float wanted, float dt, HsimControlIntent *intent)
{
    const Motion *motion = &view->bike->motion;
    const float error = view->bearing + view->slip;
    if (view->aim.room < DRIFT_MIN_ROOM_M || view->aim.spare < 0.0f ||
        fabsf(error) > DRIFT_MAX_ERROR_RAD || view->speed < DRIFT_MIN_SPEED_M_S)
        return;
    if (motion->drift_side == 0) {
        intent->drift = motion->drift_cooldown <= 0.5f * dt && bike_is(view->bike, BIKE_GROUNDED);
        if (intent->drift)
            intent->steer = copysignf(max_f(fabsf(wanted), 1.1f * DRIFT_MIN_STEER), wanted);
        return;
    }
    const float side = (float)motion->drift_side;
    if (hsim_drift_tier(motion->drift_charge, dt) > 0 && wanted * side < DRIFT_WORTH_HOLDING)
        return;
    intent->drift = true;
    intent->steer =
        side * max_f((wanted * side - DRIFT_OWN_STEER) / DRIFT_STICK_SHARE, 1.1f * DRIFT_MIN_STEER);
}

/* Nose up to leave a rise, and parallel to the surface to land: both fill the meter. */
static float shape_jump(const Bike *bike)
{
    if (!bike_is(bike, BIKE_GROUNDED))
        return bike->motion.slope_forward / FULL_PITCH_RAD;
    return bike->motion.velocity.y > TAKE_OFF_CLIMB_M_S ? -BEST_TAKE_OFF_PITCH_RAD / FULL_PITCH_RAD
                                                        : 0.0f;
}

static bool wants_boost(const View *view, float spare_speed)
{
    const Bike *bike = view->bike;
    const bool ready = bike_is(bike, BIKE_BOOSTING) ||
                       (!bike_is(bike, BIKE_BOOST_HELD) && bike->meter >= BOOST_MIN_METER_WANTED);
    return ready && spare_speed > 2.0f * COASTING_BAND_M_S &&
           fabsf(view->bearing) < BOOST_MAX_ERROR_RAD;
}

Intent hsim_contest_suggest(const Contest *contest, uint32_t slot, HsimAiLevel level)
{
    const Bike *bike = &contest->fleet->bikes[slot];
    const Racer *racer = &contest->racers[slot];
    if (bike_is(bike, BIKE_HELD))
        return (Intent){0};
    const Skill *skill = &SKILLS[level];
    const View view = look(contest, bike, racer);
    HsimControlIntent intent = {.steer = steer_wanted(&view)};
    if (racer->driver.backing_ticks > 0) {
        intent.throttle = -1.0f;
        return hsim_intent_round(&intent);
    }

    const float cornering = cornering_speed(&view, skill);
    const float boosted = max_f(bike->motion.burst_multiplier, 1.0f) *
                          (bike_is(bike, BIKE_BOOSTING) ? bike->stats.boost : 1.0f);
    const float pace = skill->pace + BAND_PACE_SHARE * racer->driver.urgency;
    const float spare = min_f(cornering, pace * boosted * bike->stats.top_speed) - view.speed;
    intent.throttle = max_f(0.5f + THROTTLE_PER_M_S * spare, 0.0f);
    intent.brake = BRAKE_PER_M_S * (view.speed - cornering - COASTING_BAND_M_S);
    if (skill->tricks) {
        intent.pitch = shape_jump(bike);
        intent.boost = wants_boost(&view, cornering - view.speed);
        if (racer->driver.urgency > -0.5f)
            drift(&view, intent.steer, contest->fleet->dt, &intent);
    }
    return hsim_intent_round(&intent);
}

void hsim_contest_drive(const Contest *contest)
{
    const Fleet *fleet = contest->fleet;
    for (uint32_t i = 0; i < fleet->roster.count; i++) {
        Bike *bike = fleet_bike(fleet, i);
        if (bike->tags & HSIM_TAG_AI)
            bike->intent = hsim_contest_suggest(contest, fleet->roster.slots[i], bike->ai_level);
    }
}
