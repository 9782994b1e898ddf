/* Attitude, hover, drive and yaw, with one bike in each lane. */
#include "bike/dynamics.h"
#include "bike/handling.h"
#include "math/lanes_math.h"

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

/* A vector of bikes in the middle of a tick. Spare lanes repeat the last bike. */
typedef struct Riders {
    IntLanes slot, index;
    Mask grounded, wet;
    LanesSinCos heading;
    Lanes speed, speed_scale;
    const Bike *bikes;
    const ProbeQuery *queries;
    const Effort *efforts;
    float dt;
} Riders;

/* One member, of each lane's own. */
#define BIKE(member) MEMBER_OF(Bike, riders->bikes, riders->slot, member)
#define BIKE_INT(member) INT_MEMBER_OF(Bike, riders->bikes, riders->slot, member)
#define STANCE(member) MEMBER_OF(ProbeQuery, riders->queries, riders->index, member)
#define EFFORT(member) MEMBER_OF(Effort, riders->efforts, riders->index, member)

typedef struct Velocity {
    Lanes x, y, z;
} Velocity;

typedef struct Spin {
    Lanes angle, rate;
} Spin;

/* All that the forces change. */
typedef struct Outcome {
    Velocity velocity;
    Spin yaw, pitch, roll;
    Lanes slope_forward, slope_starboard;
} Outcome;

LANES_INLINE Mask flagged(const Riders *riders, BikeFlag flag)
{
    return MASK_OF((BIKE_INT(motion.flags) & (int32_t)flag) != 0);
}

LANES_INLINE Lanes drift_side(const Riders *riders)
{
    return lanes_from_ints(BIKE_INT(motion.drift_side));
}

LANES_INLINE Lanes ease(Lanes value, Lanes target, Lanes kept)
{
    return lanes_snap_to_zero(target + (value - target) * kept);
}

LANES_INLINE Velocity either_velocity(Mask mask, Velocity yes, Velocity no)
{
    return (Velocity){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.y, no.y),
                      lanes_select(mask, yes.z, no.z)};
}

LANES_INLINE Velocity pushed_forward(const Riders *riders, Velocity v, Lanes change)
{
    return (Velocity){v.x + riders->heading.sin * change, v.y, v.z + riders->heading.cos * change};
}

LANES_INLINE void filter_slopes(const Riders *riders, Outcome *out)
{
    const Lanes time = BIKE(footprint.filter_time);
    const Mask filtered = MASK_OF(BIKE_INT(footprint.mode) == HSIM_FOOTPRINT_FOUR_PROBES);
    const Lanes kept =
        lanes_where(filtered, lanes_decay(riders->dt / lanes_at_least(time, NEGLIGIBLE)));
    out->slope_forward = ease(BIKE(motion.slope_forward), BIKE(reading.slope_forward), kept);
    out->slope_starboard = ease(BIKE(motion.slope_starboard), BIKE(reading.slope_starboard), kept);
}

/* One tick of a critically damped spring, solved exactly. */
LANES_INLINE Spin spring_toward(const Riders *riders, Spin spin, Lanes target)
{
    const Lanes frequency =
        lanes_either(riders->grounded, GROUNDED_TILT_RAD_S, AIRBORNE_TILT_RAD_S);
    const Lanes decay = lanes_decay(frequency * riders->dt);
    const Lanes offset = spin.angle - target;
    const Lanes travel = (spin.rate + frequency * offset) * riders->dt;
    return (Spin){lanes_snap_to_zero(lanes_wrap_angle(target + (offset + travel) * decay)),
                  lanes_snap_to_zero((spin.rate - frequency * travel) * decay)};
}

/* Pitch and roll are kinematic: the spring's output is the pose, and no force reaches them. The
 * bike follows the surface most when it is closest, which is what reads as hovering. Returns the
 * pitch that the surface alone asks for. */
LANES_INLINE Lanes tilt(const Riders *riders, Outcome *out)
{
    const Lanes follow =
        BIKE(stats.surface_follow) * lanes_clamp(1.0f - EFFORT(altitude), 0.0f, 1.0f);
    const Lanes surface_pitch = -follow * lanes_atan(out->slope_forward);
    const Lanes surface_roll = follow * lanes_atan(out->slope_starboard);
    out->pitch = spring_toward(riders, (Spin){BIKE(pose.pitch), BIKE(motion.pitch_rate)},
                               surface_pitch - EFFORT(intent.pitch) * FULL_PITCH_RAD);
    out->roll =
        spring_toward(riders, (Spin){BIKE(pose.roll), BIKE(motion.roll_rate)},
                      surface_roll + EFFORT(intent.steer) * FULL_LEAN_RAD * riders->speed_scale);
    return surface_pitch;
}

