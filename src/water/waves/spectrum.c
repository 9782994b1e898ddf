/* Drawing a bank of waves from a JONSWAP spectrum. */
#include "base/error.h"
#include "base/float_mode.h"
#include "math/precise.h"
#include "math/random.h"
#include "water/constants.h"
#include "water/sea_def.h"

#define GRAVITY_M_S2 9.81
#define MAX_BINS 8

/* A bank is balanced for a heavy sea, with its swell and its chop scaled by these. There it has the
 * energy of the default bank, and a bounded sum of pinches. */
#define HEAVY_SWELL_SCALE 3.2
#define HEAVY_CHOP_SCALE 0.9
#define HEAVY_ENERGY_M2 3.885356
#define HEAVY_MAX_SHARPNESS 0.45

typedef struct SpectrumPreset {
    double shortest, longest, peak; /* m */
    double peakedness;
    double swell_fan, chop_fan; /* Degrees. */
    double swell_bias;
    double cross; /* Degrees between the second swell and the rest. */
} SpectrumPreset;

static const SpectrumPreset PRESETS[HSIM_SPECTRUM_PRESET_COUNT] = {
    [HSIM_SPECTRUM_MIXED_SEA] = {4, 90, 50, 3.3, 10, 25, 0.5, 0},
    [HSIM_SPECTRUM_OPEN_SWELL] = {6, 120, 70, 6, 6, 18, 0.65, 0},
    [HSIM_SPECTRUM_LAGOON_CHOP] = {3, 45, 14, 2.2, 12, 30, 0.3, 0},
    [HSIM_SPECTRUM_STORM_CROSS] = {5, 110, 60, 2.8, 10, 30, 0.5, 24},
};

typedef struct SpectrumComponent {
    double wavelength, angle, phase, energy;
} SpectrumComponent;

typedef struct SpectrumBuilder {
    const HsimSpectrumDef *def;
    const SpectrumPreset *preset;
    uint32_t generator;
    uint32_t count;
    SpectrumComponent components[HSIM_MAX_WAVES]; /* Longest first. */
} SpectrumBuilder;

static const char *const PRESET_NAMES[HSIM_SPECTRUM_PRESET_COUNT] = {
    [HSIM_SPECTRUM_MIXED_SEA] = "mixed-sea",
    [HSIM_SPECTRUM_OPEN_SWELL] = "open-swell",
    [HSIM_SPECTRUM_LAGOON_CHOP] = "lagoon-chop",
    [HSIM_SPECTRUM_STORM_CROSS] = "storm-cross",
};

/* The last three take their defaults from the preset. */
static const Field SPECTRUM[] = {
    FIELD(HsimSpectrumDef, preset, 0, HSIM_SPECTRUM_PRESET_COUNT - 1, KEY("preset", KEY_REQUIRED),
          .choices = PRESET_NAMES),
    FIELD(HsimSpectrumDef, seed, 0, UINT32_MAX, .initial = 1, KEY("seed", KEY_CUSTOM)),
    FIELD(HsimSpectrumDef, wave_count, 4, HSIM_MAX_WAVES, .initial = 12,
          KEY("components", KEY_CLAMPED)),
    FIELD(HsimSpectrumDef, peak_wavelength, 1, 1000, .key = "peakWavelengthM"),
    FIELD(HsimSpectrumDef, chop_spread, 0, PI_F, KEY("spreadDeg", KEY_DEGREES)),
    FIELD(HsimSpectrumDef, swell_bias, 0, 1, KEY("swellBias", KEY_CLAMPED)),
    FIELD_RESERVED(HsimSpectrumDef),
};
const FieldTable hsim_spectrum_fields = DEF_TABLE(HsimSpectrumDef, SPECTRUM, "hsim_spectrum_def()");

HsimSpectrumDef hsim_spectrum_def(HsimSpectrumPreset preset)
{
    HsimSpectrumDef def = {0};
    hsim_fields_set_defaults(&hsim_spectrum_fields, &def);
    def.preset = preset;
    if ((size_t)preset < COUNT_OF(PRESETS)) {
        const FloatMode host = float_mode_enter();
        def.peak_wavelength = PRESETS[preset].peak;
        def.chop_spread = PRESETS[preset].chop_fan * RADIANS_PER_DEGREE;
        def.swell_bias = PRESETS[preset].swell_bias;
        float_mode_leave(host);
    }
    return def;
}

static bool is_swell(double wavelength)
{
    return wavelength >= (double)SWELL_WAVELENGTH_M;
}

/* Radians a second, in deep water. */
static double frequency_of(double wavelength)
{
    return sqrt(GRAVITY_M_S2 * TAU / wavelength);
}

static double jonswap(double frequency, double peak, double peakedness)
{
    const double ratio = (peak / frequency) * (peak / frequency);
    const double off_peak = (frequency - peak) / ((frequency <= peak ? 0.07 : 0.09) * peak);
    const double enhancement = hsim_log(peakedness) * hsim_exp(-0.5 * off_peak * off_peak);
    const double squared = frequency * frequency;
    return hsim_exp(enhancement - 1.25 * ratio * ratio) / (squared * squared * frequency);
}

static void insert(SpectrumBuilder *builder, SpectrumComponent component)
{
    uint32_t at = builder->count++;
    for (; at > 0 && builder->components[at - 1].wavelength < component.wavelength; at--)
        builder->components[at] = builder->components[at - 1];
    builder->components[at] = component;
}

