#include "water/wakes/amplitude.h"

#include "math/precise.h"

/* Chebyshev-Lobatto nodes. They include both ends of a piece, so the pieces join without a step. */
static const double NODES[AMPLITUDE_TERMS] = {
    0.0, 0.0954915028125263, 0.3454915028125263, 0.6545084971874737, 0.9045084971874737, 1.0};

/* Stores the polynomial that takes `values` at the nodes. It overwrites `values`, first with
 * Newton's divided differences and then with the coefficients. */
static void interpolate(AmplitudeTable *table, uint32_t piece, double values[AMPLITUDE_TERMS])
{
    for (uint32_t order = 1; order < AMPLITUDE_TERMS; order++)
        for (uint32_t i = AMPLITUDE_TERMS - 1; i >= order; i--)
            values[i] = (values[i] - values[i - 1]) / (NODES[i] - NODES[i - order]);
    for (uint32_t node = AMPLITUDE_TERMS - 1; node-- > 0;)
        for (uint32_t i = node; i + 1 < AMPLITUDE_TERMS; i++)
            values[i] -= NODES[node] * values[i + 1];
    for (uint32_t i = 0; i < AMPLITUDE_TERMS; i++)
        table->terms[i][piece] = (float)values[i];
}

void hsim_wake_fit_amplitude(AmplitudeBasis *basis)
{
    for (uint32_t piece = 0; piece < AMPLITUDE_PIECES; piece++) {
        double mean[AMPLITUDE_TERMS], times_cos[AMPLITUDE_TERMS], times_sin[AMPLITUDE_TERMS];
        for (uint32_t i = 0; i < AMPLITUDE_TERMS; i++) {
            const double behind = (piece + NODES[i]) * ((double)WAKE_LENGTH_M / AMPLITUDE_PIECES);
            const PreciseSinCos scallop = hsim_sin_cos((double)WAKE_SCALLOP_RAD_PER_M * behind);
            mean[i] = (double)WAKE_AMPLITUDE_M *
                      (1.0 - hsim_exp(-(double)WAKE_RAMP_PER_M * behind)) *
                      hsim_exp(-(double)WAKE_DECAY_PER_M * behind);
            times_cos[i] = mean[i] * (double)WAKE_SCALLOP_DEPTH * scallop.sin;
            times_sin[i] = mean[i] * (double)WAKE_SCALLOP_DEPTH * -scallop.cos;
        }
        interpolate(&basis->mean, piece, mean);
        interpolate(&basis->times_cos, piece, times_cos);
        interpolate(&basis->times_sin, piece, times_sin);
    }
}
