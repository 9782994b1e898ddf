/* Adding, driving, reading and changing bikes. A call fails with HSIM_ERROR_STALE_ID if no bike in
 * its world has the given id. All worlds give out the same ids, so an id from another world is not
 * detected, and may name a different bike. */
#ifndef HOVERSIM_BIKE_H
#define HOVERSIM_BIKE_H

#include "base.h"
#include "footprint.h"
#include "intent.h"
#include "sea.h"
#include "track.h"

HSIM_BEGIN_DECLS

typedef enum HsimBikeClass {
    HSIM_BIKE_RACER,   /**< the all-rounder */
    HSIM_BIKE_CRUISER, /**< fastest in a straight line, slow to turn */
    HSIM_BIKE_STUNT,   /**< turns hardest */
    HSIM_BIKE_SCOUT,   /**< low, heavy and calm */
    HSIM_BIKE_SPARROW, /**< light, quick off the line, lively on waves */
    HSIM_BIKE_CLASS_COUNT
} HsimBikeClass;

typedef enum HsimAiLevel {
    HSIM_AI_CASUAL,
    HSIM_AI_STANDARD,
    HSIM_AI_HARD,
    HSIM_AI_LEVEL_COUNT
} HsimAiLevel;

/** Bits of a bike's tags. */
typedef enum HsimBikeTag {
    HSIM_TAG_AI = 1,    /**< auto-play: the AI writes its intents, and the host's are ignored */
    HSIM_TAG_RACING = 2 /**< hsim_race_start() enters it; clear this to retire it */
} HsimBikeTag;

/** Bits of a bike's moves, which are optional additions to the ride. */
typedef enum HsimMove {
    HSIM_MOVE_TRICKS = 1, /**< HSIM_BUTTON_TRICK is a trick in the air or on a slope, else a hop */
    HSIM_MOVE_TUCK = 2,   /**< leaning forward, but not too far, adds speed */
    HSIM_MOVE_KICK = 4,   /**< a pad, or the start of a meter boost, adds speed at once */
    HSIM_MOVE_INWARD = 8  /**< a drift turns in more sharply, and then takes a wider arc */
} HsimMove;

#define HSIM_MOVE_COUNT 4
#define HSIM_ALL_MOVES ((1u << HSIM_MOVE_COUNT) - 1)

/** How a bike handles. A value outside its range is refused. */
typedef struct HsimBikeStats {
    float mass;           /**< kg, 1 to 100,000; matters only between bikes */
    float hover_height;   /**< m, 0.1 to 3.5 */
    float hover_spring;   /**< 1/s^2, 0 to 400 */
    float hover_damper;   /**< 1/s, 0 to 100 */
    float acceleration;   /**< m/s^2, 0 to 200 */
    float top_speed;      /**< m/s at which thrust runs out, 1 to 200 */
    float turn_torque;    /**< m^2/s^2, 0 to 50 */
    float lateral_drag;   /**< 1/s, 0 to 100 */
    float surface_follow; /**< how far its attitude follows the slope, 0 to 2 */
    float boost;          /**< the meter boost's multiplier, 1 to HSIM_MAX_BOOST */
    /** This is added to the restitution of 0.05 that every hull has. It runs from -0.05 (no bounce)
     * to 0.95 (a full bounce). When two bikes collide, the larger value is used. It is 0 in every
     * class. */
    float extra_restitution;
    /** How much more than usual a contact turns the bike, as a fraction from -1 (it never turns) to
     * 3. It is 0 in every class. */
    float extra_contact_turn;
} HsimBikeStats;

typedef struct HsimBikeDef {
    HsimBikeStats stats;
    HsimFootprint footprint;
    HsimPose pose; /**< by default level, at hover height above the origin; a race moves it */
    HsimVec3 velocity;
    uint32_t tags;        /**< HsimBikeTag bits; HSIM_TAG_RACING by default */
    HsimAiLevel ai_level; /**< used only with HSIM_TAG_AI; standard by default */
    uint32_t moves;       /**< HsimMove bits; none by default */
    HsimFilter filter;    /**< all zero means the default, unlike in hsim_bike_set_filter() */
    uint32_t reserved[16];
} HsimBikeDef;

/** Bits that say what a hit cancels. */
typedef enum HsimCancel {
    HSIM_CANCEL_BURSTS = 1, /**< every burst, from pads, mini-turbos and the host */
    HSIM_CANCEL_DRIFT = 2,  /**< the drift ends, and its charge fires no mini-turbo */
    HSIM_CANCEL_BOOST = 4   /**< the meter boost stops until the button is pressed again */
} HsimCancel;

#define HSIM_CANCEL_ALL 7u

/** What a host's weapon or hazard does to a bike. All zero does nothing. */
typedef struct HsimHit {
    HsimVec3 push; /**< m/s, as for hsim_bike_push() */
    /** rad/s added to the yaw rate. It must be within +-100, and the sum is clamped to that range.
     * The spin then dies away. In all, it turns a bike that moves at v m/s by about
     * spin / (2.5 + v / 4) radians, or by more if the bike slows. */
    float spin;
    uint32_t cancel; /**< HsimCancel bits */
    uint32_t reserved[7];
} HsimHit;