LANES_INLINE Velocity float_up(const Riders *riders, Velocity v)
{
    v.y += lanes_at_most(-BIKE(motion.gap) * BUOYANCY_PER_S2, MAX_BUOYANCY_M_S2) * riders->dt;
    const Lanes distance = lanes_hypot(riders->speed, v.y) * riders->dt;
    const Lanes level_drag = 1.0f + WATER_DRAG_PER_M * distance;
    const Lanes upright_drag =
        1.0f + lanes_either(MASK_OF(v.y > 0.0f), RISING_DRAG_PER_M, WATER_DRAG_PER_M) * distance;
    return (Velocity){v.x / level_drag, v.y / upright_drag, v.z / level_drag};
}

/* Only motion away from the surface is damped, so a fall carries through into the water. */
LANES_INLINE Velocity hover(const Riders *riders, Velocity v, Lanes slope)
{
    const Lanes pitch = EFFORT(intent.pitch);
    const Lanes height =
        BIKE(stats.hover_height) * (1.0f + RAISE_SHARE * lanes_at_least(pitch, 0.0f) +
                                    DIVE_SHARE * lanes_at_most(pitch, 0.0f));
    const Lanes climb = v.y + BIKE(stats.hover_spring) * (height - BIKE(motion.gap)) * riders->dt;
    const Lanes surface_climb = BIKE(reading.rate) + EFFORT(forward_speed) * slope;
    const Lanes damping = 1.0f - lanes_decay(BIKE(stats.hover_damper) * riders->dt);
    v.y = climb - lanes_at_least(climb - surface_climb, 0.0f) * damping;
    return v;
}

/* Boost raises both the push and the speed at which it runs out. */
LANES_INLINE Lanes thrust(const Riders *riders, Lanes speed)
{
    const Lanes throttle = EFFORT(intent.throttle);
    return (lanes_at_least(throttle, 0.0f) + REVERSE_SHARE * lanes_at_most(throttle, 0.0f)) *
           BIKE(stats.acceleration) *
           lanes_either(riders->grounded & ~riders->wet, 1.0f, THRUST_SHARE_OFF_GROUND) *
           lanes_at_least(EFFORT(boost) - speed / BIKE(stats.top_speed), 0.0f);
}

/* From the surface's pitch and not the bike's, so that tipping the nose earns no speed. */
LANES_INLINE Lanes slope_push(const Riders *riders, Lanes surface_pitch)
{
    const Mask climbing = MASK_OF(surface_pitch * EFFORT(forward_speed) < 0.0f);
    const Lanes gain =
        1.0f - lanes_where(climbing, CLIMB_RELIEF_SHARE * lanes_abs(EFFORT(intent.throttle)));
    return GRAVITY_M_S2 * lanes_sin_cos(surface_pitch).sin * gain * riders->speed_scale;
}

LANES_INLINE Velocity brake(const Riders *riders, Velocity v)
{
    const Lanes loss = EFFORT(intent.brake) * BRAKING_M_S2 * riders->dt;
    if (!mask_bits(MASK_OF(loss > 0.0f)))
        return v; /* All would be multiplied by 1. */
    const Lanes speed = lanes_at_least(lanes_hypot(v.x, v.z), NEGLIGIBLE);
    const Lanes kept = lanes_at_least(1.0f - loss / speed, 0.0f);
    return (Velocity){v.x * kept, v.y, v.z * kept};
}

LANES_INLINE Velocity grip(const Riders *riders, Velocity v)
{
    const LanesSinCos heading = riders->heading;
    const Lanes drag = BIKE(stats.lateral_drag) * BIKE(reading.grip) *
                       lanes_either(MASK_OF(drift_side(riders) != 0.0f), DRIFT_GRIP_SHARE, 1.0f);
    const Lanes slide = v.x * heading.cos - v.z * heading.sin;
    const Lanes loss = slide * (1.0f - lanes_decay(drag * riders->dt));
    return (Velocity){v.x - heading.cos * loss, v.y, v.z + heading.sin * loss};
}

/* Buoyancy and the hover each carry the bike's weight, so there is no gravity here. */
LANES_INLINE Velocity ride_surface(const Riders *riders, Velocity before, Lanes slope,
                                   Lanes surface_pitch)
{
    const Mask submerged = riders->wet & MASK_OF(BIKE(motion.gap) < 0.0f);
    Velocity v = hover(riders, before, slope);
    if (mask_bits(submerged))
        v = either_velocity(submerged, float_up(riders, before), v);
    const Lanes push = thrust(riders, riders->speed) + slope_push(riders, surface_pitch);
    return grip(riders, brake(riders, pushed_forward(riders, v, push * riders->dt)));
}

