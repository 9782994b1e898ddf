/* A recorder keeps its sections as they will lie in the file. */
#ifndef HSIM_REPLAY_RECORDER_H
#define HSIM_REPLAY_RECORDER_H

#include "replay/format.h"
#include "replay/timeline.h"

/* A place where the log first names a new bike in a slot. A rewind past it brings back the old. */
typedef struct Renaming {
    uint32_t log_offset;
    uint32_t slot;
    HsimBikeId old_bike;
} Renaming;

/* The world as last seen. Its room is taken at the start, as the world may go at any time. */
typedef struct Ending {
    uint64_t hash;
    void *save;
    HsimRaceState race;
    HsimRaceProgress *standings;
    uint32_t standing_count;
} Ending;

struct HsimRecorder {
    HsimAllocator allocator;
    HsimWorld *world;  /* NULL once it has been destroyed. */
    HsimStatus status; /* Of the first failure. */
    Settings settings;
    uint32_t keyframe_interval;
    size_t save_size;

    Writer names; /* The library's version and the track's name. */
    Buffer track;
    Writer log, hashes, keyframes;
    HsimBikeId named[SHORT_INTENT_SLOTS]; /* The bike that each slot's short intent stands for. */
    Writer renamings;
    Timeline timeline;
    Ending ending;
    Writer file;
};

/* A tick, and a save as a span. */
static inline size_t keyframe_size(const HsimRecorder *recorder)
{
    return sizeof(uint64_t) + sizeof(uint32_t) + recorder->save_size;
}

/* Of the keyframes up to `steps` ticks in: the first, and one at each multiple of the interval. */
static inline size_t keyframes_size(const HsimRecorder *recorder, uint32_t steps)
{
    const uint32_t interval = recorder->keyframe_interval;
    const size_t later = (size_t)((recorder->settings.first_tick % interval + steps) / interval);
    return (1 + later) * keyframe_size(recorder);
}

/* Puts the replay, as far as `end`, in recorder->file. */
void hsim_recorder_write_file(HsimRecorder *recorder, Place end);
/* No less than the size of that file. */
uint64_t hsim_recorder_file_bound(const HsimRecorder *recorder);

#endif
