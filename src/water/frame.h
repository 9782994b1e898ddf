/* The wakeless sea at one instant: with the Sea, all that the kernels read. Phases are in turns. */
#ifndef HSIM_WATER_FRAME_H
#define HSIM_WATER_FRAME_H

#include "water/marks.h"
#include "water/weather.h"

typedef struct Instant {
    uint64_t tick;
    uint64_t seed;
    uint32_t tick_rate;
    float lag; /* Ticks before `tick`, from 0 to 1. */
} Instant;

typedef struct WaveFrame {
    Changing amplitude;
    Changing pinch_x, pinch_z; /* At a steepness of 1. */
    float frequency;           /* Turns per simulated second. */
} WaveFrame;

typedef struct BankFrame {
    float phases[WAVE_ROOM]; /* At the origin. */
    Changing pinch;          /* The steepness in force, times both multipliers. */
    Changing surge;          /* m */
} BankFrame;

typedef struct ShoreFrame {
    Changing tide;           /* m */
    Changing gain_per_m;     /* The most of the waves that a metre of depth can carry. */
    Changing surf_amplitude; /* m */
    Changing surf_phase;
    float surf_strength;
} ShoreFrame;

typedef struct StampFrame {
    uint32_t index; /* In the Sea. */
    Changing crest; /* m past the segment. */
    Changing life;  /* 0 to 1 */
} StampFrame;

typedef struct RingFrame {
    float x, z;
    Changing radius, height;
} RingFrame;

/* Its lists hold only what is there to be felt. */
typedef struct SeaFrame {
    const Sea *sea;
    Changing level;
    float scallop_phase; /* Of the ripples across every wake. */
    uint32_t stamp_count, ring_count;
    ShoreFrame shore;
    WaveFrame waves[WAVE_ROOM];
    RingFrame rings[HSIM_MAX_RINGS];
    BankFrame banks[MAX_BANKS];
    StampFrame stamps[HSIM_MAX_STAMPS];
} SeaFrame;

/* `weather` and `splashes` are those of the instant's whole tick. */
void hsim_sea_frame(SeaFrame *frame, const Sea *sea, const Instant *instant, const Weather *weather,
                    const Splashes *splashes);

/* The water seconds in a tick. */
static inline float water_tick_s(const Sea *sea, uint32_t tick_rate)
{
    return (float)sea->def.time_scale / (float)tick_rate;
}

#endif
