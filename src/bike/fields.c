#include "base/error.h"
#include "bike/handling.h"
#include "bike/ride.h"

/* Above anything that the attitude spring can bring about. */
#define MAX_TILT_RATE_RAD_S 1e5f

static const Field POSE[] = {
    FIELD_NESTED(HsimPose, position, hsim_position_fields),
    FIELD(HsimPose, yaw, -MAX_ANGLE_RAD, MAX_ANGLE_RAD),
    FIELD(HsimPose, pitch, -MAX_ANGLE_RAD, MAX_ANGLE_RAD),
    FIELD(HsimPose, roll, -MAX_ANGLE_RAD, MAX_ANGLE_RAD),
};
const FieldTable hsim_pose_fields = FIELD_TABLE(HsimPose, POSE);

/* The defaults are the racer's. Each other class overrides some of them. The keys are a bike
 * file's. */
static const Field STATS[] = {
    FIELD(HsimBikeStats, mass, 1, 100000, .initial = 150, .key = "physics.massKg"),
    FIELD(HsimBikeStats, hover_height, 0.1, 3.5, .initial = 1.2, .key = "physics.hoverHeight"),
    FIELD(HsimBikeStats, hover_spring, 0, 400, .initial = 34, .key = "stats.hoverSpring"),
    FIELD(HsimBikeStats, hover_damper, 0, 100, .initial = 8.5, .key = "stats.hoverDamper"),
    FIELD(HsimBikeStats, acceleration, 0, 200, .initial = 19, .key = "stats.acceleration"),
    FIELD(HsimBikeStats, top_speed, 1, 200, .initial = 28, .key = "physics.topSpeedMps"),
    FIELD(HsimBikeStats, turn_torque, 0, 50, .initial = 4, .key = "stats.turnTorque"),
    FIELD(HsimBikeStats, lateral_drag, 0, 100, .initial = 8, .key = "stats.lateralDrag"),
    FIELD(HsimBikeStats, surface_follow, 0, 2, .initial = 0.85, .key = "stats.surfaceFollow"),
    FIELD(HsimBikeStats, boost, 1, HSIM_MAX_BOOST, .initial = 1.6, .key = "stats.boost"),
    FIELD(HsimBikeStats, extra_restitution, -BASE_RESTITUTION, 0.95, .since = 2,
          .key = "stats.extraRestitution"),
    FIELD(HsimBikeStats, extra_contact_turn, -1, 3, .since = 2, .key = "stats.extraContactTurn"),
};
const FieldTable hsim_bike_stats_fields = DEF_TABLE(HsimBikeStats, STATS, "hsim_bike_def().stats");

#define FILTER_FIELDS(least_category)                                                              \
    FIELD(HsimFilter, category, least_category, UINT32_MAX, .initial = HSIM_DEFAULT_CATEGORY),     \
        FIELD(HsimFilter, mask, 0, UINT32_MAX, .initial = HSIM_ALL_CATEGORIES)

static const Field FILTER[] = {FILTER_FIELDS(1)};
const FieldTable hsim_filter_fields = FIELD_TABLE(HsimFilter, FILTER);

static const char *check_category(const void *object, HsimError *error)
{
    const HsimFilter *filter = object;
    if (filter->category != 0 || filter->mask == 0)
        return NULL;
    hsim_error_set(error, HSIM_ERROR_BAD_ARGUMENT, "wanted at least one bit, found 0");
    return "category";
}

/* A def that was filled member by member for 1.0.0 has a filter of all zeros. */
static const Field DEF_FILTER[] = {FILTER_FIELDS(0), FIELD_RULE(check_category)};
static const FieldTable DEF_FILTER_FIELDS = FIELD_TABLE(HsimFilter, DEF_FILTER);

static const Field HIT[] = {
    FIELD_NESTED(HsimHit, push, hsim_velocity_fields),
    FIELD(HsimHit, spin, -MAX_YAW_RATE_RAD_S, MAX_YAW_RATE_RAD_S),
    FIELD(HsimHit, cancel, 0, HSIM_CANCEL_ALL),
    FIELD_RESERVED(HsimHit),
};
const FieldTable hsim_hit_fields = FIELD_TABLE(HsimHit, HIT);

static const Field DEF[] = {
    FIELD_NESTED(HsimBikeDef, stats, hsim_bike_stats_fields),
    FIELD_NESTED(HsimBikeDef, footprint, hsim_footprint_fields),
    FIELD_NESTED(HsimBikeDef, pose, hsim_pose_fields),
    FIELD_NESTED(HsimBikeDef, velocity, hsim_velocity_fields),
    FIELD(HsimBikeDef, tags, 0, BIKE_TAGS, .initial = HSIM_TAG_RACING),
    FIELD(HsimBikeDef, ai_level, 0, HSIM_AI_LEVEL_COUNT - 1, .initial = HSIM_AI_STANDARD),
    FIELD(HsimBikeDef, moves, 0, HSIM_ALL_MOVES, .since = 2),
    FIELD_NESTED(HsimBikeDef, filter, DEF_FILTER_FIELDS, .since = 2),
    FIELD_RESERVED(HsimBikeDef),
};
const FieldTable hsim_bike_def_fields = DEF_TABLE(HsimBikeDef, DEF, "hsim_bike_def()");

