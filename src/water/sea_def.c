#include "water/sea_def.h"

#include "base/error.h"

/* Together these keep every phase within the range in which it can be reduced to one turn. */
#define MAX_LENGTH_M ((double)HSIM_WORLD_LIMIT_M)
#define MAX_HEIGHT_M 100.0
#define MAX_SPEED_M_S 200.0
#define MIN_LENGTH_M 0.01
#define MIN_PERIOD_S 0.01
#define MAX_PERIOD_S 1e9
#define MAX_PHASE 1e6

double hsim_stamp_length(const HsimWaveStamp *stamp)
{
    const double x = stamp->x1 - stamp->x0;
    const double z = stamp->z1 - stamp->z0;
    return sqrt(x * x + z * z);
}

static bool period_is_too_short(double period, HsimError *error)
{
    if (period < MIN_PERIOD_S)
        hsim_error_set(error, HSIM_ERROR_BAD_TRACK, "wanted a period of at least %g s, found %g",
                       MIN_PERIOD_S, period);
    return period < MIN_PERIOD_S;
}

static const char *check_zone(const void *object, HsimError *error)
{
    const HsimWaveZone *zone = object;
    const bool surges = zone->surge_amplitude != 0.0;
    return surges && period_is_too_short(zone->surge_period, error) ? "surge_period" : NULL;
}

static const char *check_stamp(const void *stamp, HsimError *error)
{
    const double length = hsim_stamp_length(stamp);
    if (length >= MIN_LENGTH_M)
        return NULL;
    hsim_error_set(error, HSIM_ERROR_BAD_TRACK,
                   "wanted the two ends at least %g m apart, found %g m", MIN_LENGTH_M, length);
    return "x1";
}

static const char *check_sea(const void *object, HsimError *error)
{
    const HsimSeaDef *sea = object;
    if (sea->set_period > 0.0 && period_is_too_short(sea->set_period, error))
        return "set_period";
    if (sea->tide_period > 0.0 && period_is_too_short(sea->tide_period, error))
        return "tide_period";
    return NULL;
}

/* Replays store these structs in the order of their tables, so no line may move. */

static const Field WAVE[] = {
    FIELD(HsimWave, dir_x, -2, 2, KEY("dirX", KEY_REQUIRED)),
    FIELD(HsimWave, dir_z, -2, 2, KEY("dirZ", KEY_REQUIRED)),
    FIELD(HsimWave, amplitude, -MAX_HEIGHT_M, MAX_HEIGHT_M, KEY("amplitude", KEY_REQUIRED)),
    FIELD(HsimWave, wavelength, 0.25, MAX_LENGTH_M, KEY("wavelength", KEY_REQUIRED)),
    FIELD(HsimWave, speed, -MAX_SPEED_M_S, MAX_SPEED_M_S, KEY("speed", KEY_REQUIRED)),
    FIELD(HsimWave, phase, -MAX_PHASE, MAX_PHASE, .key = "phase"),
    FIELD(HsimWave, q_base, 0, 10, .key = "qBase"),
};
static const FieldTable WAVE_FIELDS = FIELD_TABLE(HsimWave, WAVE);

static const Field SEA_STATE[] = {
    FIELD(HsimSeaState, beaufort, 0, HSIM_MAX_BEAUFORT, .initial = 4,
          .key = "sky.seaStateBeaufort"),
    FIELD(HsimSeaState, swell_scale, 0, MAX_SWELL_SCALE, .initial = 1,
          KEY("water.look.swellScale", KEY_CLAMPED)),
    FIELD(HsimSeaState, chop_scale, 0, MAX_CHOP_SCALE, .initial = 1,
          KEY("water.look.chopScale", KEY_CLAMPED)),
    FIELD(HsimSeaState, steepness, 0, MAX_STEEPNESS, .initial = 0.44,
          KEY("water.look.steepness", KEY_CLAMPED)),
};
const FieldTable hsim_sea_state_fields = FIELD_TABLE(HsimSeaState, SEA_STATE);

#define REQUIRED_SIZE (KEY_REQUIRED | KEY_POSITIVE)

