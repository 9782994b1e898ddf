/* The public functions, in lists by the inputs that they are worth timing on. */
#ifndef HSIM_BENCH_CALLS_H
#define HSIM_BENCH_CALLS_H

#include "scene.h"

typedef struct Call {
    const char *name;
    const char *per;
    Work *work;
} Call;

/* Each ends with a zeroed entry. */
extern const Call SAMPLING_CALLS[], STEPPING_CALLS[], WORLD_CALLS[], BIKE_CALLS[], REPLAY_CALLS[],
    TRACK_CALLS[], DOCUMENT_CALLS[], SMALL_CALLS[];

/* Times itself, and returns nanoseconds. */
Work slowest_tick;

#endif
