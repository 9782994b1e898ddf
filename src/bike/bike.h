/* A bike's part of the state block, and the stages of a tick that work on every bike. */
#ifndef HSIM_BIKE_BIKE_H
#define HSIM_BIKE_BIKE_H

#include "base/filter.h"
#include "base/slot_list.h"
#include "bike/bursts.h"
#include "collision/body.h"
#include "course/course.h"
#include "events/event_log.h"
#include "schema/fields.h"
#include "surface/surface.h"

#define BIKE_TAGS (HSIM_TAG_AI | HSIM_TAG_RACING)
/* Timers that count up stop here, so that none grows without bound. */
#define MAX_TIMER_S 3600.0f

/* Above anything that the highest turn torque can bring about. */
#define MAX_YAW_RATE_RAD_S 100.0f
/* Unless its stats add to this, a hull hardly bounces. */
#define BASE_RESTITUTION 0.05f

#define HOST_BUTTON_SHIFT 2

typedef enum Button {
    BUTTON_BOOST = 1,
    BUTTON_DRIFT = 2,
    BUTTON_TRICK = HSIM_BUTTON_TRICK << HOST_BUTTON_SHIFT
} Button;

/* An HsimControlIntent on the network's grid, without padding. */
typedef struct Intent {
    float throttle, steer, pitch, brake;
    uint32_t buttons;
} Intent;

typedef enum BikeFlag {
    BIKE_GROUNDED = 1 << 0,
    BIKE_WET = 1 << 1,
    BIKE_JUMP_OPEN = 1 << 2,
    BIKE_BOOSTING = 1 << 3,
    BIKE_BOOST_HELD = 1 << 4,
    BIKE_ON_PAD = 1 << 5,
    BIKE_AT_LIMIT = 1 << 6,
    BIKE_HELD = 1 << 7,     /* By the countdown: its intent is ignored and it only bobs. */
    BIKE_LAUNCHED = 1 << 8, /* A host's push has thrown it clear of the hover. */
    BIKE_TRICK_HELD = 1 << 9,
    BIKE_HOPPING = 1 << 10, /* From a hop until its lock has run out. */
    BIKE_FLAGS = (1 << 11) - 1
} BikeFlag;

typedef enum TrickWindow {
    TRICK_WINDOW_SHUT,
    TRICK_WINDOW_OPEN,
    TRICK_WINDOW_SPENT
} TrickWindow;

/* The state of HSIM_MOVE_TRICKS. Climbs are in m/s, and times in seconds. */
typedef struct Tricks {
    TrickWindow window;
    float launch_climb; /* The fastest climb since the window opened. */
    float peak_climb, peak_age;
    float buffer_time; /* An early press waits this long for the window to open. */
    float lock_time;   /* The time on the surface before the next hop or trick. */
} Tricks;

/* What a respawn clears. Times are in seconds. */
typedef struct Motion {
    HsimVec3 velocity;
    float yaw_rate, pitch_rate, roll_rate;
    float slope_forward, slope_starboard; /* Filtered. */
    float gap;
    uint32_t flags;
    float air_time, take_off_grade;
    int32_t drift_side;
    float drift_charge; /* The angle turned in this drift, in radians. */
    float drift_cooldown;
    float mini_turbo_time; /* A drift charges only once this has run out. */
    Burst bursts[MAX_BURSTS];
    /* The travel that the position, a float, has been too coarse to take yet, in metres. */
    float remainder_x, remainder_z;
    float drift_time; /* Counted only with HSIM_MOVE_INWARD. */
    Tricks tricks;
} Motion;

typedef struct Bike {
    HsimBikeId id; /* 0 in a free slot, where all the rest is 0 too. */
    uint32_t tags;
    HsimAiLevel ai_level;
    Intent intent;
    HsimPose pose;
    HsimPose last_pose; /* Before the last tick's move. A teleport sets both. */
    Motion motion;
    float meter;
    HsimBikeStats stats;
    HsimFootprint footprint;
    HsimFootprintSample reading;
    uint32_t moves;
    uint32_t kick_spent; /* 1 from a meter boost's kick until the meter rises. */
    HsimFilter filter;
    /* 1 from an HSIM_EVENT_SUBMERGE until its HSIM_EVENT_SURFACE. It outlasts a respawn, so that
     * the pair is always completed. */
    uint32_t was_submerged;
} Bike;

extern const FieldTable hsim_bike_fields, hsim_bike_def_fields, hsim_bike_stats_fields,
    hsim_pose_fields, hsim_filter_fields, hsim_hit_fields;

/* Every bike of a world, and what each stage needs beside them. */
typedef struct BikePool {
    Bike *bikes; /* Indexed by slot. */
    SlotList live;
    uint32_t tick_rate;
    float dt;
    EventLog *events;
} BikePool;

/* The i-th bike in slot order. */
static inline Bike *pool_bike(const BikePool *pool, uint32_t i)
{
    return &pool->bikes[pool->live.slots[i]];
}

/* As hsim_intent_pack(), for finite axes. The caller has switched the floating-point mode. */
HsimPackedIntent hsim_intent_encode(const HsimControlIntent *intent);
Intent hsim_intent_decode(const HsimPackedIntent *packed);
HsimControlIntent hsim_intent_describe(const Intent *intent);

static inline float bike_speed(const Bike *bike)
{
    return hypot_f(bike->motion.velocity.x, bike->motion.velocity.z);
}

static inline bool bike_is(const Bike *bike, BikeFlag flag)
{
    return (bike->motion.flags & flag) != 0;
}

static inline void bike_set_flag(Bike *bike, BikeFlag flag, bool on)
{
    bike->motion.flags = on ? bike->motion.flags | flag : bike->motion.flags & ~(uint32_t)flag;
}

static inline void bike_set_meter(Bike *bike, float meter)
{
    if (meter > bike->meter)
        bike->kick_spent = 0;
    bike->meter = meter;
}

/* The burst in force. With none, its multiplier is 1. */
static inline Burst bike_burst(const Bike *bike)
{
    const Burst burst = bike->motion.bursts[0];
    return burst.time > 0.0f ? burst : (Burst){1.0f, 0.0f};
}

static inline bool bike_is_submerged(const Bike *bike)
{
    return bike_is(bike, BIKE_WET) && bike->motion.gap < 0.0f;
}

/* Whether two different bikes collide, avoid each other and feel each other's wakes, as far as the
 * world's options let any. */
static inline bool bikes_notice(const Bike *a, const Bike *b)
{
    return filters_match(a->filter, b->filter);
}

/* A new bike from a def that has been checked. */
Bike hsim_bike_make(HsimBikeId id, const HsimBikeDef *def);
/* Moves a bike without its passing through the places between. */
void hsim_bike_teleport(Bike *bike, const HsimPose *pose);
/* Puts a bike at rest, as if newly placed. It keeps its meter. */
void hsim_bike_place(Bike *bike, const HsimPose *pose);
/* Applies a host's push. A strong one upward launches the bike. */
void hsim_bike_add_velocity(Bike *bike, HsimVec3 change);
void hsim_bike_take_hit(Bike *bike, const HsimHit *hit);
/* Sets a bike's moves, and clears the state of those that it does not have. */
void hsim_bike_change_moves(Bike *bike, uint32_t moves);
/* What the bike's lean earns it, from -0.5 to 1. */
float hsim_bike_tuck(const Bike *bike);
/* The mini-turbo that a drift's charge has earned, 0 to 3. */
uint32_t hsim_drift_tier(float charge_rad);
/* The least charge that earns `tier`. */
float hsim_drift_tier_charge(uint32_t tier);

#endif
