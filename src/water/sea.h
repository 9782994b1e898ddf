/* A track's sea: its def, and all that can be worked out from it once. Phases are in turns. */
#ifndef HSIM_WATER_SEA_H
#define HSIM_WATER_SEA_H

#include "water/shore/field.h"
#include "water/wakes/amplitude.h"

/* The kernels interleave this many waves. The last group is padded with flat waves. */
#define WAVE_GROUP 6
#define PADDED_WAVES ((HSIM_MAX_WAVES + WAVE_GROUP - 1) / WAVE_GROUP * WAVE_GROUP)

typedef enum WaveBand {
    BAND_SWELL,
    BAND_CHOP,
    BAND_COUNT
} WaveBand;

/* One wave, as it runs outside the zones. */
typedef struct SeaWave {
    WaveBand band;
    float amplitude;        /* m, before the sea state. */
    float pinch_x, pinch_z; /* m, likewise, at a steepness of 1. */
    double phase;           /* At the origin, when the clock reads 0. */
    double frequency;       /* Turns per water second. */
} SeaWave;

/* How a wave's phase grows over the world. */
typedef struct WaveNumber {
    float x, z;           /* Per metre. */
    float cell_x, cell_z; /* Per PHASE_CELL_M, less whole turns. */
} WaveNumber;

/* The waves as they run in the open or in one zone: the same ones, turned and scaled. */
typedef struct WaveBank {
    WaveNumber numbers[PADDED_WAVES];
    float turn_cos, turn_sin; /* Of its bearing less the open sea's. */
    float height_mult, freq_mult;
} WaveBank;

typedef struct SeaZone {
    float x, z;
    float yaw_cos, yaw_sin;
    float half_width, half_depth, blend_radius;
} SeaZone;

typedef struct SeaStamp {
    float x, z;             /* The start of its segment. */
    float along_x, along_z; /* A unit vector. */
    float length, width, amplitude;
    float run_up;
} SeaStamp;

/* The open sea's bank comes first, and then each zone's. */
#define MAX_BANKS (1 + HSIM_MAX_ZONES)

typedef struct Sea {
    HsimSeaDef def;
    uint32_t wave_count; /* Padded to whole groups. */
    SeaWave waves[PADDED_WAVES];
    float swell_size;            /* The sum of the swells' amplitudes. */
    float sharpness[BAND_COUNT]; /* The sum of pinch times radians per metre. */
    /* Bounds at a steepness of 1: on the sideways shift in m, its gradient and the height's. */
    float most_shift[BAND_COUNT], most_strain[BAND_COUNT], most_slope[BAND_COUNT];
    float most_stamp_slope;
    WaveBank banks[MAX_BANKS];
    SeaZone zones[HSIM_MAX_ZONES];
    SeaStamp stamps[HSIM_MAX_STAMPS];
    Shore shore;
    AmplitudeBasis wake_amplitude;
} Sea;

/* Bakes the shore from `ground`. The track has checked `def`, whose lists must outlive the sea. */
Sea *hsim_sea_create(const HsimSeaDef *def, const Triangle *ground, size_t triangle_count,
                     const HsimAllocator *allocator, HsimError *error);
void hsim_sea_destroy(Sea *sea, const HsimAllocator *allocator);

#endif
