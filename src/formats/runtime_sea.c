/* The runtime format's sea. Most ranges are left to the water layer, which knows them. */
#include "formats/runtime.h"

#include "formats/values.h"
#include "math/precise.h"
#include "water/sea_def.h"

#define DEFAULT_TRANSITION_S 5.0
#define MAX_BEARING_DEG 36000.0
#define MAX_SEED 1e15

static double number(Json object, const char *key)
{
    return hsim_json_number(hsim_json_get(object, key), -ANY_NUMBER, ANY_NUMBER);
}

static double number_or(Json object, const char *key, double fallback)
{
    return hsim_json_number_or(hsim_json_get(object, key), -ANY_NUMBER, ANY_NUMBER, fallback);
}

static double positive(Json object, const char *key)
{
    return hsim_json_positive(hsim_json_get(object, key), ANY_NUMBER);
}

/* For the keys that the format clamps rather than refuses. */
static double clamped_or(Json object, const char *key, double low, double high, double fallback)
{
    const double value = number_or(object, key, fallback);
    return value < low ? low : value > high ? high : value;
}

/* As clamped_or(), from degrees in the file to radians. */
static double angle_or(Json object, const char *key, double low, double high, double fallback)
{
    if (!hsim_json_get(object, key).item)
        return fallback;
    return clamped_or(object, key, low, high, 0.0) * RADIANS_PER_DEGREE;
}

/* Whether an optional object is there. */
static bool block(Json json, const char *keys)
{
    return hsim_json_given(json) && hsim_json_object(json, keys, OTHER_KEYS_IGNORED);
}

static void read_look(Json look, HsimSeaDef *sea)
{
    if (!block(look, "steepness swellScale chopScale timeScale pinchDirection shoreWaveStrength "
                     "shoalSurf splashRings"))
        return;
    HsimSeaState *state = &sea->state;
    state->steepness =
        (float)clamped_or(look, "steepness", 0.0, MAX_STEEPNESS, (double)state->steepness);
    state->swell_scale =
        (float)clamped_or(look, "swellScale", 0.0, MAX_SWELL_SCALE, (double)state->swell_scale);
    state->chop_scale =
        (float)clamped_or(look, "chopScale", 0.0, MAX_CHOP_SCALE, (double)state->chop_scale);
    sea->time_scale = clamped_or(look, "timeScale", 0.0, MAX_TIME_SCALE, sea->time_scale);
    sea->pinch_angle = angle_or(look, "pinchDirection", 0.0, 90.0, sea->pinch_angle);
    sea->shore_strength =
        clamped_or(look, "shoreWaveStrength", 0.0, MAX_SHORE_STRENGTH, sea->shore_strength);
    sea->ring_strength =
        clamped_or(look, "splashRings", 0.0, MAX_RING_STRENGTH, sea->ring_strength);
    if (number_or(look, "shoalSurf", 1.0) < 1.0)
        hsim_json_leave_out(hsim_json_get(look, "shoalSurf"), HSIM_ERROR_UNSUPPORTED,
                            "a value below 1 is not simulated");
}