static const Field ZONE[] = {
    FIELD(HsimWaveZone, x, -MAX_LENGTH_M, MAX_LENGTH_M, .key = "position.x"),
    FIELD(HsimWaveZone, z, -MAX_LENGTH_M, MAX_LENGTH_M, .key = "position.z"),
    FIELD(HsimWaveZone, yaw, -MAX_PHASE, MAX_PHASE, KEY("rotation", KEY_CUSTOM)),
    FIELD(HsimWaveZone, half_width, 0, 2 * MAX_LENGTH_M, KEY("halfWidth", REQUIRED_SIZE)),
    FIELD(HsimWaveZone, half_depth, 0, 2 * MAX_LENGTH_M, KEY("halfDepth", REQUIRED_SIZE)),
    FIELD(HsimWaveZone, blend_radius, MIN_LENGTH_M, MAX_LENGTH_M,
          KEY("blendRadiusM", KEY_REQUIRED)),
    FIELD(HsimWaveZone, height_mult, 0, 20, KEY("heightMult", REQUIRED_SIZE)),
    FIELD(HsimWaveZone, freq_mult, 0.01, 10, KEY("freqMult", KEY_REQUIRED)),
    FIELD(HsimWaveZone, surge_period, 0, MAX_PERIOD_S, KEY("surgePeriodS", KEY_POSITIVE)),
    FIELD(HsimWaveZone, surge_amplitude, -MAX_HEIGHT_M, MAX_HEIGHT_M, .key = "surgeAmplitude"),
    FIELD(HsimWaveZone, has_bearing, 0, 1),
    FIELD(HsimWaveZone, bearing, -MAX_PHASE, MAX_PHASE, GUARDED_BY(HsimWaveZone, has_bearing),
          KEY("directionDeg", KEY_DEGREES)),
    FIELD_RULE(check_zone),
};
const FieldTable hsim_zone_fields = FIELD_TABLE(HsimWaveZone, ZONE);

static const Field STAMP[] = {
    FIELD(HsimWaveStamp, x0, -MAX_LENGTH_M, MAX_LENGTH_M, KEY("x0", KEY_REQUIRED)),
    FIELD(HsimWaveStamp, z0, -MAX_LENGTH_M, MAX_LENGTH_M, KEY("z0", KEY_REQUIRED)),
    FIELD(HsimWaveStamp, x1, -MAX_LENGTH_M, MAX_LENGTH_M, KEY("x1", KEY_REQUIRED)),
    FIELD(HsimWaveStamp, z1, -MAX_LENGTH_M, MAX_LENGTH_M, KEY("z1", KEY_REQUIRED)),
    FIELD(HsimWaveStamp, amplitude, 0.001, MAX_HEIGHT_M, KEY("amplitude", KEY_REQUIRED)),
    FIELD(HsimWaveStamp, width, MIN_LENGTH_M, MAX_LENGTH_M, KEY("widthM", KEY_REQUIRED)),
    FIELD(HsimWaveStamp, period, MIN_PERIOD_S, MAX_PERIOD_S, KEY("periodS", KEY_REQUIRED)),
    FIELD(HsimWaveStamp, phase, -MAX_PHASE, MAX_PHASE, .key = "phase01"),
    FIELD(HsimWaveStamp, speed, 0.01, MAX_SPEED_M_S, KEY("speed", KEY_REQUIRED)),
    FIELD(HsimWaveStamp, approach, MIN_LENGTH_M, MAX_LENGTH_M, KEY("approachM", KEY_REQUIRED)),
    FIELD_RULE(check_stamp),
};
static const FieldTable STAMP_FIELDS = FIELD_TABLE(HsimWaveStamp, STAMP);

static const Field LAP_WEATHER[] = {
    FIELD(HsimLapWeather, transition, 0, MAX_TRANSITION_S, .initial = 5,
          .key = "transitionSeconds"),
    FIELD(HsimLapWeather, has_beaufort, 0, 1),
    FIELD(HsimLapWeather, beaufort, 0, HSIM_MAX_BEAUFORT, GUARDED_BY(HsimLapWeather, has_beaufort),
          .key = "beaufort"),
};
static const FieldTable LAP_WEATHER_FIELDS = FIELD_TABLE(HsimLapWeather, LAP_WEATHER);

