#include "snapshot/layout1/layout.h"

typedef struct Layout1Position {
    float x;
    float y;
    float z;
} Layout1Position;

static const Field POSITION_FIELDS[] = {
    FIELD(Layout1Position, x, -10000, 10000),
    FIELD(Layout1Position, y, -10000, 10000),
    FIELD(Layout1Position, z, -10000, 10000),
};
static const FieldTable POSITION = FIELD_TABLE(Layout1Position, POSITION_FIELDS);

typedef struct Layout1Velocity {
    float x;
    float y;
    float z;
} Layout1Velocity;

static const Field VELOCITY_FIELDS[] = {
    FIELD(Layout1Velocity, x, -500, 500),
    FIELD(Layout1Velocity, y, -500, 500),
    FIELD(Layout1Velocity, z, -500, 500),
};
static const FieldTable VELOCITY = FIELD_TABLE(Layout1Velocity, VELOCITY_FIELDS);

typedef struct Layout1Pose {
    Layout1Position position;
    float yaw;
    float pitch;
    float roll;
} Layout1Pose;

static const Field POSE_FIELDS[] = {
    FIELD_NESTED(Layout1Pose, position, POSITION),
    FIELD(Layout1Pose, yaw, -1000, 1000),
    FIELD(Layout1Pose, pitch, -1000, 1000),
    FIELD(Layout1Pose, roll, -1000, 1000),
};
static const FieldTable POSE = FIELD_TABLE(Layout1Pose, POSE_FIELDS);

typedef struct Layout1Intent {
    float throttle;
    float steer;
    float pitch;
    float brake;
    uint32_t buttons;
} Layout1Intent;

static const Field INTENT_FIELDS[] = {
    FIELD(Layout1Intent, throttle, -1, 1), FIELD(Layout1Intent, steer, -1, 1),
    FIELD(Layout1Intent, pitch, -1, 1),    FIELD(Layout1Intent, brake, 0, 1),
    FIELD(Layout1Intent, buttons, 0, 255),
};
static const FieldTable INTENT = FIELD_TABLE(Layout1Intent, INTENT_FIELDS);

typedef struct Layout1Motion {
    Layout1Velocity velocity;
    float yaw_rate;
    float pitch_rate;
    float roll_rate;
    float slope_forward;
    float slope_starboard;
    float gap;
    uint32_t flags;
    float air_time;
    float take_off_grade;
    int32_t drift_side;
    float drift_charge;
    float drift_cooldown;
    float burst_multiplier;
    float burst_time;
} Layout1Motion;

static const Field MOTION_FIELDS[] = {
    FIELD_NESTED(Layout1Motion, velocity, VELOCITY),
    FIELD(Layout1Motion, yaw_rate, -100, 100),
    FIELD(Layout1Motion, pitch_rate, -1e5, 1e5),
    FIELD(Layout1Motion, roll_rate, -1e5, 1e5),
    FIELD(Layout1Motion, slope_forward, -100, 100),
    FIELD(Layout1Motion, slope_starboard, -100, 100),
    FIELD(Layout1Motion, gap, -FLT_MAX, FLT_MAX),
    FIELD(Layout1Motion, flags, 0, 255),
    FIELD(Layout1Motion, air_time, 0, 3600),
    FIELD(Layout1Motion, take_off_grade, 0, 1),
    FIELD(Layout1Motion, drift_side, -1, 1),
    FIELD(Layout1Motion, drift_charge, 0, 3600),
    FIELD(Layout1Motion, drift_cooldown, 0, 3600),
    FIELD(Layout1Motion, burst_multiplier, 0, 10),
    FIELD(Layout1Motion, burst_time, 0, 60),
};
static const FieldTable MOTION = FIELD_TABLE(Layout1Motion, MOTION_FIELDS);

typedef struct Layout1Stats {
    float mass;
    float hover_height;
    float hover_spring;
    float hover_damper;
    float acceleration;
    float top_speed;
    float turn_torque;
    float lateral_drag;
    float surface_follow;
    float boost;
} Layout1Stats;

static const Field STATS_FIELDS[] = {
    FIELD(Layout1Stats, mass, 1, 100000),      FIELD(Layout1Stats, hover_height, 0.1f, 3.5),
    FIELD(Layout1Stats, hover_spring, 0, 400), FIELD(Layout1Stats, hover_damper, 0, 100),
    FIELD(Layout1Stats, acceleration, 0, 200), FIELD(Layout1Stats, top_speed, 1, 200),
    FIELD(Layout1Stats, turn_torque, 0, 50),   FIELD(Layout1Stats, lateral_drag, 0, 100),
    FIELD(Layout1Stats, surface_follow, 0, 2), FIELD(Layout1Stats, boost, 1, 10),
};
static const FieldTable STATS = FIELD_TABLE(Layout1Stats, STATS_FIELDS);

typedef struct Layout1Footprint {
    float half_length;
    float half_width;
    float reach_time;
    float reach_max;
    float filter_time;
    uint32_t mode;
} Layout1Footprint;