static void read_spectrum(Json json, HsimSeaDef *sea)
{
    static const char *const PRESETS[HSIM_SPECTRUM_PRESET_COUNT] = {
        [HSIM_SPECTRUM_MIXED_SEA] = "mixed-sea",
        [HSIM_SPECTRUM_OPEN_SWELL] = "open-swell",
        [HSIM_SPECTRUM_LAGOON_CHOP] = "lagoon-chop",
        [HSIM_SPECTRUM_STORM_CROSS] = "storm-cross",
    };
    if (!block(json, "preset seed components peakWavelengthM spreadDeg swellBias"))
        return;
    HsimSpectrumDef spectrum = hsim_spectrum_def((HsimSpectrumPreset)hsim_json_choice(
        hsim_json_get(json, "preset"), PRESETS, COUNT_OF(PRESETS)));
    const double seed =
        hsim_json_number_or(hsim_json_get(json, "seed"), -MAX_SEED, MAX_SEED, spectrum.seed);
    spectrum.seed = (uint32_t)(int64_t)floor_d(seed);
    spectrum.wave_count = (uint32_t)(clamped_or(json, "components", MIN_SPECTRUM_WAVES,
                                                HSIM_MAX_WAVES, spectrum.wave_count) +
                                     0.5);
    spectrum.peak_wavelength = number_or(json, "peakWavelengthM", spectrum.peak_wavelength);
    spectrum.swell_bias = clamped_or(json, "swellBias", 0.0, 1.0, spectrum.swell_bias);
    const Json spread = hsim_json_get(json, "spreadDeg");
    if (spread.item)
        spectrum.chop_spread = hsim_json_number(spread, 0.0, 180.0) * RADIANS_PER_DEGREE;

    HsimError fault;
    if (json_ok(json) && hsim_sea_set_spectrum(sea, &spectrum, &fault) != HSIM_OK) {
        hsim_rename_members_as_keys(&fault);
        hsim_json_fail((Json){.reader = json.reader}, HSIM_ERROR_BAD_TRACK, "%s", fault.message);
    }
}

static void read_waves(Json list, HsimSeaDef *sea)
{
    sea->wave_count = hsim_json_length(list, 0, HSIM_MAX_WAVES);
    HsimWave *wave = sea->waves;
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json), wave++) {
        hsim_json_object(json, "dirX dirZ amplitude wavelength speed phase qBase",
                         OTHER_KEYS_IGNORED);
        wave->dir_x = number(json, "dirX");
        wave->dir_z = number(json, "dirZ");
        wave->amplitude = number(json, "amplitude");
        wave->wavelength = positive(json, "wavelength");
        wave->speed = number(json, "speed");
        wave->phase = number_or(json, "phase", 0.0);
        wave->q_base = number_or(json, "qBase", 0.0);
    }
}

static void read_slow_changes(Json water, HsimSeaDef *sea)
{
    const Json sets = hsim_json_get(water, "swellSets");
    if (block(sets, "periodS depth phase")) {
        const double period = number(sets, "periodS");
        const double depth = number(sets, "depth");
        const double phase = number_or(sets, "phase", 0.0);
        if (period > 0.0 && depth > 0.0) { /* Anything less is the format's way to say none. */
            sea->set_period = period;
            sea->set_depth = depth;
            sea->set_phase = phase;
        }
    }
    const Json tide = hsim_json_get(water, "tide");
    if (block(tide, "amplitudeM periodS phase")) {
        sea->tide_amplitude = number(tide, "amplitudeM");
        const double period = number(tide, "periodS");
        sea->tide_period = period > 0.0 ? period : 1.0;
        sea->tide_phase = number_or(tide, "phase", 0.0);
    }
}

static void read_water(Json water, HsimSeaDef *sea)
{
    if (!block(water, "height swellBearingDeg swellSets tide spectrum waves look "
                      "| waveHeight waveFreq"))
        return;
    sea->level = number_or(water, "height", sea->level);
    sea->bearing = angle_or(water, "swellBearingDeg", -180.0, 180.0, sea->bearing);
    read_slow_changes(water, sea);
    read_look(hsim_json_get(water, "look"), sea);

    const Json waves = hsim_json_get(water, "waves"), spectrum = hsim_json_get(water, "spectrum");
    if (hsim_json_given(waves) && hsim_json_given(spectrum))
        hsim_json_fail(water, HSIM_ERROR_BAD_TRACK, "wanted waves or a spectrum, found both");
    if (hsim_json_given(waves))
        read_waves(waves, sea);
    read_spectrum(spectrum, sea);
}

/* Of any length but zero. */
static double yaw_of(HsimQuat q)
{
    const double x = (double)q.x, y = (double)q.y, z = (double)q.z, w = (double)q.w;
    return hsim_atan2(2.0 * (x * z + y * w) + 0.0, (w * w + z * z) - (x * x + y * y));
}

