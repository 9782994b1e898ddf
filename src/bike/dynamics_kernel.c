/* Attitude, hover, drive and yaw, with one bike in each lane. */
#include "math/keep_order.h"

#include "bike/dynamics.h"
#include "bike/handling.h"
#include "math/lanes_math.h"
#include "math/lanes_rows.h"

/* Lean and the push of a slope fade out below this speed. */
#define FULL_SPEED_M_S 6.0f

/* The attitude responds quickly on the surface, and slowly in flight. */
#define GROUNDED_TILT_RAD_S 20.0f
#define AIRBORNE_TILT_RAD_S 8.0f
#define FULL_LEAN_RAD ((float)(40.0 * RADIANS_PER_DEGREE))

/* Gravity acts in full on a slope. In flight the hover still carries most of the weight. */
#define GRAVITY_M_S2 25.0f
#define AIR_LIFT_SHARE 0.6f
/* The share of the hover height that full pitch adds or removes. */
#define RAISE_SHARE 0.4f
#define DIVE_SHARE 0.5f
/* The cushion slows a fall that is faster than this toward the surface. */
#define CUSHIONED_FALL_M_S 2.0f
#define CUSHION_M_S2 40.0f
/* The water takes over from the hover gradually, down to this depth. */
#define FULL_SUBMERSION_M 2.0f
/* Far softer than the hover spring, so that a plunge lasts. */
#define BUOYANCY_PER_S2 14.0f
#define MAX_BUOYANCY_M_S2 20.0f
/* Holds a submerged bike to about 10 m/s, yet lets it pop out. */
#define WATER_DRAG_PER_M 0.1f
#define RISING_DRAG_PER_M 0.03f

/* Less thrust off the ground makes a route over land the faster one. */
#define THRUST_SHARE_OFF_GROUND 0.85f
#define REVERSE_SHARE 0.4f
#define BRAKING_M_S2 18.0f
/* Under power, a climb costs half of what a descent pays. */
#define CLIMB_RELIEF_SHARE 0.5f
#define COASTING_DRAG_PER_S 0.05f

/* The things that decay exponentially. */
typedef enum RideDecay {
    DECAY_SLOPE,
    DECAY_TILT,
    DECAY_CLIMB,
    DECAY_SLIDE,
    DECAY_YAW,
    DECAY_COUNT
} RideDecay;

/* A vector of bikes in the middle of a tick. Spare lanes repeat the last bike. */
typedef struct RideBatch {
    IntLanes slot, index;
    Mask grounded, wet;
    LanesSinCos heading;
    Lanes speed, speed_scale;
    Lanes dive; /* How far the stick holds the nose down over water, 0 to 1. */
    Lanes tilt_frequency, yaw_damping; /* 1/s */
    Lanes kept[DECAY_COUNT];           /* The share of each that the tick leaves. */
    const Bike *bikes;
    const ProbeQuery *queries;
    const RideInput *inputs;
    float dt;
} RideBatch;

/* These gather one member for each lane. */
#define BIKE(member) MEMBER_OF(Bike, batch->bikes, batch->slot, member)
#define BIKE_INT(member) INT_MEMBER_OF(Bike, batch->bikes, batch->slot, member)
#define QUERY(member) MEMBER_OF(ProbeQuery, batch->queries, batch->index, member)
#define INPUT(member) MEMBER_OF(RideInput, batch->inputs, batch->index, member)

typedef struct VelocityLanes {
    Lanes x, y, z;
} VelocityLanes;

typedef struct AngleLanes {
    Lanes angle, rate;
} AngleLanes;

/* All that the forces change. */
typedef struct RideOutput {
    VelocityLanes velocity;
    AngleLanes yaw, pitch, roll;
    Lanes slope_forward, slope_starboard;
} RideOutput;

LANES_INLINE Mask flagged(const RideBatch *batch, BikeFlag flag)
{
    return MASK_OF((BIKE_INT(motion.flags) & (int32_t)flag) != 0);
}

LANES_INLINE Mask drifting(const RideBatch *batch)
{
    return MASK_OF(INPUT(drift_steer) != 0.0f);
}