static const Field SEA[] = {
    FIELD_INLINE_LIST(HsimSeaDef, waves, wave_count, WAVE_FIELDS, .key = "water.waves"),
    FIELD_NESTED(HsimSeaDef, state, hsim_sea_state_fields, .key = ""),
    FIELD(HsimSeaDef, level, -MAX_LENGTH_M, MAX_LENGTH_M, .key = "water.height"),
    FIELD(HsimSeaDef, bearing, -MAX_PHASE, MAX_PHASE, .initial = 47.0 * RADIANS_PER_DEGREE,
          KEY("water.swellBearingDeg", KEY_CUSTOM)),
    FIELD(HsimSeaDef, pinch_angle, 0, 0.5f * PI_F, KEY("water.look.pinchDirection", KEY_CUSTOM)),
    FIELD(HsimSeaDef, time_scale, 0, MAX_TIME_SCALE, .initial = 1,
          KEY("water.look.timeScale", KEY_CLAMPED)),
    FIELD(HsimSeaDef, set_period, -MAX_PERIOD_S, MAX_PERIOD_S,
          KEY("water.swellSets.periodS", KEY_CUSTOM)),
    FIELD(HsimSeaDef, set_depth, -1, 1, KEY("water.swellSets.depth", KEY_CUSTOM)),
    FIELD(HsimSeaDef, set_phase, -MAX_PHASE, MAX_PHASE, KEY("water.swellSets.phase", KEY_CUSTOM)),
    FIELD(HsimSeaDef, tide_amplitude, -MAX_HEIGHT_M, MAX_HEIGHT_M,
          KEY("water.tide.amplitudeM", KEY_REQUIRED)),
    FIELD(HsimSeaDef, tide_period, -MAX_PERIOD_S, MAX_PERIOD_S,
          KEY("water.tide.periodS", KEY_CUSTOM)),
    FIELD(HsimSeaDef, tide_phase, -MAX_PHASE, MAX_PHASE, .key = "water.tide.phase"),
    FIELD(HsimSeaDef, shore_strength, 0, MAX_SHORE_STRENGTH, .initial = 1,
          KEY("water.look.shoreWaveStrength", KEY_CLAMPED)),
    FIELD(HsimSeaDef, ring_strength, 0, MAX_RING_STRENGTH, .initial = 1,
          KEY("water.look.splashRings", KEY_CLAMPED)),
    FIELD(HsimSeaDef, shore, 0, 1, .initial = 1, KEY("water.shore", KEY_ADDED)),
    FIELD_LIST(HsimSeaDef, zones, zone_count, HSIM_MAX_ZONES, hsim_zone_fields,
               KEY("waveZones", KEY_CUSTOM)),
    FIELD_LIST(HsimSeaDef, stamps, stamp_count, HSIM_MAX_STAMPS, STAMP_FIELDS, .key = "waveStamps"),
    FIELD_LIST(HsimSeaDef, lap_weather, lap_weather_count, HSIM_MAX_LAPS, LAP_WEATHER_FIELDS,
               .key = "lapWeather"),
    FIELD_RULE(check_sea),
    FIELD_RESERVED(HsimSeaDef),
};
const FieldTable hsim_sea_fields = FIELD_TABLE(HsimSeaDef, SEA);

HsimSeaDef hsim_sea_def(void)
{
    static const HsimWave WAVES[] = {
        {1.0, 0.0, 0.50, 50.0, 8.6, 0.4, 0.35},      /* The main swell. */
        {0.985, 0.174, 0.35, 85.0, 11.2, 2.2, 0.35}, /* A second swell, which beats against it. */
        {1.0, 0.0, 0.22, 16.0, 5.0, 0.0, 0.85},      {0.906, 0.423, 0.16, 10.0, 4.0, 1.1, 0.95},
        {0.94, -0.342, 0.10, 6.0, 3.1, 2.3, 1.0},    {0.985, 0.174, 0.06, 4.0, 2.5, 3.7, 1.0},
    };
    HsimSeaDef def = {0};
    hsim_fields_set_defaults(&hsim_sea_fields, &def);
    memcpy(def.waves, WAVES, sizeof WAVES);
    def.wave_count = COUNT_OF(WAVES);
    return def;
}