typedef struct HsimBikeState {
    HsimVec3 position;
    HsimQuat orientation;
    float yaw, pitch, roll;                /**< as in HsimPose; yaw is within +-pi */
    float yaw_rate, pitch_rate, roll_rate; /**< rad/s */
    HsimVec3 velocity;
    float speed;                          /**< m/s, horizontal */
    float gap;                            /**< m above the footprint when it was last read */
    float slope_forward, slope_starboard; /**< after the footprint's low-pass filter */
    bool grounded;                        /**< near enough to any surface for the hover to hold */
    bool wet;                             /**< over water */
    bool submerged;
    bool boosting;
    float air_time;      /**< s in the air, in this jump or else the last */
    float meter;         /**< the boost meter, 0 to 1 */
    int32_t drift_side;  /**< the sign of the steer that began the drift; 0 when not drifting */
    float drift_charge;  /**< rad turned in this drift; the tiers are at 1.1, 2.0 and 2.8 */
    uint32_t drift_tier; /**< the mini-turbo that a release would fire, 0 to 3 */
    float burst_multiplier, burst_time; /**< of the strongest burst; 1 and 0 s with none */
    uint32_t tags;
    HsimAiLevel ai_level;
    uint32_t moves;
    float tuck; /**< -0.5 (leaning too far) to 1 (the best lean); 0 without that move */
    /** This has HSIM_MOVE_TRICKS while a jump or a slope allows a trick, and HSIM_MOVE_KICK if the
     * next meter boost will start with a kick. */
    uint32_t ready_moves;
    HsimFilter filter;
    HsimMaterial material; /**< under its centre, as in HsimFootprintSample */
    uint32_t reserved[10];
} HsimBikeState;

/* ---- Add and remove bikes ---- */

/** Returns the default def for a bike of a class. An unknown class gives a def that hsim_bike_add()
 * refuses. */
HSIM_API HsimBikeDef hsim_bike_def(HsimBikeClass bike_class);

/** Returns the name of a class: "racer", "cruiser", "stunt", "scout" or "sparrow". Any other value
 * gives NULL. */
HSIM_API const char *hsim_bike_class_name(HsimBikeClass bike_class);

/** Returns the HsimMove bits that the game King Tide gives a class. An unknown class gives 0. */
HSIM_API uint32_t hsim_bike_class_moves(HsimBikeClass bike_class);

/** Returns the name of one HsimMove bit: "tricks", "tuck", "kick" or "inward". Any other value
 * gives NULL. */
HSIM_API const char *hsim_move_name(uint32_t move);

/** Returns the name of an AI level: "casual", "standard" or "hard". Any other value gives NULL. */
HSIM_API const char *hsim_ai_level_name(HsimAiLevel level);

/** Adds a bike to a world, in the lowest free slot. It does not join a race that has already
 * started; use hsim_race_enter() for that.
 *
 * @return its id; 0 if the world is full or the def is out of range.
 */
HSIM_API HsimBikeId hsim_bike_add(HsimWorld *world, const HsimBikeDef *def, HsimError *error);

/** Removes a bike and its wake from a world. Its id is stale from then on. */
HSIM_API HsimStatus hsim_bike_remove(HsimWorld *world, HsimBikeId bike);

/** Returns whether an id names a bike in a world. It is false for 0, and once the bike has been
 * removed. */
HSIM_API bool hsim_bike_is_valid(const HsimWorld *world, HsimBikeId bike);

/** Returns a bike's slot, which the host can use as an index into its own arrays. The slot is below
 * the world's max_bikes. A later bike may reuse the slot, but will have another id. */
HSIM_API uint32_t hsim_bike_slot(HsimBikeId bike);

/** Lists the ids of a world's bikes, in slot order. It writes up to `capacity` ids, and returns how
 * many bikes there are. Pass NULL for `bikes` to count them. */
HSIM_API uint32_t hsim_world_bikes(const HsimWorld *world, HsimBikeId *bikes, uint32_t capacity);

/* ---- Drive a bike ---- */

/** Sets the controls that a bike uses from the next tick until they are set again. Axes are
 * clamped and rounded as by hsim_intent_pack(). Has no effect on a bike tagged HSIM_TAG_AI.
 *
 * @return HSIM_ERROR_NOT_FINITE for a NaN or infinite axis.
 */
HSIM_API HsimStatus hsim_bike_set_intent(HsimWorld *world, HsimBikeId bike,
                                         const HsimControlIntent *intent);

/** Sets the controls of every bike in one call. The intents are in the order of hsim_world_bikes(),
 * and `count` must be the number of bikes. Each is treated as by hsim_bike_set_intent(). If one is
 * refused, none is set. */
HSIM_API HsimStatus hsim_world_set_intents(HsimWorld *world, const HsimControlIntent *intents,
                                           uint32_t count, HsimError *error);

/** Gets the controls that a bike is using. They are the host's, after rounding, or those that the
 * AI wrote on the last tick. */
HSIM_API HsimStatus hsim_bike_get_intent(const HsimWorld *world, HsimBikeId bike,
                                         HsimControlIntent *intent);