static void draw_bin(SpectrumBuilder *builder, double shortest, double longest, uint32_t count)
{
    const HsimSpectrumDef *def = builder->def;
    for (uint32_t i = 0; i < count; i++) {
        SpectrumComponent wave;
        wave.wavelength = shortest * hsim_exp(random_mulberry32(&builder->generator) *
                                              hsim_log(longest / shortest));
        const bool swell = is_swell(wave.wavelength);
        const double side = 2.0 * random_mulberry32(&builder->generator) - 1.0;
        const double fan =
            swell ? builder->preset->swell_fan * RADIANS_PER_DEGREE : def->chop_spread;
        wave.angle = fan * side * fabs(side);
        wave.phase = TAU * random_mulberry32(&builder->generator);
        const double density =
            jonswap(frequency_of(wave.wavelength), frequency_of(def->peak_wavelength),
                    builder->preset->peakedness);
        const double band = (frequency_of(shortest) - frequency_of(longest)) / count;
        wave.energy = density * band * (swell ? def->swell_bias : 1.0 - def->swell_bias);
        insert(builder, wave);
    }
}

/* Assigns the waves to octaves of wavelength in turn. The first octave holds only swell. */
static void draw_components(SpectrumBuilder *builder)
{
    const SpectrumPreset *preset = builder->preset;
    double edges[MAX_BINS + 1] = {preset->longest};
    uint32_t bins = 0;
    for (; edges[bins] > preset->shortest; bins++) {
        const double lowest = bins == 0 ? (double)SWELL_WAVELENGTH_M : preset->shortest;
        edges[bins + 1] = 0.5 * edges[bins] > lowest ? 0.5 * edges[bins] : lowest;
    }
    for (uint32_t i = 0; i < bins; i++)
        draw_bin(builder, edges[i + 1], edges[i], (builder->def->wave_count + bins - 1 - i) / bins);

    SpectrumComponent *second = &builder->components[1];
    if (preset->cross > 0.0 && is_swell(second->wavelength))
        second->angle += copysign(preset->cross * RADIANS_PER_DEGREE,
                                  random_mulberry32(&builder->generator) - 0.5);
}

/* Short waves pinch the most. */
static double pinch_share(double wavelength)
{
    static const struct {
        double wavelength, share;
    } KNOTS[] = {{6.0, 1.0}, {16.0, 0.85}, {50.0, 0.35}};
    if (wavelength <= KNOTS[0].wavelength)
        return KNOTS[0].share;
    for (size_t i = 1; i < COUNT_OF(KNOTS); i++) {
        if (wavelength < KNOTS[i].wavelength) {
            const double way = hsim_log(wavelength / KNOTS[i - 1].wavelength) /
                               hsim_log(KNOTS[i].wavelength / KNOTS[i - 1].wavelength);
            return KNOTS[i - 1].share + (KNOTS[i].share - KNOTS[i - 1].share) * way;
        }
    }
    return KNOTS[COUNT_OF(KNOTS) - 1].share;
}

static void write_bank(HsimSeaDef *sea, const SpectrumBuilder *builder)
{
    double energy = DBL_MIN; /* A peak far from every wave leaves none, and flat water. */
    for (uint32_t i = 0; i < builder->count; i++)
        energy += builder->components[i].energy;

    memset(sea->waves, 0, sizeof sea->waves);
    sea->wave_count = builder->count;
    double sharpness = 0.0;
    for (uint32_t i = 0; i < builder->count; i++) {
        const SpectrumComponent *wave = &builder->components[i];
        const PreciseSinCos direction = hsim_sin_cos(wave->angle);
        const double heavy = sqrt(HEAVY_ENERGY_M2 * wave->energy / energy);
        sea->waves[i] = (HsimWave){
            .dir_x = direction.cos,
            .dir_z = direction.sin,
            .amplitude =
                heavy / (is_swell(wave->wavelength) ? HEAVY_SWELL_SCALE : HEAVY_CHOP_SCALE),
            .wavelength = wave->wavelength,
            .speed = frequency_of(wave->wavelength) * wave->wavelength / TAU,
            .phase = wave->phase,
            .q_base = pinch_share(wave->wavelength),
        };
        sharpness += sea->waves[i].q_base * heavy * TAU / wave->wavelength;
    }
    for (uint32_t i = 0; i < builder->count && sharpness > HEAVY_MAX_SHARPNESS; i++)
        sea->waves[i].q_base *= HEAVY_MAX_SHARPNESS / sharpness;
}

HsimStatus hsim_sea_set_spectrum(HsimSeaDef *sea, const HsimSpectrumDef *spectrum, HsimError *error)
{
    if (!sea || !spectrum)
        return fail_on_null(error, sea ? "spectrum" : "sea");
    const FloatMode host = float_mode_enter();
    const HsimStatus status = hsim_fields_check(&hsim_spectrum_fields, spectrum, "spectrum", error);
    if (status == HSIM_OK) {
        SpectrumBuilder builder = {
            .def = spectrum, .preset = &PRESETS[spectrum->preset], .generator = spectrum->seed};
        draw_components(&builder);
        write_bank(sea, &builder);
    }
    float_mode_leave(host);
    return status;
}
