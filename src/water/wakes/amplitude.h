/* The amplitude of a wake, as a piecewise polynomial that every trail shares. At b metres behind
 * the head and water time t, with the constants of water/constants.h, it is
 *
 *     AMPLITUDE (1 - e^(-RAMP b)) e^(-DECAY b) (1 + SCALLOP_DEPTH sin(SCALLOP_RAD_PER_M b - t))
 *
 * That is linear in cos t and sin t, so three tables are fitted once and mixed on each tick. */
#ifndef HSIM_WATER_WAKES_AMPLITUDE_H
#define HSIM_WATER_WAKES_AMPLITUDE_H

#include "water/constants.h"

#define WAKE_LENGTH_M (WAKE_NODE_SPACING_M * (WAKE_NODES - 1))

/* Eight quintics are within 0.2 mm, and each row of their terms fills an AVX2 register. */
#define AMPLITUDE_PIECES 8
#define AMPLITUDE_TERMS 6

/* Row i holds each piece's coefficient of u^i, where u runs from 0 to 1 across a piece. */
typedef struct AmplitudeTable {
    float terms[AMPLITUDE_TERMS][AMPLITUDE_PIECES];
} AmplitudeTable;

typedef struct AmplitudeBasis {
    AmplitudeTable mean, times_cos, times_sin;
} AmplitudeBasis;

void hsim_wake_fit_amplitude(AmplitudeBasis *basis);

#endif