static const Field FOOTPRINT_FIELDS[] = {
    FIELD(Layout1Footprint, half_length, 0.05f, 10), FIELD(Layout1Footprint, half_width, 0.05f, 10),
    FIELD(Layout1Footprint, reach_time, 0, 1),       FIELD(Layout1Footprint, reach_max, 0, 10),
    FIELD(Layout1Footprint, filter_time, 0, 10),     FIELD(Layout1Footprint, mode, 0, 1),
};
static const FieldTable FOOTPRINT = FIELD_TABLE(Layout1Footprint, FOOTPRINT_FIELDS);

typedef struct Layout1Probe {
    float x;
    float z;
    float height;
    float rate;
    uint32_t source;
} Layout1Probe;

static const Field PROBE_FIELDS[] = {
    FIELD(Layout1Probe, x, -10040, 10040),
    FIELD(Layout1Probe, z, -10040, 10040),
    FIELD(Layout1Probe, height, -FLT_MAX, FLT_MAX),
    FIELD(Layout1Probe, rate, -FLT_MAX, FLT_MAX),
    FIELD(Layout1Probe, source, 0, 3),
};
static const FieldTable PROBE = FIELD_TABLE(Layout1Probe, PROBE_FIELDS);

typedef struct Layout1Reading {
    Layout1Probe probes[5];
    float reach;
    float height;
    float rate;
    float slope_forward;
    float slope_starboard;
    float grip;
} Layout1Reading;

static const Field READING_FIELDS[] = {
    FIELD_NESTED_ARRAY(Layout1Reading, probes, PROBE),
    FIELD(Layout1Reading, reach, 0, 20),
    FIELD(Layout1Reading, height, -FLT_MAX, FLT_MAX),
    FIELD(Layout1Reading, rate, -FLT_MAX, FLT_MAX),
    FIELD(Layout1Reading, slope_forward, -100, 100),
    FIELD(Layout1Reading, slope_starboard, -100, 100),
    FIELD(Layout1Reading, grip, 0, 1.4f),
};
static const FieldTable READING = FIELD_TABLE(Layout1Reading, READING_FIELDS);

typedef struct Layout1Bike {
    uint32_t id;
    uint32_t tags;
    uint32_t ai_level;
    Layout1Intent intent;
    Layout1Pose pose;
    Layout1Pose last_pose;
    Layout1Motion motion;
    float meter;
    Layout1Stats stats;
    Layout1Footprint footprint;
    Layout1Reading reading;
} Layout1Bike;

static const Field BIKE_FIELDS[] = {
    FIELD(Layout1Bike, id, 256, UINT32_MAX),     FIELD(Layout1Bike, tags, 0, 3),
    FIELD(Layout1Bike, ai_level, 0, 2),          FIELD_NESTED(Layout1Bike, intent, INTENT),
    FIELD_NESTED(Layout1Bike, pose, POSE),       FIELD_NESTED(Layout1Bike, last_pose, POSE),
    FIELD_NESTED(Layout1Bike, motion, MOTION),   FIELD(Layout1Bike, meter, 0, 1),
    FIELD_NESTED(Layout1Bike, stats, STATS),     FIELD_NESTED(Layout1Bike, footprint, FOOTPRINT),
    FIELD_NESTED(Layout1Bike, reading, READING),
};
static const FieldTable BIKE = FIELD_TABLE(Layout1Bike, BIKE_FIELDS);

/* Layout 1 counted a drift's charge in seconds, and reached each tier half a tick early. The new
 * charge has the same tier, and is the same share of the way to the next. */
static float convert_charge(float charge_s, uint32_t tick_rate)
{
    static const float TIERS_S[] = {0.6f, 1.4f, 2.4f};
    float from_s = 0.0f;
    for (uint32_t tier = 0; tier < COUNT_OF(TIERS_S); tier++) {
        const float to_s = TIERS_S[tier] - 0.5f / (float)tick_rate;
        if (charge_s < to_s)
            return lerp_f(hsim_drift_tier_charge(tier), hsim_drift_tier_charge(tier + 1),
                          (charge_s - from_s) / (to_s - from_s));
        from_s = to_s;
    }
    return hsim_drift_tier_charge(COUNT_OF(TIERS_S));
}

static void convert_bike(const Migration *migration, const void *old_row, uint32_t row)
{
    Layout1Bike old;
    memcpy(&old, old_row, sizeof old);
    Bike *bike = &migration->state.bikes[row];
    Motion *motion = &bike->motion;
    bike->was_submerged = bike_is_submerged(bike);
    motion->drift_charge = convert_charge(old.motion.drift_charge, migration->def->tick_rate);
    hsim_bursts_add(motion->bursts, (Burst){old.motion.burst_multiplier, old.motion.burst_time});
}

const Table hsim_layout1_bikes = {"bikes", &BIKE, TABLE_PER_BIKE, HSIM_PART_BIKES, convert_bike};
