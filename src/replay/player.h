/* A world that a replay drives. */
#ifndef HSIM_REPLAY_PLAYER_H
#define HSIM_REPLAY_PLAYER_H

#include "replay/replay.h"

struct HsimPlayer {
    const HsimReplay *replay;
    HsimTrack *own_track;
    HsimWorld *world;
    uint64_t tick;
    uint32_t next_input;
    bool in_sync; /* Whether its last move reached the recorded state. */
};

/* Makes a player whose world is still empty. Returns the status that hsim_player_create() names. */
HsimStatus hsim_player_open(const HsimReplay *replay, const HsimPlayerDef *def, HsimPlayer **player,
                            HsimError *error);

/* HSIM_ERROR_DESYNC if the world lacks the recorded hash of the player's tick. */
HsimStatus hsim_player_check_state(const HsimPlayer *player, HsimError *error);

/* Goes to a keyframe. HSIM_ERROR_DESYNC, having gone there, if it lacks the recorded hash. */
HsimStatus hsim_player_jump(HsimPlayer *player, uint32_t keyframe, HsimError *error);

#endif
