#include "bike/tricks.h"

/* Above this many hover heights the spring lets go, so that a jump is not reeled back in. */
#define GROUNDED_HOVER_HEIGHTS 1.6f
/* Lean and the push of a slope fade out below this speed. */
#define FULL_SPEED_M_S 6.0f

/* The attitude is crisp on the surface and lazy in flight. */
#define GROUNDED_TILT_RAD_S 20.0f
#define AIRBORNE_TILT_RAD_S 8.0f
#define FULL_LEAN_RAD ((float)(40.0 * RADIANS_PER_DEGREE))

/* Heavy on a slope; in flight the hover still carries most of the weight. */
#define GRAVITY_M_S2 25.0f
#define AIR_LIFT_SHARE 0.6f
/* The share of the hover height that full pitch adds or removes. */
#define RAISE_SHARE 0.4f
#define DIVE_SHARE 0.5f
/* Far softer than the hover spring, so that a plunge lasts. */
#define BUOYANCY_PER_S2 14.0f
#define MAX_BUOYANCY_M_S2 20.0f
/* Holds a submerged bike to about 10 m/s, yet lets it pop out. */
#define WATER_DRAG_PER_M 0.1f
#define RISING_DRAG_PER_M 0.03f

/* Land is the fast line. */
#define THRUST_SHARE_OFF_GROUND 0.85f
#define REVERSE_SHARE 0.4f
#define BRAKING_M_S2 18.0f
/* Under power, a climb costs half of what a descent pays. */
#define CLIMB_RELIEF_SHARE 0.5f
#define COASTING_DRAG_PER_S 0.05f


RideTuning hsim_ride_tuning(float dt)
{
    return (RideTuning){
        .grounded_tilt = {GROUNDED_TILT_RAD_S, decay_f(GROUNDED_TILT_RAD_S * dt)},
        .airborne_tilt = {AIRBORNE_TILT_RAD_S, decay_f(AIRBORNE_TILT_RAD_S * dt)},
        .coasting = decay_f(COASTING_DRAG_PER_S * dt),
    };
}

static float speed_scale(const Ride *ride)
{
    return min_f(ride->stance->speed * (1.0f / FULL_SPEED_M_S), 1.0f);
}

static float ease(float value, float target, float kept)
{
    return snap_to_zero(target + (value - target) * kept);
}

/* Takes in the reading, and returns the gap as a share of that at which the bike is airborne. */
static float feel_surface(Bike *bike, float dt)
{
    const HsimFootprintSample *reading = &bike->reading;
    const HsimFootprint *footprint = &bike->footprint;
    const bool filtered =
        footprint->mode == HSIM_FOOTPRINT_FOUR_PROBES && footprint->filter_time > NEGLIGIBLE;
    const float kept = filtered ? decay_f(dt / footprint->filter_time) : 0.0f;
    Motion *motion = &bike->motion;
    motion->slope_forward = ease(motion->slope_forward, reading->slope_forward, kept);
    motion->slope_starboard = ease(motion->slope_starboard, reading->slope_starboard, kept);
    motion->gap = bike->pose.position.y - reading->height;
    bike_set_flag(bike, BIKE_WET, reading->probes[HSIM_PROBE_CENTRE].source == HSIM_SOURCE_WATER);
    return motion->gap / (GROUNDED_HOVER_HEIGHTS * bike->stats.hover_height);
}

static bool splash(const Ride *ride, const RideScene *scene)
{
    const Bike *bike = ride->bike;
    const HsimProbe *centre = &bike->reading.probes[HSIM_PROBE_CENTRE];
    const float impact = centre->rate - bike->motion.velocity.y;
    if (!hsim_splashes_add(scene->splashes, scene->water, centre->x, centre->z, impact))
        return false;
    ride_log(ride, HSIM_EVENT_SPLASH, 0, impact);
    return true;
}

static void spring_toward(float *angle, float *rate, float target, TiltSpring spring, float dt)
{
    const float offset = *angle - target;
    const float travel = (*rate + spring.frequency * offset) * dt;
    *angle = snap_to_zero(wrap_angle(target + (offset + travel) * spring.decay));
    *rate = snap_to_zero((*rate - spring.frequency * travel) * spring.decay);
}

/* Pitch and roll are kinematic: the spring's output is the pose, and no force reaches them. The
 * bike follows the surface most when it is closest, which is what reads as hovering. Returns the
 * pitch that the surface alone asks for. */