/* Only in flight does thrust follow the nose. */
LANES_INLINE Velocity fly(const Riders *riders, Velocity v, Lanes pitch)
{
    v.y -= GRAVITY_M_S2 * (1.0f - AIR_LIFT_SHARE) * riders->dt;
    const Lanes push = thrust(riders, lanes_hypot(riders->speed, v.y)) * riders->dt;
    const LanesSinCos nose = lanes_sin_cos(pitch);
    v.y -= push * nose.sin;
    return pushed_forward(riders, v, push * nose.cos);
}

/* The new yaw rate, which is about world Y at any attitude. */
LANES_INLINE Lanes turn(const Riders *riders)
{
    const Lanes stick = EFFORT(intent.steer);
    const Lanes side = drift_side(riders);
    const Lanes steer = lanes_select(
        riders->grounded & MASK_OF(side != 0.0f),
        DRIFT_OWN_STEER * side * riders->speed_scale + DRIFT_STICK_SHARE * stick, stick);
    const Lanes share =
        lanes_select(riders->grounded, lanes_either(riders->wet, TURN_SHARE_ON_WATER, 1.0f),
                     lanes_of(TURN_SHARE_IN_AIR));
    const Lanes damping = YAW_DAMPING_PER_S + YAW_DAMPING_PER_M * riders->speed;
    const Lanes steady_rate = -steer * BIKE(stats.turn_torque) * share / (YAW_INERTIA_M2 * damping);
    return ease(BIKE(motion.yaw_rate), steady_rate, lanes_decay(damping * riders->dt));
}

LANES_INLINE Outcome ride(const Riders *riders)
{
    Outcome out;
    filter_slopes(riders, &out);
    const Lanes surface_pitch = tilt(riders, &out);
    const Velocity before = {BIKE(motion.velocity.x), BIKE(motion.velocity.y),
                             BIKE(motion.velocity.z)};
    Velocity v = ride_surface(riders, before, out.slope_forward, surface_pitch);
    if (mask_bits(~riders->grounded))
        v = either_velocity(riders->grounded, v, fly(riders, before, out.pitch.angle));

    const Mask free = ~flagged(riders, BIKE_HELD);
    const float kept = decay_f(COASTING_DRAG_PER_S * riders->dt);
    out.velocity = (Velocity){lanes_where(free, lanes_snap_to_zero(v.x * kept)),
                              lanes_snap_to_zero(v.y * kept),
                              lanes_where(free, lanes_snap_to_zero(v.z * kept))};
    out.yaw.rate = lanes_where(free, turn(riders));
    out.yaw.angle = lanes_wrap_angle(BIKE(pose.yaw) + out.yaw.rate * riders->dt);
    return out;
}

LANES_INLINE void keep(Bike *bike, const Outcome *out, uint32_t lane)
{
    Motion *motion = &bike->motion;
    bike->pose.yaw = in_lane(&out->yaw.angle, lane);
    bike->pose.pitch = in_lane(&out->pitch.angle, lane);
    bike->pose.roll = in_lane(&out->roll.angle, lane);
    motion->velocity.x = in_lane(&out->velocity.x, lane);
    motion->velocity.y = in_lane(&out->velocity.y, lane);
    motion->velocity.z = in_lane(&out->velocity.z, lane);
    motion->yaw_rate = in_lane(&out->yaw.rate, lane);
    motion->pitch_rate = in_lane(&out->pitch.rate, lane);
    motion->roll_rate = in_lane(&out->roll.rate, lane);
    motion->slope_forward = in_lane(&out->slope_forward, lane);
    motion->slope_starboard = in_lane(&out->slope_starboard, lane);
}

static void apply(const BikePool *pool, uint32_t first, uint32_t count, const ProbeQuery *queries,
                  const Effort *efforts)
{
    for (uint32_t at = 0; at < count; at += LANE_COUNT) {
        int32_t indices[LANE_COUNT], slots[LANE_COUNT];
        UNROLLED
        for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
            indices[lane] = (int32_t)min_size(at + lane, count - 1);
            slots[lane] = pool->live.slots[first + (uint32_t)indices[lane]];
        }
        Riders vector = {.slot = ints_load(slots),
                         .index = ints_load(indices),
                         .bikes = pool->bikes,
                         .queries = queries,
                         .efforts = efforts,
                         .dt = pool->dt};
        Riders *riders = &vector;
        riders->grounded = flagged(riders, BIKE_GROUNDED);
        riders->wet = flagged(riders, BIKE_WET);
        riders->heading = (LanesSinCos){STANCE(heading.sin), STANCE(heading.cos)};
        riders->speed = STANCE(speed);
        riders->speed_scale = lanes_at_most(riders->speed * (1.0f / FULL_SPEED_M_S), 1.0f);

        const Outcome out = ride(riders);
        for (uint32_t lane = 0; lane < LANE_COUNT && at + lane < count; lane++)
            keep(&pool->bikes[slots[lane]], &out, lane);
    }
}

const DynamicsKernels KERNEL_NAME(hsim_dynamics_kernels) = {apply};