LANES_INLINE Lanes ease(Lanes value, Lanes target, Lanes kept)
{
    return lanes_snap_to_zero(target + (value - target) * kept);
}

LANES_INLINE VelocityLanes either_velocity(Mask mask, VelocityLanes yes, VelocityLanes no)
{
    return (VelocityLanes){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.y, no.y),
                           lanes_select(mask, yes.z, no.z)};
}

LANES_INLINE VelocityLanes pushed_forward(const RideBatch *batch, VelocityLanes v, Lanes change)
{
    return (VelocityLanes){v.x + batch->heading.sin * change, v.y,
                           v.z + batch->heading.cos * change};
}

/* These depend on none of the tick's results. Found side by side, they hold none of those up. */
LANES_INLINE void find_decays(RideBatch *batch)
{
    batch->tilt_frequency = lanes_either(batch->grounded, GROUNDED_TILT_RAD_S, AIRBORNE_TILT_RAD_S);
    batch->yaw_damping = YAW_DAMPING_PER_S + YAW_DAMPING_PER_M * batch->speed;
    const Lanes drag = INPUT(lateral_drag) * BIKE(reading.grip) *
                       lanes_either(drifting(batch), DRIFT_GRIP_SHARE, 1.0f);
    const Lanes exponents[DECAY_COUNT] = {
        [DECAY_SLOPE] = batch->dt / lanes_at_least(BIKE(footprint.filter_time), NEGLIGIBLE),
        [DECAY_TILT] = batch->tilt_frequency * batch->dt,
        [DECAY_CLIMB] = BIKE(stats.hover_damper) * batch->dt,
        [DECAY_SLIDE] = drag * batch->dt,
        [DECAY_YAW] = batch->yaw_damping * batch->dt,
    };
    UNROLLED
    for (uint32_t i = 0; i < DECAY_COUNT; i++)
        batch->kept[i] = lanes_decay(exponents[i]);
}

LANES_INLINE void filter_slopes(const RideBatch *batch, RideOutput *out)
{
    const Mask filtered = MASK_OF(BIKE_INT(footprint.mode) == HSIM_FOOTPRINT_FOUR_PROBES);
    const Lanes kept = lanes_where(filtered, batch->kept[DECAY_SLOPE]);
    out->slope_forward = ease(BIKE(motion.slope_forward), BIKE(reading.slope_forward), kept);
    out->slope_starboard = ease(BIKE(motion.slope_starboard), BIKE(reading.slope_starboard), kept);
}

/* One tick of a critically damped spring, solved exactly. */
LANES_INLINE AngleLanes spring_toward(const RideBatch *batch, AngleLanes state, Lanes target)
{
    const Lanes frequency = batch->tilt_frequency, decay = batch->kept[DECAY_TILT];
    const Lanes offset = state.angle - target;
    const Lanes travel = (state.rate + frequency * offset) * batch->dt;
    return (AngleLanes){lanes_snap_to_zero(lanes_wrap_angle(target + (offset + travel) * decay)),
                        lanes_snap_to_zero((state.rate - frequency * travel) * decay)};
}

/* Pitch and roll are kinematic: the spring's output is the pose, and no force reaches them. The
 * bike follows the surface most when it is closest, which is what reads as hovering. */
LANES_INLINE void tilt(const RideBatch *batch, Lanes incline, RideOutput *out)
{
    const Lanes follow =
        BIKE(stats.surface_follow) * lanes_clamp(1.0f - INPUT(altitude), 0.0f, 1.0f);
    const Lanes surface_pitch = -follow * incline;
    const Lanes surface_roll = follow * lanes_atan(out->slope_starboard);
    out->pitch = spring_toward(batch, (AngleLanes){BIKE(pose.pitch), BIKE(motion.pitch_rate)},
                               surface_pitch - INPUT(intent.pitch) * FULL_PITCH_RAD);
    out->roll =
        spring_toward(batch, (AngleLanes){BIKE(pose.roll), BIKE(motion.roll_rate)},
                      surface_roll + INPUT(intent.steer) * FULL_LEAN_RAD * batch->speed_scale);
}

