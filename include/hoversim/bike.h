/* Adding bikes, driving them, reading them and changing them. A call fails with
 * HSIM_ERROR_STALE_ID if no bike in its world has the id that it is given. Worlds give out the same
 * ids, so an id from another world is not detected: it may name a different bike here. */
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
    HSIM_TAG_RACING = 2 /**< hsim_race_start() enters it; clearing this retires it */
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
    /** Added to the restitution of 0.05 that every hull has: -0.05 (a hit does not bounce) to 0.95
     * (it bounces in full). Between two bikes, the larger counts. 0 in every class. */
    float extra_restitution;
    /** The share by which a contact turns its nose more than usual: -1 (it never turns) to 3. 0 in
     * every class. */
    float extra_contact_turn;
} HsimBikeStats;

typedef struct HsimBikeDef {
    HsimBikeStats stats;
    HsimFootprint footprint;
    HsimPose pose; /**< by default level, at hover height above the origin; a race moves it */
    HsimVec3 velocity;
    uint32_t tags;        /**< HsimBikeTag bits; HSIM_TAG_RACING by default */
    HsimAiLevel ai_level; /**< counts only with HSIM_TAG_AI; standard by default */
    uint32_t moves;       /**< HsimMove bits; none by default */
    HsimFilter filter;    /**< here, and only here, all zero also stands for the default */
} HsimBikeDef;

/** Bits for what a hit takes from a bike. */
typedef enum HsimCancel {
    HSIM_CANCEL_BURSTS = 1, /**< every burst, from pads, mini-turbos and the host */
    HSIM_CANCEL_DRIFT = 2,  /**< the drift ends, and its charge fires no mini-turbo */
    HSIM_CANCEL_BOOST = 4   /**< the meter boost stops until the button is pressed again */
} HsimCancel;

#define HSIM_CANCEL_ALL 7u

/** What a host's weapon or hazard does to a bike. All zero does nothing. */
typedef struct HsimHit {
    HsimVec3 push; /**< m/s, as for hsim_bike_push() */
    /** rad/s added to the yaw rate, within +-100, where the sum also stops. The spin dies away,
     * having turned a bike at v m/s by about spin / (2.5 + v / 4) radians, or more if it slows. */
    float spin;
    uint32_t cancel; /**< HsimCancel bits */
} HsimHit;

typedef struct HsimBikeState {
    HsimVec3 position;
    HsimQuat orientation;
    float yaw, pitch, roll;                /**< as in HsimPose; yaw is within +-pi */
    float yaw_rate, pitch_rate, roll_rate; /**< rad/s */
    HsimVec3 velocity;
    float speed;                          /**< m/s, horizontal */
    float gap;                            /**< m above the footprint when it was last read */
    float slope_forward, slope_starboard; /**< filtered */
    bool grounded;                        /**< near enough to any surface for the hover to hold */
    bool wet;                             /**< over water */
    bool submerged;
    bool boosting;
    float air_time;      /**< s of the jump in progress, or of the last one */
    float meter;         /**< 0 to 1 */
    int32_t drift_side;  /**< the sign of the steer that began the drift; 0 when not drifting */
    float drift_charge;  /**< rad turned in this drift; the tiers are at 1.1, 2.0 and 2.8 */
    uint32_t drift_tier; /**< the mini-turbo that a release would fire, 0 to 3 */
    float burst_multiplier, burst_time; /**< of the strongest burst; 1 and 0 s with none */
    uint32_t tags;
    HsimAiLevel ai_level;
    uint32_t moves;
    float tuck; /**< -0.5 (leaning too far) to 1 (the best lean); 0 without that move */
    /** HSIM_MOVE_TRICKS while a jump or a slope offers its trick, and HSIM_MOVE_KICK if the next
     * meter boost will start with a kick. */
    uint32_t ready_moves;
    HsimFilter filter;
    HsimMaterial material; /**< under its centre, as in HsimFootprintSample */
} HsimBikeState;

/** A bike of that class. An unknown class gives a def that hsim_bike_add() refuses. */
HSIM_API HsimBikeDef hsim_bike_def(HsimBikeClass bike_class);

/** "racer", "cruiser", "stunt", "scout" or "sparrow"; NULL for any other value. */
HSIM_API const char *hsim_bike_class_name(HsimBikeClass bike_class);

/** The HsimMove bits that King Tide gives a class; 0 for an unknown class. */
HSIM_API uint32_t hsim_bike_class_moves(HsimBikeClass bike_class);

/** "tricks", "tuck", "kick" or "inward" for one HsimMove bit; NULL for any other value. */
HSIM_API const char *hsim_move_name(uint32_t move);

/** "casual", "standard" or "hard"; NULL for any other value. */
HSIM_API const char *hsim_ai_level_name(HsimAiLevel level);

/** Puts a bike in the lowest free slot. It takes no part in a race that has already started.
 *
 * @return its id; 0 if the world is full or the def is out of range.
 */
HSIM_API HsimBikeId hsim_bike_add(HsimWorld *world, const HsimBikeDef *def, HsimError *error);

/** Takes a bike and its wake out of the world. Its id is stale from then on. */
HSIM_API HsimStatus hsim_bike_remove(HsimWorld *world, HsimBikeId bike);

/** Whether a bike in `world` has this id. It is false for 0, and once the bike has been removed. */
HSIM_API bool hsim_bike_is_valid(const HsimWorld *world, HsimBikeId bike);

/** The slot in an id, below the world's max_bikes: an index for the host's own tables. A later bike
 * may have the same slot, but has another id. */
HSIM_API uint32_t hsim_bike_slot(HsimBikeId bike);

/** Writes up to `capacity` ids, in slot order, and returns how many bikes there are. `bikes` may
 * be NULL, to count them. */
