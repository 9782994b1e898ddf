/* A bank of Gerstner waves and its inverse map, in either build of the reference. */
#ifndef HSIM_TESTS_REFERENCE_WAVES_H
#define HSIM_TESTS_REFERENCE_WAVES_H

#include <hoversim.h>

#include "real.h"

#define SWELL_WAVELENGTH_M 30.0
#define FOLD_LIMIT 0.85
#define INVERSE_STEPS 4

/* What a zone and the shore do to a bank. */
typedef struct RefBankTuning {
    double height_mult, freq_mult, bearing, shoaling;
} RefBankTuning;

/* All that does not depend on the point. */
typedef struct RefBank {
    Real k_x[HSIM_MAX_WAVES], k_z[HSIM_MAX_WAVES], phase[HSIM_MAX_WAVES];
    Real pinch_x[HSIM_MAX_WAVES], pinch_z[HSIM_MAX_WAVES], amplitude[HSIM_MAX_WAVES];
    size_t count;
    int steps;
} RefBank;

static inline double beaufort_gain(double beaufort)
{
    static const double GAINS[] = {0.15, 0.3, 0.5,   0.75, 1,     1.25, 1.5,
                                   1.75, 2,   2.125, 2.25, 2.375, 2.5};
    const int below = beaufort < 11 ? (int)beaufort : 11;
    return GAINS[below] + (GAINS[below + 1] - GAINS[below]) * (beaufort - below);
}

static inline double live_amplitude(const HsimSeaDef *sea, const HsimWave *wave)
{
    const HsimSeaState *state = &sea->state;
    const bool swell = wave->wavelength >= SWELL_WAVELENGTH_M;
    return wave->amplitude * (swell ? state->swell_scale : state->chop_scale) *
           beaufort_gain(state->beaufort);
}

static inline double set_gain(const HsimSeaDef *sea, double time)
{
    if (sea->set_period <= 0 || sea->set_depth <= 0) {
        return 1;
    }
    return 1 + sea->set_depth * sin(TURN * time / sea->set_period + sea->set_phase);
}

static inline double safe_steepness(const HsimSeaDef *sea, const RefBankTuning *tuning)
{
    double fold = 0;
    for (size_t w = 0; w < sea->wave_count; w++) {
        const HsimWave *wave = &sea->waves[w];
        fold += wave->q_base * fabs(live_amplitude(sea, wave)) * TURN / wave->wavelength;
    }
    fold *= tuning->height_mult * tuning->freq_mult;
    return fold * sea->state.steepness > FOLD_LIMIT ? FOLD_LIMIT / fold : sea->state.steepness;
}

static inline void tune_bank(RefBank *bank, const HsimSeaDef *sea, const RefBankTuning *tuning,
                             double time)
{
    const double gain = tuning->height_mult * set_gain(sea, time);
    const double steepness = tuning->shoaling * safe_steepness(sea, tuning);
    bank->count = sea->wave_count;
    bank->steps = steepness > 1e-6 && bank->count > 0 ? INVERSE_STEPS : 0;
    for (size_t w = 0; w < bank->count; w++) {
        const HsimWave *wave = &sea->waves[w];
        const double k = tuning->freq_mult * TURN / wave->wavelength;
        const double length = hypot(wave->dir_x, wave->dir_z);
        const double heading = tuning->bearing + atan2(wave->dir_z, wave->dir_x);
        const double amplitude = gain * live_amplitude(sea, wave);
        const double pinch = steepness * wave->q_base * amplitude * length;
        bank->k_x[w] = R(k * length * cos(heading));
        bank->k_z[w] = R(k * length * sin(heading));
        bank->phase[w] = R(fmod(wave->phase - wave->speed * k * time, TURN));
        bank->pinch_x[w] = R(pinch * cos(heading + sea->pinch_angle));
        bank->pinch_z[w] = R(pinch * sin(heading + sea->pinch_angle));
        bank->amplitude[w] = R(tuning->shoaling * amplitude);
    }
}

/* The particles that the pinch carries to (x, z). Arrays hold `count` points, a padded block. */
static inline void find_rest_points(const RefBank *restrict bank, const Real *restrict x,
                                    const Real *restrict z, Real *restrict rest_x,
                                    Real *restrict rest_z, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        rest_x[i] = x[i];
        rest_z[i] = z[i];
    }
    for (int step = 0; step < bank->steps; step++) {
        Real last_x[BLOCK], last_z[BLOCK];
        for (size_t i = 0; i < count; i++) {
            last_x[i] = rest_x[i];
            last_z[i] = rest_z[i];
            rest_x[i] = x[i];
            rest_z[i] = z[i];
        }
        for (size_t w = 0; w < bank->count; w++) {
            for (size_t i = 0; i < count; i++) {
                const Real swing =
                    cos(bank->k_x[w] * last_x[i] + bank->k_z[w] * last_z[i] + bank->phase[w]);
                rest_x[i] -= bank->pinch_x[w] * swing;
                rest_z[i] -= bank->pinch_z[w] * swing;
            }
        }
    }
}

static inline void add_waves(const RefBank *restrict bank, const Real *restrict rest_x,
                             const Real *restrict rest_z, Real *restrict height, size_t count)
{
    for (size_t w = 0; w < bank->count; w++) {
        for (size_t i = 0; i < count; i++) {
            height[i] += bank->amplitude[w] *
                         sin(bank->k_x[w] * rest_x[i] + bank->k_z[w] * rest_z[i] + bank->phase[w]);
        }
    }
}

#endif