LANES_INLINE VelocityLanes float_up(const RideBatch *batch, VelocityLanes v)
{
    v.y += lanes_at_most(-BIKE(motion.gap) * BUOYANCY_PER_S2, MAX_BUOYANCY_M_S2) * batch->dt;
    const Lanes distance = lanes_hypot(batch->speed, v.y) * batch->dt;
    const Lanes level_drag = 1.0f + WATER_DRAG_PER_M * distance;
    const Lanes upright_drag =
        1.0f + lanes_either(MASK_OF(v.y > 0.0f), RISING_DRAG_PER_M, WATER_DRAG_PER_M) * distance;
    return (VelocityLanes){v.x / level_drag, v.y / upright_drag, v.z / level_drag};
}

/* The damper acts only on motion away from the surface. A fall meets the cushion instead, which a
 * dive turns off, so that the bike carries through into the water. */
LANES_INLINE VelocityLanes hover(const RideBatch *batch, VelocityLanes v, Lanes slope)
{
    const Lanes raise = lanes_at_least(INPUT(intent.pitch), 0.0f);
    const Lanes height =
        BIKE(stats.hover_height) * (1.0f + RAISE_SHARE * raise - DIVE_SHARE * batch->dive);
    const Lanes surface_climb = BIKE(reading.rate) + INPUT(forward_speed) * slope;
    const Lanes damping = 1.0f - batch->kept[DECAY_CLIMB];
    v.y += BIKE(stats.hover_spring) * (height - BIKE(motion.gap)) * batch->dt;
    v.y -= lanes_at_least(v.y - surface_climb, 0.0f) * damping;
    v.y += lanes_between(surface_climb - CUSHIONED_FALL_M_S - v.y, lanes_of(0.0f),
                         CUSHION_M_S2 * batch->dt * (1.0f - batch->dive));
    return v;
}

/* Blends by depth, so that a dip costs little speed. A full dive is all water from the start. */
LANES_INLINE VelocityLanes submerge(const RideBatch *batch, VelocityLanes hovering,
                                    VelocityLanes floating)
{
    const Lanes full_depth = lanes_at_least(FULL_SUBMERSION_M * (1.0f - batch->dive), NEGLIGIBLE);
    const Lanes share = lanes_between(-BIKE(motion.gap), lanes_of(0.0f), full_depth) / full_depth;
    const Lanes rest = 1.0f - share;
    return (VelocityLanes){share * floating.x + rest * hovering.x,
                           share * floating.y + rest * hovering.y,
                           share * floating.z + rest * hovering.z};
}

/* Boost raises both the push and the speed at which it runs out. */
LANES_INLINE Lanes thrust(const RideBatch *batch, Lanes speed)
{
    const Lanes throttle = INPUT(intent.throttle);
    return (lanes_at_least(throttle, 0.0f) + REVERSE_SHARE * lanes_at_most(throttle, 0.0f)) *
           BIKE(stats.acceleration) *
           lanes_either(batch->grounded & ~batch->wet, 1.0f, THRUST_SHARE_OFF_GROUND) *
           lanes_at_least(INPUT(boost) - speed / BIKE(stats.top_speed), 0.0f);
}

/* The push follows the pitch that the surface gives a bike at its hover height. So neither tipping
 * the nose nor riding low earns any speed. */
LANES_INLINE Lanes slope_push(const RideBatch *batch, Lanes incline)
{
    const Lanes surface_pitch =
        -(1.0f - 1.0f / GROUNDED_HOVER_HEIGHTS) * BIKE(stats.surface_follow) * incline;
    const Mask climbing = MASK_OF(surface_pitch * INPUT(forward_speed) < 0.0f);
    const Lanes gain =
        1.0f - lanes_where(climbing, CLIMB_RELIEF_SHARE * lanes_abs(INPUT(intent.throttle)));
    /* With the greatest surface_follow, the pitch is still within a quarter turn. */
    const Lanes squared = surface_pitch * surface_pitch;
    const Lanes sine = SIN_SERIES(surface_pitch, squared);
    return GRAVITY_M_S2 * sine * gain * batch->speed_scale;
}