static float tilt(const Ride *ride, float altitude, const RideTuning *tuning)
{
    Bike *bike = ride->bike;
    Motion *motion = &bike->motion;
    const float follow = bike->stats.surface_follow * clamp_f(1.0f - altitude, 0.0f, 1.0f);
    const float surface_pitch = -follow * atan_f(motion->slope_forward);
    const float surface_roll = follow * atan_f(motion->slope_starboard);
    const TiltSpring spring = ride->grounded ? tuning->grounded_tilt : tuning->airborne_tilt;
    spring_toward(&bike->pose.pitch, &motion->pitch_rate,
                  surface_pitch - ride->intent->pitch * FULL_PITCH_RAD, spring, ride->dt);
    spring_toward(&bike->pose.roll, &motion->roll_rate,
                  surface_roll + ride->intent->steer * FULL_LEAN_RAD * speed_scale(ride), spring,
                  ride->dt);
    return surface_pitch;
}

static void float_up(const Ride *ride)
{
    Motion *motion = &ride->bike->motion;
    HsimVec3 *velocity = &motion->velocity;
    velocity->y += min_f(-motion->gap * BUOYANCY_PER_S2, MAX_BUOYANCY_M_S2) * ride->dt;
    const float distance = hypot_f(ride->stance->speed, velocity->y) * ride->dt;
    velocity->x /= 1.0f + WATER_DRAG_PER_M * distance;
    velocity->z /= 1.0f + WATER_DRAG_PER_M * distance;
    velocity->y /= 1.0f + (velocity->y > 0.0f ? RISING_DRAG_PER_M : WATER_DRAG_PER_M) * distance;
}

/* Only motion away from the surface is damped, so a fall carries through into the water. */
static void hover(const Ride *ride, float forward_speed)
{
    Bike *bike = ride->bike;
    Motion *motion = &bike->motion;
    const float pitch = ride->intent->pitch;
    const float height = bike->stats.hover_height * (1.0f + RAISE_SHARE * max_f(pitch, 0.0f) +
                                                     DIVE_SHARE * min_f(pitch, 0.0f));
    const float climb =
        motion->velocity.y + bike->stats.hover_spring * (height - motion->gap) * ride->dt;
    const float surface_climb = bike->reading.rate + forward_speed * motion->slope_forward;
    const float damping = 1.0f - decay_f(bike->stats.hover_damper * ride->dt);
    motion->velocity.y = climb - max_f(climb - surface_climb, 0.0f) * damping;
}

/* Boost raises both the push and the speed at which it runs out. */
static float thrust(const Ride *ride, float boost, float speed)
{
    const Bike *bike = ride->bike;
    const float throttle = ride->intent->throttle;
    const bool ashore = ride->grounded && !bike_is(bike, BIKE_WET);
    return (max_f(throttle, 0.0f) + REVERSE_SHARE * min_f(throttle, 0.0f)) *
           bike->stats.acceleration * (ashore ? 1.0f : THRUST_SHARE_OFF_GROUND) *
           max_f(boost - speed / bike->stats.top_speed, 0.0f);
}

/* From the surface's pitch and not the bike's, so that tipping the nose earns no speed. */
static float slope_push(const Ride *ride, float surface_pitch, float forward_speed)
{
    const float climbing = (float)(surface_pitch * forward_speed < 0.0f);
    const float gain = 1.0f - CLIMB_RELIEF_SHARE * fabsf(ride->intent->throttle) * climbing;
    return GRAVITY_M_S2 * sin_cos(surface_pitch).sin * gain * speed_scale(ride);
}

static void brake(const Ride *ride)
{
    if (ride->intent->brake == 0.0f)
        return;
    HsimVec3 *velocity = &ride->bike->motion.velocity;
    const float speed = bike_speed(ride->bike);
    const float loss = ride->intent->brake * BRAKING_M_S2 * ride->dt;
    const float kept = speed > loss ? 1.0f - loss / speed : 0.0f;
    velocity->x *= kept;
    velocity->z *= kept;
}

static void grip(const Ride *ride)
{
    Bike *bike = ride->bike;
    HsimVec3 *velocity = &bike->motion.velocity;
    const SinCos heading = ride->stance->heading;
    const float drag = bike->stats.lateral_drag * bike->reading.grip *
                       (bike->motion.drift_side ? DRIFT_GRIP_SHARE : 1.0f);
    const float slide = velocity->x * heading.cos - velocity->z * heading.sin;
    const float loss = slide * (1.0f - decay_f(drag * ride->dt));
    velocity->x -= heading.cos * loss;
    velocity->z += heading.sin * loss;
}

