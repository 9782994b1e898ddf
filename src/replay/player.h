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

/* Makes a player whose world is still empty, for a replay of a behaviour version from
 * `oldest_behaviour` to this release's. Returns the status that hsim_player_create() names. Even
 * after a failure, the caller destroys `*player`. */
HsimStatus hsim_player_open(const HsimReplay *replay, const HsimPlayerDef *def,
                            uint32_t oldest_behaviour, HsimPlayer **player, HsimError *error);

/* Applies the commands of the player's tick. Returns false if the world refuses any. */
bool hsim_player_apply_commands(HsimPlayer *player, HsimError *error);

/* HSIM_ERROR_DESYNC if the world lacks the recorded hash of the player's tick. */
HsimStatus hsim_player_check_state(const HsimPlayer *player, HsimError *error);

/* Goes to a keyframe, and does not compare the state with the recorded hash. */
HsimStatus hsim_player_restore_keyframe(HsimPlayer *player, uint32_t keyframe, HsimError *error);

/* The same, but then returns HSIM_ERROR_DESYNC if the state lacks the recorded hash. */
HsimStatus hsim_player_jump(HsimPlayer *player, uint32_t keyframe, HsimError *error);

#endif