LANES_INLINE VelocityLanes brake(const RideBatch *batch, VelocityLanes v)
{
    const Lanes loss = INPUT(intent.brake) * BRAKING_M_S2 * batch->dt;
    if (!mask_bits(MASK_OF(loss > 0.0f)))
        return v; /* All would be multiplied by 1. */
    const Lanes speed = lanes_at_least(lanes_hypot(v.x, v.z), NEGLIGIBLE);
    const Lanes kept = lanes_at_least(1.0f - loss / speed, 0.0f);
    return (VelocityLanes){v.x * kept, v.y, v.z * kept};
}

LANES_INLINE VelocityLanes grip(const RideBatch *batch, VelocityLanes v)
{
    const LanesSinCos heading = batch->heading;
    const Lanes slide = v.x * heading.cos - v.z * heading.sin;
    const Lanes loss = slide * (1.0f - batch->kept[DECAY_SLIDE]);
    return (VelocityLanes){v.x - heading.cos * loss, v.y, v.z + heading.sin * loss};
}

/* Buoyancy and the hover each carry the bike's weight, so there is no gravity here. */
LANES_INLINE VelocityLanes ride_surface(const RideBatch *batch, VelocityLanes before, Lanes slope,
                                        Lanes incline)
{
    const Mask submerged = batch->wet & MASK_OF(BIKE(motion.gap) < 0.0f);
    VelocityLanes v = hover(batch, before, slope);
    if (mask_bits(submerged))
        v = either_velocity(submerged, submerge(batch, v, float_up(batch, before)), v);
    const Lanes push = thrust(batch, batch->speed) + slope_push(batch, incline);
    return grip(batch, brake(batch, pushed_forward(batch, v, push * batch->dt)));
}

/* Only in flight does thrust follow the nose. */
LANES_INLINE VelocityLanes fly(const RideBatch *batch, VelocityLanes v, Lanes pitch)
{
    v.y -= GRAVITY_M_S2 * (1.0f - AIR_LIFT_SHARE) * batch->dt;
    const Lanes push = thrust(batch, lanes_hypot(batch->speed, v.y)) * batch->dt;
    const LanesSinCos nose = lanes_sin_cos(pitch);
    v.y -= push * nose.sin;
    return pushed_forward(batch, v, push * nose.cos);
}

/* The new yaw rate, which is about world Y at any attitude. */
LANES_INLINE Lanes turn(const RideBatch *batch)
{
    const Lanes stick = INPUT(intent.steer);
    const Lanes steer =
        lanes_select(batch->grounded & drifting(batch),
                     INPUT(drift_steer) * batch->speed_scale + DRIFT_STICK_SHARE * stick, stick);
    const Lanes share =
        lanes_select(batch->grounded, lanes_either(batch->wet, TURN_SHARE_ON_WATER, 1.0f),
                     lanes_of(TURN_SHARE_IN_AIR));
    const Lanes damping = batch->yaw_damping;
    const Lanes steady_rate = -steer * BIKE(stats.turn_torque) * share / (YAW_INERTIA_M2 * damping);
    return ease(BIKE(motion.yaw_rate), steady_rate, batch->kept[DECAY_YAW]);
}

LANES_INLINE Lanes limit_speed(Lanes speed)
{
    return lanes_clamp(lanes_snap_to_zero(speed), -HSIM_MAX_SPEED_M_S, HSIM_MAX_SPEED_M_S);
}

LANES_INLINE RideOutput ride(const RideBatch *batch)
{
    RideOutput out;
    filter_slopes(batch, &out);
    const Mask free = ~flagged(batch, BIKE_HELD);
    const float kept = decay_f(COASTING_DRAG_PER_S * batch->dt);
    out.yaw.rate = lanes_where(free, turn(batch));
    const Lanes incline = lanes_atan(out.slope_forward);
    out.yaw.angle = lanes_wrap_angle(BIKE(pose.yaw) + out.yaw.rate * batch->dt);
    tilt(batch, incline, &out);
    const VelocityLanes before = {BIKE(motion.velocity.x), BIKE(motion.velocity.y),
                                  BIKE(motion.velocity.z)};
    VelocityLanes v = ride_surface(batch, before, out.slope_forward, incline);
    if (mask_bits(~batch->grounded))
        v = either_velocity(batch->grounded, v, fly(batch, before, out.pitch.angle));
    out.velocity =
        (VelocityLanes){lanes_where(free, limit_speed(v.x * kept)), limit_speed(v.y * kept),
                        lanes_where(free, limit_speed(v.z * kept))};
    return out;
}