static const Field INTENT[] = {
    FIELD(Intent, throttle, -1, 1),       FIELD(Intent, steer, -1, 1),
    FIELD(Intent, pitch, -1, 1),          FIELD(Intent, brake, 0, 1),
    FIELD(Intent, buttons, 0, UINT8_MAX),
};
static const FieldTable INTENT_FIELDS = FIELD_TABLE(Intent, INTENT);

static const Field BURST[] = {
    FIELD(Burst, multiplier, 0, HSIM_MAX_BOOST),
    FIELD(Burst, time, 0, MAX_BURST_TIME_S),
};
static const FieldTable BURST_FIELDS = FIELD_TABLE(Burst, BURST);

static const Field TRICKS[] = {
    FIELD(Tricks, window, 0, TRICK_WINDOW_SPENT),
    FIELD(Tricks, launch_climb, 0, HSIM_MAX_SPEED_M_S),
    FIELD(Tricks, peak_climb, 0, HSIM_MAX_SPEED_M_S),
    FIELD(Tricks, peak_age, 0, MAX_TIMER_S),
    FIELD(Tricks, buffer_time, 0, MAX_TIMER_S),
    FIELD(Tricks, lock_time, 0, MAX_TIMER_S),
};
static const FieldTable TRICKS_FIELDS = FIELD_TABLE(Tricks, TRICKS);

static const Field MOTION[] = {
    FIELD_NESTED(Motion, velocity, hsim_velocity_fields),
    FIELD(Motion, yaw_rate, -MAX_YAW_RATE_RAD_S, MAX_YAW_RATE_RAD_S),
    FIELD(Motion, pitch_rate, -MAX_TILT_RATE_RAD_S, MAX_TILT_RATE_RAD_S),
    FIELD(Motion, roll_rate, -MAX_TILT_RATE_RAD_S, MAX_TILT_RATE_RAD_S),
    FIELD(Motion, slope_forward, -MAX_SLOPE, MAX_SLOPE),
    FIELD(Motion, slope_starboard, -MAX_SLOPE, MAX_SLOPE),
    FIELD(Motion, gap, -FLT_MAX, FLT_MAX),
    FIELD(Motion, flags, 0, BIKE_FLAGS),
    FIELD(Motion, air_time, 0, MAX_TIMER_S),
    FIELD(Motion, take_off_grade, 0, 1),
    FIELD(Motion, drift_side, -1, 1),
    FIELD(Motion, drift_charge, 0, MAX_DRIFT_CHARGE_RAD),
    FIELD(Motion, drift_cooldown, 0, MAX_TIMER_S),
    FIELD(Motion, mini_turbo_time, 0, MAX_BURST_TIME_S),
    FIELD_NESTED_ARRAY(Motion, bursts, BURST_FIELDS),
    FIELD(Motion, remainder_x, -ROUNDING_M, ROUNDING_M),
    FIELD(Motion, remainder_z, -ROUNDING_M, ROUNDING_M),
    FIELD(Motion, drift_time, 0, MAX_TIMER_S),
    FIELD_NESTED(Motion, tricks, TRICKS_FIELDS),
};
static const FieldTable MOTION_FIELDS = FIELD_TABLE(Motion, MOTION);

static const Field BIKE[] = {
    FIELD(Bike, id, 1u << SLOT_BITS, UINT32_MAX),
    FIELD(Bike, tags, 0, BIKE_TAGS),
    FIELD(Bike, ai_level, 0, HSIM_AI_LEVEL_COUNT - 1),
    FIELD_NESTED(Bike, intent, INTENT_FIELDS),
    FIELD_NESTED(Bike, pose, hsim_pose_fields),
    FIELD_NESTED(Bike, last_pose, hsim_pose_fields),
    FIELD_NESTED(Bike, motion, MOTION_FIELDS),
    FIELD(Bike, meter, 0, 1),
    FIELD_NESTED(Bike, stats, hsim_bike_stats_fields),
    FIELD_NESTED(Bike, footprint, hsim_footprint_fields),
    FIELD_NESTED(Bike, reading, hsim_footprint_sample_fields),
    FIELD(Bike, moves, 0, HSIM_ALL_MOVES),
    FIELD(Bike, kick_spent, 0, 1),
    FIELD_NESTED(Bike, filter, hsim_filter_fields),
    FIELD(Bike, was_submerged, 0, 1),
};
const FieldTable hsim_bike_fields = FIELD_TABLE(Bike, BIKE);
