/* The public functions, in lists by the inputs that they are worth timing on. */
#ifndef HSIM_BENCH_CALLS_H
#define HSIM_BENCH_CALLS_H

#include "scene.h"

typedef struct SurveyCall {
    const char *name;
    const char *per;
    Work *work;
} SurveyCall;

/* Each ends with a zeroed entry. */
extern const SurveyCall SAMPLING_CALLS[], CAST_CALLS[], STEPPING_CALLS[], WORLD_CALLS[],
    BIKE_CALLS[], REPLAY_CALLS[], TRACK_CALLS[], ROUTE_CALLS[], MOVING_CALLS[], JSON_CALLS[],
    SMALL_CALLS[];

/* Times itself, and returns nanoseconds. */
Work slowest_tick;

#endif