/* Only in flight does thrust follow the nose. */
static void fly(const Ride *ride, float boost)
{
    HsimVec3 *velocity = &ride->bike->motion.velocity;
    velocity->y -= GRAVITY_M_S2 * (1.0f - AIR_LIFT_SHARE) * ride->dt;
    const float push = thrust(ride, boost, hypot_f(ride->stance->speed, velocity->y)) * ride->dt;
    const SinCos nose = sin_cos(ride->bike->pose.pitch);
    ride_push_forward(ride, push * nose.cos);
    velocity->y -= push * nose.sin;
}

/* About world Y, at any attitude. */
static void turn(const Ride *ride)
{
    Bike *bike = ride->bike;
    Motion *motion = &bike->motion;
    float steer = ride->intent->steer;
    if (motion->drift_side && ride->grounded)
        steer = DRIFT_OWN_STEER * (float)motion->drift_side * speed_scale(ride) +
                DRIFT_STICK_SHARE * steer;
    const float share = !ride->grounded           ? TURN_SHARE_IN_AIR
                        : bike_is(bike, BIKE_WET) ? TURN_SHARE_ON_WATER
                                                  : 1.0f;
    const float damping = YAW_DAMPING_PER_S + YAW_DAMPING_PER_M * ride->stance->speed;
    const float steady_rate = -steer * bike->stats.turn_torque * share / (YAW_INERTIA_M2 * damping);
    motion->yaw_rate = ease(motion->yaw_rate, steady_rate, decay_f(damping * ride->dt));
}

static void coast(const Ride *ride, const RideTuning *tuning)
{
    Bike *bike = ride->bike;
    Motion *motion = &bike->motion;
    if (bike_is(bike, BIKE_HELD))
        motion->velocity.x = motion->velocity.z = motion->yaw_rate = 0.0f;
    const HsimVec3 slowed = vec_scale(motion->velocity, tuning->coasting);
    motion->velocity =
        (HsimVec3){snap_to_zero(slowed.x), snap_to_zero(slowed.y), snap_to_zero(slowed.z)};
    bike->pose.yaw = wrap_angle(bike->pose.yaw + motion->yaw_rate * ride->dt);
}

static bool ride_one(const Fleet *fleet, uint32_t index, const RideScene *scene)
{
    static const Intent HANDS_OFF = {0};
    Bike *bike = fleet_bike(fleet, index);
    const Stance *stance = &scene->stances[index];
    const float forward_speed = bike->motion.velocity.x * stance->heading.sin +
                                bike->motion.velocity.z * stance->heading.cos;
    bike->last_pose = bike->pose;

    const float altitude = feel_surface(bike, fleet->dt);
    const Ride ride = {.bike = bike,
                       .intent = bike_is(bike, BIKE_HELD) ? &HANDS_OFF : &bike->intent,
                       .stance = stance,
                       .fleet = fleet,
                       .dt = fleet->dt,
                       .grounded = altitude < 1.0f};
    const bool touches_down = ride.grounded && !bike_is(bike, BIKE_GROUNDED);
    const float boost = hsim_ride_tricks(&ride, scene->course);
    const bool splashed = touches_down && bike_is(bike, BIKE_WET) && splash(&ride, scene);
    const float surface_pitch = tilt(&ride, altitude, scene->tuning);
    if (ride.grounded) {
        /* Buoyancy and the hover each carry the bike's weight, so gravity acts only in flight. */
        if (bike_is_submerged(bike))
            float_up(&ride);
        else
            hover(&ride, forward_speed);
        ride_push_forward(&ride, (thrust(&ride, boost, stance->speed) +
                                  slope_push(&ride, surface_pitch, forward_speed)) *
                                     ride.dt);
        brake(&ride);
        grip(&ride);
    } else {
        fly(&ride, boost);
    }
    turn(&ride);
    coast(&ride, scene->tuning);
    return splashed;
}

bool hsim_fleet_ride(const Fleet *fleet, const RideScene *scene)
{
    bool splashed = false;
    for (uint32_t i = 0; i < fleet->roster.count; i++)
        splashed |= ride_one(fleet, i, scene);
    return splashed;
}
