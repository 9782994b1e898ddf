/* An opened replay: a copy of the file, and indexes into it. */
#ifndef HSIM_REPLAY_REPLAY_H
#define HSIM_REPLAY_REPLAY_H

#include "replay/format.h"

/* A command that is still in its stored form. */
typedef struct StoredCommand {
    uint32_t ticks_before;
    HsimCommandKind kind;
    HsimBikeId bike;
    uint32_t offset, size; /* Of its arguments, in the file. */
} StoredCommand;

struct HsimReplay {
    HsimAllocator allocator;
    HsimReplayInfo info;
    HsimWorldDef def;
    const uint8_t *file;
    Reader track;
    const uint8_t *hashes;
    StoredCommand *commands;
    HsimKeyframe *keyframes;
};

/* The index of the first input issued at `tick` or later; input_count if there is none. */
uint32_t hsim_replay_input_from(const HsimReplay *replay, uint64_t tick);
/* The index of the keyframe that holds the state at `tick`, or else of the next. */
uint32_t hsim_replay_keyframe_from(const HsimReplay *replay, uint64_t tick);

/* HSIM_ERROR_BAD_ARGUMENT for a tick before `earliest` or after the replay's last. */
HsimStatus hsim_replay_check_tick(const HsimReplay *replay, uint64_t earliest, uint64_t tick,
                                  HsimError *error);

static inline uint64_t recorded_hash(const HsimReplay *replay, uint64_t tick)
{
    ASSERT(tick >= replay->info.first_tick && tick <= replay->info.last_tick);
    uint64_t hash;
    memcpy(&hash, replay->hashes + (tick - replay->info.first_tick) * sizeof hash, sizeof hash);
    return hash;
}

#endif
