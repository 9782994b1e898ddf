/* Commands, which describe every change to a world as data. Each call that changes a world between
 * ticks builds a command and submits it as hsim_world_apply() does, so a recorder sees every
 * change. */
#ifndef HOVERSIM_COMMAND_H
#define HOVERSIM_COMMAND_H

#include "base.h"
#include "bike.h"
#include "moving.h"
#include "packed_bike.h"
#include "race.h"
#include "sea.h"

HSIM_BEGIN_DECLS

/** Replays store these numbers, so new kinds go at the end. */
typedef enum HsimCommandKind {
    HSIM_COMMAND_SET_INTENT, /**< as.intent */
    HSIM_COMMAND_ADD_BIKE,   /**< as.def; `bike` is not read */
    HSIM_COMMAND_REMOVE_BIKE,
    HSIM_COMMAND_RESPAWN,
    HSIM_COMMAND_SET_POSE,      /**< as.pose */
    HSIM_COMMAND_SET_VELOCITY,  /**< as.velocity */
    HSIM_COMMAND_PUSH,          /**< as.velocity */
    HSIM_COMMAND_SET_METER,     /**< as.meter */
    HSIM_COMMAND_BOOST,         /**< as.boost */
    HSIM_COMMAND_SET_STATS,     /**< as.stats */
    HSIM_COMMAND_SET_FOOTPRINT, /**< as.footprint */
    HSIM_COMMAND_SET_TAG,       /**< as.tag */
    HSIM_COMMAND_AUTO_PLAY,     /**< as.ai_level */
    HSIM_COMMAND_SET_SEA_STATE, /**< as.sea; this and the next three name no bike */
    HSIM_COMMAND_START_RACE,    /**< as.race */
    HSIM_COMMAND_RESET,
    HSIM_COMMAND_RESTORE,       /**< as.save */
    HSIM_COMMAND_ENTER_RACE,    /**< as.entry */
    HSIM_COMMAND_SET_MOVES,     /**< as.moves */
    HSIM_COMMAND_MOVE_PLATFORM, /**< as.platform; it names no bike */
    HSIM_COMMAND_CORRECT,       /**< as.packed_bike */
    HSIM_COMMAND_SET_FILTER,    /**< as.filter */
    HSIM_COMMAND_HIT,           /**< as.hit */
    HSIM_COMMAND_SET_SEED,      /**< as.seed; it names no bike */
    HSIM_COMMAND_KIND_COUNT
} HsimCommandKind;

/** The arguments of hsim_bike_boost(). */
typedef struct HsimBoostArguments {
    float multiplier, duration;
} HsimBoostArguments;

/** The arguments of hsim_bike_set_tag(). */
typedef struct HsimTagArguments {
    uint32_t tags;
    bool on;
} HsimTagArguments;

/** The arguments of hsim_world_set_sea_state(). */
typedef struct HsimSeaArguments {
    HsimSeaState state;
    float transition;
} HsimSeaArguments;

/** The arguments of hsim_platform_move(). */
typedef struct HsimPlatformArguments {
    uint32_t platform;
    HsimPlatformMove move;
} HsimPlatformArguments;

typedef struct HsimCommand {
    HsimCommandKind kind;
    HsimBikeId bike;
    union {
        HsimPackedIntent intent;
        HsimBikeDef def;
        HsimPose pose;
        HsimVec3 velocity;
        float meter;
        HsimBoostArguments boost;
        HsimBikeStats stats;
        HsimFootprint footprint;
        HsimTagArguments tag;
        HsimAiLevel ai_level;
        HsimSeaArguments sea;
        HsimRaceDef race;
        struct {
            const void *bytes;
            size_t size;
        } save;
        HsimRaceEntry entry;
        uint32_t moves;
        HsimPlatformArguments platform;
        HsimPackedBike packed_bike;
        HsimFilter filter;
        HsimHit hit;
        uint64_t seed;
        uint32_t reserved[62]; /**< fixes the size of the union, and is never read */
    } as;
} HsimCommand;

/* ---- Work with commands and fields ---- */

/** Checks a command and carries it out, just as the call of the same name does. Unlike
 * hsim_bike_add(), it does not return the id of a bike that it adds. */
HSIM_API HsimStatus hsim_world_apply(HsimWorld *world, const HsimCommand *command,
                                     HsimError *error);

HSIM_END_DECLS

#endif