LANES_INLINE void store_output(Bike *bikes, IntLanes slots, const RideOutput *out, Lanes z)
{
    _Static_assert(offsetof(HsimPose, roll) - offsetof(HsimPose, position.z) == 3 * sizeof(float) &&
                       offsetof(Motion, slope_starboard) == 7 * sizeof(float),
                   "these members are neighbours");
    STORE_MEMBERS(Bike, bikes, slots, pose.position.z, z, out->yaw.angle, out->pitch.angle,
                  out->roll.angle);
    STORE_MEMBERS(Bike, bikes, slots, motion.velocity, out->velocity.x, out->velocity.y,
                  out->velocity.z, out->yaw.rate);
    STORE_MEMBERS(Bike, bikes, slots, motion.pitch_rate, out->pitch.rate, out->roll.rate,
                  out->slope_forward, out->slope_starboard);
}

static void apply(const BikePool *pool, uint32_t first, uint32_t count, const ProbeQuery *queries,
                  const RideInput *inputs)
{
    for (uint32_t at = 0; at < count; at += LANE_COUNT) {
        const IntLanes index = row_indices(at, count);
        RideBatch lanes = {.slot = ints_gather_bytes(pool->live.slots + first, index),
                           .index = index,
                           .bikes = pool->bikes,
                           .queries = queries,
                           .inputs = inputs,
                           .dt = pool->dt};
        RideBatch *batch = &lanes;
        batch->grounded = flagged(batch, BIKE_GROUNDED);
        batch->wet = flagged(batch, BIKE_WET);
        batch->dive = lanes_where(batch->wet, lanes_at_least(-INPUT(intent.pitch), 0.0f));
        batch->heading = (LanesSinCos){QUERY(heading.sin), QUERY(heading.cos)};
        batch->speed = QUERY(speed);
        batch->speed_scale = lanes_at_most(batch->speed * (1.0f / FULL_SPEED_M_S), 1.0f);
        find_decays(batch);

        const RideOutput out = ride(batch);
        store_output(pool->bikes, batch->slot, &out, BIKE(pose.position.z));
    }
}

static void make_queries(Bike *bikes, const uint8_t *slots, uint32_t count, ProbeQuery *queries)
{
    _Static_assert(offsetof(ProbeQuery, slope_starboard) - offsetof(ProbeQuery, position) ==
                       7 * sizeof(float),
                   "these members are neighbours");
    for (uint32_t at = 0; at < count; at += LANE_COUNT) {
        const IntLanes index = row_indices(at, count);
        const RideBatch *batch =
            &(RideBatch){.slot = ints_gather_bytes(slots, index), .bikes = bikes};
        const LanesSinCos heading = lanes_sin_cos(BIKE(pose.yaw));
        const Lanes speed = lanes_hypot(BIKE(motion.velocity.x), BIKE(motion.velocity.z));
        STORE_MEMBERS(ProbeQuery, queries, index, position, BIKE(pose.position.x),
                      BIKE(pose.position.y), BIKE(pose.position.z), heading.sin);
        STORE_MEMBERS(ProbeQuery, queries, index, heading.cos, heading.cos, speed,
                      BIKE(motion.slope_forward), BIKE(motion.slope_starboard));
    }
    for (uint32_t i = 0; i < count; i++) {
        Bike *bike = &bikes[slots[i]];
        queries[i].footprint = &bike->footprint;
        queries[i].sample = &bike->reading;
        queries[i].owner = (int32_t)slot_of(bike->id);
    }
}

const DynamicsKernels KERNEL_NAME(hsim_dynamics_kernels) = {apply, make_queries};
