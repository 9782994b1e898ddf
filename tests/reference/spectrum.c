/* A bank of waves drawn from a JONSWAP spectrum. */
#include <stdlib.h>

#include "reference.h"
#include "waves.h"

#define DEGREE (TURN / 360)
#define BANK_ENERGY 3.885356
#define STEEPNESS_BUDGET 0.45

typedef struct RefPreset {
    double shortest, longest, peakedness, swell_fan, cross;
} RefPreset;

static const RefPreset PRESETS[HSIM_SPECTRUM_PRESET_COUNT] = {
    [HSIM_SPECTRUM_MIXED_SEA] = {4, 90, 3.3, 10 * DEGREE, 0},
    [HSIM_SPECTRUM_OPEN_SWELL] = {6, 120, 6, 6 * DEGREE, 0},
    [HSIM_SPECTRUM_LAGOON_CHOP] = {3, 45, 2.2, 12 * DEGREE, 0},
    [HSIM_SPECTRUM_STORM_CROSS] = {5, 110, 2.8, 10 * DEGREE, 24 * DEGREE},
};

typedef struct RefComponent {
    double wavelength, heading, phase, energy;
} RefComponent;

static double draw(uint32_t *state)
{
    const uint32_t s = *state += 0x6D2B79F5U;
    uint32_t x = (s ^ s >> 15) * (s | 1);
    x ^= x + (x ^ x >> 7) * (x | 61);
    return (x ^ x >> 14) / 4294967296.0;
}

static double frequency(double wavelength)
{
    return sqrt(9.81 * TURN / wavelength);
}

static double jonswap(double omega, double peak, double peakedness)
{
    const double width = (omega <= peak ? 0.07 : 0.09) * peak;
    return pow(omega, -5) * exp(-1.25 * pow(peak / omega, 4)) *
           pow(peakedness, exp(-(omega - peak) * (omega - peak) / (2 * width * width)));
}

/* One of the `count` waves between wavelengths `low` and `high`. */
static RefComponent draw_component(const HsimSpectrumDef *spectrum, double low, double high,
                                   uint32_t count, uint32_t *state)
{
    const RefPreset *preset = &PRESETS[spectrum->preset];
    const double wavelength = low * pow(high / low, draw(state));
    const double side = 2 * draw(state) - 1;
    const double phase = TURN * draw(state);
    const bool swell = wavelength >= SWELL_WAVELENGTH_M;
    const double density =
        jonswap(frequency(wavelength), frequency(spectrum->peak_wavelength), preset->peakedness);
    return (RefComponent){
        .wavelength = wavelength,
        .heading = (swell ? preset->swell_fan : spectrum->chop_spread) * side * fabs(side),
        .phase = phase,
        .energy = 4 * density * (frequency(low) - frequency(high)) / count *
                  (swell ? spectrum->swell_bias : 1 - spectrum->swell_bias),
    };
}

static int longest_first(const void *a, const void *b)
{
    const double first = ((const RefComponent *)a)->wavelength;
    const double second = ((const RefComponent *)b)->wavelength;
    return (first < second) - (first > second);
}

static void draw_components(const HsimSpectrumDef *spectrum, RefComponent *components)
{
    const RefPreset *preset = &PRESETS[spectrum->preset];
    double edges[HSIM_MAX_WAVES] = {preset->longest, fmax(preset->longest / 2, SWELL_WAVELENGTH_M)};
    uint32_t bins = 1;
    for (; edges[bins] > preset->shortest; bins++) {
        edges[bins + 1] = fmax(edges[bins] / 2, preset->shortest);
    }

    uint32_t state = spectrum->seed;
    size_t drawn = 0;
    for (uint32_t bin = 0; bin < bins; bin++) {
        const uint32_t count = spectrum->wave_count / bins + (bin < spectrum->wave_count % bins);
        for (uint32_t i = 0; i < count; i++) {
            components[drawn++] =
                draw_component(spectrum, edges[bin + 1], edges[bin], count, &state);
        }
    }
    qsort(components, drawn, sizeof *components, longest_first);
    if (preset->cross > 0 && components[1].wavelength >= SWELL_WAVELENGTH_M) {
        components[1].heading += draw(&state) < 0.5 ? -preset->cross : preset->cross;
    }
}

static double steepness_share(double wavelength)
{
    if (wavelength < 16) {
        return between(1, 0.85, fmax(log(wavelength / 6) / log(16.0 / 6), 0));
    }
    return between(0.85, 0.35, fmin(log(wavelength / 16) / log(50.0 / 16), 1));
}

void ref_spectrum(HsimSeaDef *sea, const HsimSpectrumDef *spectrum)
{
    RefComponent components[HSIM_MAX_WAVES] = {{0}};
    draw_components(spectrum, components);
    sea->wave_count = spectrum->wave_count;
    double energy = 0;
    for (size_t w = 0; w < sea->wave_count; w++) {
        energy += components[w].energy;
    }

    double steepness = 0;
    for (size_t w = 0; w < sea->wave_count; w++) {
        const double wavelength = components[w].wavelength;
        const double scaled_amplitude = sqrt(BANK_ENERGY * components[w].energy / energy);
        sea->waves[w] = (HsimWave){
            .dir_x = cos(components[w].heading),
            .dir_z = sin(components[w].heading),
            .amplitude = scaled_amplitude / (wavelength >= SWELL_WAVELENGTH_M ? 3.2 : 0.9),
            .wavelength = wavelength,
            .speed = frequency(wavelength) * wavelength / TURN,
            .phase = components[w].phase,
            .q_base = steepness_share(wavelength),
        };
        steepness += sea->waves[w].q_base * scaled_amplitude * TURN / wavelength;
    }
    for (size_t w = 0; w < sea->wave_count; w++) {
        sea->waves[w].q_base *= fmin(1, STEEPNESS_BUDGET / steepness);
    }
}
