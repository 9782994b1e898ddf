/* The wakeless sea at one instant: with the Sea, all that the kernels read. Phases are in turns. */
#ifndef HSIM_WATER_FRAME_H
#define HSIM_WATER_FRAME_H

#include "water/wakes/splashes.h"
#include "water/waves/weather.h"

typedef struct FrameTime {
    uint64_t tick;
    uint64_t seed;
    uint32_t tick_rate;
    float lag; /* Ticks before `tick`, from 0 to 1. */
} FrameTime;

typedef struct WaveFrame {
    Dual amplitude;
    Dual pinch_x, pinch_z; /* At a steepness of 1. */
    float frequency;       /* Turns per simulated second. */
} WaveFrame;

typedef struct BankFrame {
    float phases[PADDED_WAVES]; /* At the origin. */
    Dual pinch;                 /* The steepness in force, times both multipliers. */
    Dual surge;                 /* m */
    uint32_t inverse_steps;
} BankFrame;

typedef struct ShoreFrame {
    Dual tide;           /* m */
    Dual gain_per_m;     /* The most of the waves that a metre of depth can carry. */
    Dual surf_amplitude; /* m */
    Dual surf_phase;
    float surf_strength;
} ShoreFrame;

typedef struct StampFrame {
    uint32_t index; /* In the Sea. */
    Dual crest;     /* m past the segment. */
    Dual life;      /* 0 to 1 */
} StampFrame;

typedef struct RingFrame {
    float x, z;
    Dual radius, height;
    int32_t maker;
} RingFrame;

/* It lists only the stamps and rings that have a height at this instant. */
typedef struct SeaFrame {
    const Sea *sea;
    const HsimFilter *filters; /* As owner_feels() takes them. hsim_sea_frame() leaves it alone. */
    Dual level;
    float scallop_phase; /* Of the ripples across every wake. */
    uint32_t stamp_count, ring_count;
    bool gains_change; /* Whether any wave is growing or shrinking. */
    bool is_steady;    /* Whether the sizes of the waves follow from `state` alone. */
    HsimSeaState state;
    Dual swell_gain;
    ShoreFrame shore;
    WaveFrame waves[PADDED_WAVES];
    RingFrame rings[HSIM_MAX_RINGS];
    BankFrame banks[MAX_BANKS];
    StampFrame stamps[HSIM_MAX_STAMPS];
} SeaFrame;

/* `weather` and `splashes` are those of the instant's whole tick. `frame` must hold an earlier
 * frame or zeros, because what has not changed is kept. */
void hsim_sea_frame(SeaFrame *frame, const Sea *sea, const FrameTime *instant,
                    const Weather *weather, const Splashes *splashes);

/* The water seconds in a tick. */
static inline float water_tick_s(const Sea *sea, uint32_t tick_rate)
{
    return (float)sea->def.time_scale / (float)tick_rate;
}

#endif