/* ---- Read a bike ---- */

/** Gets a bike's position, motion and condition at this tick. */
HSIM_API HsimStatus hsim_bike_get_state(const HsimWorld *world, HsimBikeId bike,
                                        HsimBikeState *state);

/** Gets a def that would add a copy of a bike. It has the bike's stats, footprint, pose, velocity,
 * tags, AI level, moves and filter. */
HSIM_API HsimStatus hsim_bike_get_def(const HsimWorld *world, HsimBikeId bike, HsimBikeDef *def);

/** Gets what each of a bike's probes read on the last tick. The readings were taken before the bike
 * moved, and are all zero until its first tick. */
HSIM_API HsimStatus hsim_bike_get_probes(const HsimWorld *world, HsimBikeId bike,
                                         HsimFootprintSample *sample);

/** Gets the path along which a bike's wake lies, and the point where its hull touches the water. */
HSIM_API HsimStatus hsim_bike_get_trail(const HsimWorld *world, HsimBikeId bike, HsimTrail *trail);

/* ---- Change a bike ---- */

/** Sets a bike's position and attitude, and changes nothing else. Angles must be within +-1,000
 * radians, and are wrapped to +-pi.
 *
 * In a race, a move of up to 5 m scores gates as riding does. A longer move scores none, and counts
 * as a missed gate if it carries the bike past its next one. Those events come with the next
 * tick. */
HSIM_API HsimStatus hsim_bike_set_pose(HsimWorld *world, HsimBikeId bike, const HsimPose *pose,
                                       HsimError *error);

/** Sets a bike's velocity and changes nothing else. */
HSIM_API HsimStatus hsim_bike_set_velocity(HsimWorld *world, HsimBikeId bike, HsimVec3 velocity,
                                           HsimError *error);

/** Adds `change` to a bike's velocity, whatever its mass. Each component of the sum is clamped to
 * HSIM_MAX_SPEED_M_S. A push of 3 m/s or more upward launches the bike into a jump. */
HSIM_API HsimStatus hsim_bike_push(HsimWorld *world, HsimBikeId bike, HsimVec3 change,
                                   HsimError *error);

/** Pushes a bike, spins it and cancels its boosts, in any combination. */
HSIM_API HsimStatus hsim_bike_hit(HsimWorld *world, HsimBikeId bike, const HsimHit *hit,
                                  HsimError *error);

/** Sets a bike's boost meter, from 0 to 1. Whenever the meter rises, here or in play, a bike with
 * HSIM_MOVE_KICK gets a kick on its next meter boost. */
HSIM_API HsimStatus hsim_bike_set_meter(HsimWorld *world, HsimBikeId bike, float meter,
                                        HsimError *error);

/** Gives a bike a timed burst of speed, as a boost pad does. `multiplier` runs from 1 to
 * HSIM_MAX_BOOST, and `duration` from 0 to 60 seconds. Each burst has its own timer, and only the
 * strongest takes effect. A bike holds four bursts, and a fifth replaces the one that has the least
 * time left. */
HSIM_API HsimStatus hsim_bike_boost(HsimWorld *world, HsimBikeId bike, float multiplier,
                                    float duration, HsimError *error);

/** Replaces a bike's stats, which decide how it handles, from the next tick. */
HSIM_API HsimStatus hsim_bike_set_stats(HsimWorld *world, HsimBikeId bike,
                                        const HsimBikeStats *stats, HsimError *error);

/** Replaces the layout of a bike's probes, from the next tick. */
HSIM_API HsimStatus hsim_bike_set_footprint(HsimWorld *world, HsimBikeId bike,
                                            const HsimFootprint *footprint, HsimError *error);

/** Replaces a bike's HsimMove bits, from the next tick. */
HSIM_API HsimStatus hsim_bike_set_moves(HsimWorld *world, HsimBikeId bike, uint32_t moves,
                                        HsimError *error);

/** Replaces a bike's collision filter. It applies at once, also to the wake and the rings that the
 * bike has already left. If two bikes overlap when they begin to interact, they are moved apart,
 * and gain no speed from that. */
HSIM_API HsimStatus hsim_bike_set_filter(HsimWorld *world, HsimBikeId bike, HsimFilter filter,
                                         HsimError *error);

/** Sets or clears some of a bike's HsimBikeTag bits. When HSIM_TAG_AI is cleared, the bike's intent
 * becomes all zero. */
HSIM_API HsimStatus hsim_bike_set_tag(HsimWorld *world, HsimBikeId bike, uint32_t tags, bool on);

/** Lets the AI drive a bike, at the given level. This sets HSIM_TAG_AI. */
HSIM_API HsimStatus hsim_bike_auto_play(HsimWorld *world, HsimBikeId bike, HsimAiLevel level);

/** Puts a bike back on the course, at rest on a clear spot. In a race, the spot is a little behind
 * the point of the route that the bike has reached. Otherwise it is on the route nearby or, if the
 * track has no route, where the bike is. */
HSIM_API HsimStatus hsim_bike_respawn(HsimWorld *world, HsimBikeId bike);

HSIM_END_DECLS

#endif