HSIM_API uint32_t hsim_world_bikes(const HsimWorld *world, HsimBikeId *bikes, uint32_t capacity);

/** Sets the controls that a bike uses from the next tick until they are set again. Axes are
 * clamped and rounded as by hsim_intent_pack(). Has no effect on a bike tagged HSIM_TAG_AI.
 *
 * @return HSIM_ERROR_NOT_FINITE for a NaN or infinite axis.
 */
HSIM_API HsimStatus hsim_bike_set_intent(HsimWorld *world, HsimBikeId bike,
                                         const HsimControlIntent *intent);

/** hsim_bike_set_intent() for every bike, in the order of hsim_world_bikes(), or for none if one
 * intent is refused. `count` must be the number of bikes. */
HSIM_API HsimStatus hsim_world_set_intents(HsimWorld *world, const HsimControlIntent *intents,
                                           uint32_t count, HsimError *error);

/** The intent in force: the host's, rounded, or the one that the AI wrote on the last tick. */
HSIM_API HsimStatus hsim_bike_get_intent(const HsimWorld *world, HsimBikeId bike,
                                         HsimControlIntent *intent);

/** A bike's motion and condition at this tick. */
HSIM_API HsimStatus hsim_bike_get_state(const HsimWorld *world, HsimBikeId bike,
                                        HsimBikeState *state);

/** The def that would add a bike like this one: its stats, footprint, pose, velocity, tags,
 * moves and filter. */
HSIM_API HsimStatus hsim_bike_get_def(const HsimWorld *world, HsimBikeId bike, HsimBikeDef *def);

/** What each probe read on the last tick, before the bike moved. All zero until the first. */
HSIM_API HsimStatus hsim_bike_get_probes(const HsimWorld *world, HsimBikeId bike,
                                         HsimFootprintSample *sample);

/** The path that carries a bike's wake, and its at-hull source. */
HSIM_API HsimStatus hsim_bike_get_trail(const HsimWorld *world, HsimBikeId bike, HsimTrail *trail);

/** Moves a bike and changes nothing else of it. Angles within 1,000 radians are wrapped to +-pi.
 * In a race, a move of up to 5 m scores gates as riding does. A longer one scores none, and raises
 * a miss if it carries the bike past its next gate. Those events come with the next tick. */
HSIM_API HsimStatus hsim_bike_set_pose(HsimWorld *world, HsimBikeId bike, const HsimPose *pose,
                                       HsimError *error);

/** Sets a bike's velocity and changes nothing else. */
HSIM_API HsimStatus hsim_bike_set_velocity(HsimWorld *world, HsimBikeId bike, HsimVec3 velocity,
                                           HsimError *error);

/** Adds `change` to a bike's velocity, whatever its mass. Each component of the sum stops at
 * HSIM_MAX_SPEED_M_S. A push of 3 m/s or more upward launches the bike into a jump. */
HSIM_API HsimStatus hsim_bike_push(HsimWorld *world, HsimBikeId bike, HsimVec3 change,
                                   HsimError *error);

/** Pushes a bike, spins it and cancels its boosts, in any combination. */
HSIM_API HsimStatus hsim_bike_hit(HsimWorld *world, HsimBikeId bike, const HsimHit *hit,
                                  HsimError *error);

/** Sets a bike's boost meter, 0 to 1. As with any rise of the meter, raising it readies the kick.
 */
HSIM_API HsimStatus hsim_bike_set_meter(HsimWorld *world, HsimBikeId bike, float meter,
                                        HsimError *error);

/** Gives a burst, as a pad does: `multiplier` (1 to HSIM_MAX_BOOST) for `duration` seconds (0 to
 * 60). Each burst runs for its own time, and the strongest counts. A bike holds four, and a fifth
 * replaces the one nearest its end. */
HSIM_API HsimStatus hsim_bike_boost(HsimWorld *world, HsimBikeId bike, float multiplier,
                                    float duration, HsimError *error);

/** Changes how a bike handles, from the next tick. */
HSIM_API HsimStatus hsim_bike_set_stats(HsimWorld *world, HsimBikeId bike,
                                        const HsimBikeStats *stats, HsimError *error);

/** Changes a bike's probes, from the next tick. */
HSIM_API HsimStatus hsim_bike_set_footprint(HsimWorld *world, HsimBikeId bike,
                                            const HsimFootprint *footprint, HsimError *error);

/** Replaces a bike's HsimMove bits, from the next tick. */
HSIM_API HsimStatus hsim_bike_set_moves(HsimWorld *world, HsimBikeId bike, uint32_t moves,
                                        HsimError *error);

/** Replaces a bike's filter at once, for the wake and rings that it has already left too. Bikes
 * that overlap when they come to notice each other are moved apart, and gain no speed from that. */
HSIM_API HsimStatus hsim_bike_set_filter(HsimWorld *world, HsimBikeId bike, HsimFilter filter,
                                         HsimError *error);

/** Sets or clears HsimBikeTag bits. A bike that leaves auto-play is left with hands off. */
HSIM_API HsimStatus hsim_bike_set_tag(HsimWorld *world, HsimBikeId bike, uint32_t tags, bool on);

/** Hands a bike to the AI at `level`, which sets HSIM_TAG_AI. */
HSIM_API HsimStatus hsim_bike_auto_play(HsimWorld *world, HsimBikeId bike, HsimAiLevel level);

/** Puts a bike at rest on a clear spot: in a race, a little behind the point of the route that
 * it has reached; otherwise on the route nearby or, on a track with none, where it is. */
HSIM_API HsimStatus hsim_bike_respawn(HsimWorld *world, HsimBikeId bike);

HSIM_END_DECLS

#endif
