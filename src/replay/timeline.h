/* Every state that a recording has passed through, after each tick and after each command, so that
 * a restore can be known for a return to one of them. */
#ifndef HSIM_REPLAY_TIMELINE_H
#define HSIM_REPLAY_TIMELINE_H

#include "schema/wire.h"

/* How far the recording had got. */
typedef struct Place {
    uint32_t steps;
    uint32_t log_size;
} Place;

typedef struct Timeline {
    Writer marks;
    Writer stretches; /* Runs of marks over which the world's tick only counts up. */
    size_t present;   /* The world's mark. Those after it are kept until the world moves on. */
    /* A digest of the state that a change to one bike can update without reading the others. */
    bool digest_is_fresh;
    uint64_t digest;
    uint64_t bike_digests[HSIM_MAX_BIKES];
} Timeline;

/* After a failure to allocate, here or below, only hsim_timeline_free() may follow. */
bool hsim_timeline_start(Timeline *timeline, const HsimWorld *world,
                         const HsimAllocator *allocator);
void hsim_timeline_free(Timeline *timeline);

/* Of the present mark. */
Place hsim_timeline_place(const Timeline *timeline);

/* Forgets what lies after the present mark. Comes before each of the two calls that add one. */
void hsim_timeline_commit(Timeline *timeline);
bool hsim_timeline_add_tick(Timeline *timeline, uint64_t hash, Place place);
bool hsim_timeline_add_command(Timeline *timeline, const HsimWorld *world,
                               const HsimCommand *command, Place place);

/* If the world's state has a mark, makes that the present one. */
bool hsim_timeline_return(Timeline *timeline, const HsimWorld *world);

#endif