static void read_zone(Json json, void *item)
{
    HsimWaveZone *zone = item;
    hsim_json_object(json,
                     "position rotation halfWidth halfHeight halfDepth heightMult freqMult "
                     "blendRadiusM directionDeg surgePeriodS surgeAmplitude",
                     OTHER_KEYS_IGNORED);
    const Json position = hsim_json_get(json, "position");
    hsim_read_vector(position);
    zone->x = number(position, "x"); /* The sea keeps what a float would round away. */
    zone->z = number(position, "z");
    zone->yaw = yaw_of(hsim_read_rotation(hsim_json_get(json, "rotation")));
    zone->half_width = positive(json, "halfWidth");
    zone->half_depth = positive(json, "halfDepth");
    zone->height_mult = positive(json, "heightMult");
    zone->freq_mult = positive(json, "freqMult");
    zone->blend_radius = positive(json, "blendRadiusM");

    const Json direction = hsim_json_get(json, "directionDeg");
    zone->has_bearing = direction.item != NULL;
    zone->bearing =
        hsim_json_number_or(direction, -MAX_BEARING_DEG, MAX_BEARING_DEG, 0.0) * RADIANS_PER_DEGREE;
    if (hsim_json_get(json, "surgePeriodS").item || hsim_json_get(json, "surgeAmplitude").item) {
        zone->surge_period = positive(json, "surgePeriodS");
        zone->surge_amplitude = number(json, "surgeAmplitude");
    }
}

static void read_stamp(Json json, void *item)
{
    HsimWaveStamp *stamp = item;
    hsim_json_object(json, "x0 z0 x1 z1 amplitude widthM periodS speed approachM phase01",
                     OTHER_KEYS_IGNORED);
    stamp->x0 = number(json, "x0");
    stamp->z0 = number(json, "z0");
    stamp->x1 = number(json, "x1");
    stamp->z1 = number(json, "z1");
    stamp->amplitude = positive(json, "amplitude");
    stamp->width = positive(json, "widthM");
    stamp->period = positive(json, "periodS");
    stamp->speed = positive(json, "speed");
    stamp->approach = positive(json, "approachM");
    stamp->phase = number_or(json, "phase01", 0.0);
}

static void read_lap_weather(Json json, void *item)
{
    HsimLapWeather *weather = item;
    hsim_json_object(json, "beaufort transitionSeconds | cloudiness sunIntensity",
                     OTHER_KEYS_IGNORED);
    const Json beaufort = hsim_json_get(json, "beaufort");
    weather->has_beaufort = beaufort.item != NULL;
    weather->beaufort = (float)hsim_json_number_or(beaufort, 0.0, HSIM_MAX_BEAUFORT, 0.0);
    weather->transition =
        (float)hsim_json_number_or(hsim_json_get(json, "transitionSeconds"), 0.0,
                                   (double)MAX_TRANSITION_S, DEFAULT_TRANSITION_S);
}

void hsim_read_runtime_sea(Json root, HsimSeaDef *sea)
{
    read_water(hsim_json_get(root, "water"), sea);
    const Json sky = hsim_json_get(root, "sky");
    if (block(sky, "seaStateBeaufort"))
        sea->state.beaufort =
            (float)hsim_json_number_or(hsim_json_get(sky, "seaStateBeaufort"), 0.0,
                                       HSIM_MAX_BEAUFORT, (double)sea->state.beaufort);
    sea->zones = hsim_json_list(hsim_json_get(root, "waveZones"), 0, HSIM_MAX_ZONES,
                                sizeof *sea->zones, read_zone, &sea->zone_count);
    sea->stamps = hsim_json_list(hsim_json_get(root, "waveStamps"), 0, HSIM_MAX_STAMPS,
                                 sizeof *sea->stamps, read_stamp, &sea->stamp_count);
    sea->lap_weather =
        hsim_json_list(hsim_json_get(root, "lapWeather"), 0, HSIM_MAX_LAPS,
                       sizeof *sea->lap_weather, read_lap_weather, &sea->lap_weather_count);
}

void hsim_read_sea_v1(Json root, HsimSeaDef *sea)
{
    const Json water = hsim_json_get(root, "water");
    sea->bearing = angle_or(water, "swellBearingDeg", -180.0, 180.0, sea->bearing);
}
