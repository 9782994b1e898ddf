#include "water/sea_def.h"

#include <inttypes.h>

#include "schema/check.h"

/* Together these keep every phase within the range in which it can be reduced to one turn. */
#define MAX_LENGTH_M ((double)HSIM_WORLD_LIMIT_M)
#define MAX_HEIGHT_M 100.0
#define MAX_SPEED_M_S 200.0
#define MIN_LENGTH_M 0.01
#define MIN_PERIOD_S 0.01
#define MAX_PERIOD_S 1e9
#define MAX_PHASE 1e6

/* The range of a member that is a double. */
typedef struct Limit {
    const char *name;
    size_t offset;
    double min, max;
} Limit;

#define LIMIT(Struct, member, low, high)                                                           \
    {                                                                                              \
        .name = #member, .offset = offsetof(Struct, member), .min = (low), .max = (high)           \
    }
#define LIMIT_EITHER_WAY(Struct, member, size) LIMIT(Struct, member, -(size), size)

static const Field SEA_STATE[] = {
    FIELD(HsimSeaState, beaufort, 0, HSIM_MAX_BEAUFORT),
    FIELD(HsimSeaState, swell_scale, 0, MAX_SWELL_SCALE),
    FIELD(HsimSeaState, chop_scale, 0, MAX_CHOP_SCALE),
    FIELD(HsimSeaState, steepness, 0, MAX_STEEPNESS),
};
const FieldTable hsim_sea_state_fields = FIELD_TABLE(HsimSeaState, SEA_STATE);

static const Limit SEA[] = {
    LIMIT_EITHER_WAY(HsimSeaDef, level, MAX_LENGTH_M),
    LIMIT_EITHER_WAY(HsimSeaDef, bearing, MAX_PHASE),
    LIMIT(HsimSeaDef, pinch_angle, 0.0, (double)(0.5f * PI_F)),
    LIMIT(HsimSeaDef, time_scale, 0.0, MAX_TIME_SCALE),
    LIMIT_EITHER_WAY(HsimSeaDef, set_period, MAX_PERIOD_S),
    LIMIT_EITHER_WAY(HsimSeaDef, set_depth, 1.0),
    LIMIT_EITHER_WAY(HsimSeaDef, set_phase, MAX_PHASE),
    LIMIT_EITHER_WAY(HsimSeaDef, tide_amplitude, MAX_HEIGHT_M),
    LIMIT_EITHER_WAY(HsimSeaDef, tide_period, MAX_PERIOD_S),
    LIMIT_EITHER_WAY(HsimSeaDef, tide_phase, MAX_PHASE),
    LIMIT(HsimSeaDef, shore_strength, 0.0, MAX_SHORE_STRENGTH),
    LIMIT(HsimSeaDef, ring_strength, 0.0, MAX_RING_STRENGTH),
};

static const Limit WAVE[] = {
    LIMIT_EITHER_WAY(HsimWave, dir_x, 2.0),
    LIMIT_EITHER_WAY(HsimWave, dir_z, 2.0),
    LIMIT_EITHER_WAY(HsimWave, amplitude, MAX_HEIGHT_M),
    LIMIT(HsimWave, wavelength, 0.25, MAX_LENGTH_M),
    LIMIT_EITHER_WAY(HsimWave, speed, MAX_SPEED_M_S),
    LIMIT_EITHER_WAY(HsimWave, phase, MAX_PHASE),
    LIMIT(HsimWave, q_base, 0.0, 10.0),
};

static const Limit ZONE[] = {
    LIMIT_EITHER_WAY(HsimWaveZone, x, MAX_LENGTH_M),
    LIMIT_EITHER_WAY(HsimWaveZone, z, MAX_LENGTH_M),
    LIMIT_EITHER_WAY(HsimWaveZone, yaw, MAX_PHASE),
    LIMIT(HsimWaveZone, half_width, 0.0, 2.0 * MAX_LENGTH_M),
    LIMIT(HsimWaveZone, half_depth, 0.0, 2.0 * MAX_LENGTH_M),
    LIMIT(HsimWaveZone, blend_radius, MIN_LENGTH_M, MAX_LENGTH_M),
    LIMIT(HsimWaveZone, height_mult, 0.0, 20.0),
    LIMIT(HsimWaveZone, freq_mult, 0.01, 10.0),
    LIMIT_EITHER_WAY(HsimWaveZone, bearing, MAX_PHASE),
    LIMIT(HsimWaveZone, surge_period, 0.0, MAX_PERIOD_S),
    LIMIT_EITHER_WAY(HsimWaveZone, surge_amplitude, MAX_HEIGHT_M),
};

static const Limit STAMP[] = {
    LIMIT_EITHER_WAY(HsimWaveStamp, x0, MAX_LENGTH_M),
    LIMIT_EITHER_WAY(HsimWaveStamp, z0, MAX_LENGTH_M),
    LIMIT_EITHER_WAY(HsimWaveStamp, x1, MAX_LENGTH_M),
    LIMIT_EITHER_WAY(HsimWaveStamp, z1, MAX_LENGTH_M),
    LIMIT(HsimWaveStamp, amplitude, 0.001, MAX_HEIGHT_M),
    LIMIT(HsimWaveStamp, width, MIN_LENGTH_M, MAX_LENGTH_M),
    LIMIT(HsimWaveStamp, period, MIN_PERIOD_S, MAX_PERIOD_S),
    LIMIT_EITHER_WAY(HsimWaveStamp, phase, MAX_PHASE),
    LIMIT(HsimWaveStamp, speed, 0.01, MAX_SPEED_M_S),
    LIMIT(HsimWaveStamp, approach, MIN_LENGTH_M, MAX_LENGTH_M),
};

HsimSeaDef hsim_sea_def(void)
{
    return (HsimSeaDef){
        .waves =
            {
                {1.0, 0.0, 0.50, 50.0, 8.6, 0.4, 0.35},      /* The main swell. */
                {0.985, 0.174, 0.35, 85.0, 11.2, 2.2, 0.35}, /* Beats against it. */
                {1.0, 0.0, 0.22, 16.0, 5.0, 0.0, 0.85},
                {0.906, 0.423, 0.16, 10.0, 4.0, 1.1, 0.95},
                {0.94, -0.342, 0.10, 6.0, 3.1, 2.3, 1.0},
                {0.985, 0.174, 0.06, 4.0, 2.5, 3.7, 1.0},
            },
        .wave_count = 6,
        .state = {.beaufort = 4.0f, .swell_scale = 1.0f, .chop_scale = 1.0f, .steepness = 0.44f},
        .bearing = 47.0 * RADIANS_PER_DEGREE,
        .time_scale = 1.0,
        .shore = true,
        .shore_strength = 1.0,
        .ring_strength = 1.0,
    };
}

double hsim_stamp_length(const HsimWaveStamp *stamp)
{
    const double x = stamp->x1 - stamp->x0;
    const double z = stamp->z1 - stamp->z0;
    return sqrt(x * x + z * z);
}

static bool within_limits(const void *object, const Limit *limits, size_t count, HsimError *error)
{
    for (const Limit *limit = limits; limit < limits + count; limit++) {
        double value;
        memcpy(&value, (const char *)object + limit->offset, sizeof value);
        if (!in_range(error, limit->name, value, limit->min, limit->max))
            return false;
    }
    return true;
}

static bool period_is_valid(const char *name, double period, bool in_use, HsimError *error)
{
    return !in_use || in_range(error, name, period, MIN_PERIOD_S, MAX_PERIOD_S);
}

static bool wave_is_valid(const void *wave, HsimError *error)
{
    return within_limits(wave, WAVE, COUNT_OF(WAVE), error);
}

static bool zone_is_valid(const void *item, HsimError *error)
{
    const HsimWaveZone *zone = item;
    return within_limits(zone, ZONE, COUNT_OF(ZONE), error) &&
           period_is_valid("surge_period", zone->surge_period, zone->surge_amplitude != 0.0, error);
}

static bool stamp_is_valid(const void *stamp, HsimError *error)
{
    if (!within_limits(stamp, STAMP, COUNT_OF(STAMP), error))
        return false;
    const double length = hsim_stamp_length(stamp);
    if (length < MIN_LENGTH_M)
        hsim_error_set(error, HSIM_ERROR_BAD_TRACK,
                       "x1: wanted the two ends at least %g m apart, found %g m", MIN_LENGTH_M,
                       length);
    return length >= MIN_LENGTH_M;
}

static bool lap_is_valid(const void *item, HsimError *error)
{
    const HsimLapWeather *lap = item;
    return in_range(error, "beaufort", (double)lap->beaufort, 0.0, HSIM_MAX_BEAUFORT) &&
           in_range(error, "transition", (double)lap->transition, 0.0, (double)MAX_TRANSITION_S);
}

typedef struct List {
    const char *name;
    const void *items;
    size_t item_size;
    uint32_t count;
    bool (*is_valid)(const void *item, HsimError *error);
} List;

static bool list_is_valid(const List *list, HsimError *error)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (!list->is_valid((const char *)list->items + i * list->item_size, error)) {
            hsim_error_prefix(error, "%s[%" PRIu32 "].", list->name, i);
            return false;
        }
    }
    return true;
}

static bool sea_is_valid(const HsimSeaDef *def, HsimError *error)
{
    const List lists[] = {
        {"waves", def->waves, sizeof *def->waves, def->wave_count, wave_is_valid},
        {"zones", def->zones, sizeof *def->zones, def->zone_count, zone_is_valid},
        {"stamps", def->stamps, sizeof *def->stamps, def->stamp_count, stamp_is_valid},
        {"lap_weather", def->lap_weather, sizeof *def->lap_weather, def->lap_weather_count,
         lap_is_valid},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (!list_is_valid(&lists[i], error))
            return false;
    }
    return hsim_fields_check(&hsim_sea_state_fields, &def->state, "state", error) == HSIM_OK &&
           within_limits(def, SEA, COUNT_OF(SEA), error) &&
           period_is_valid("set_period", def->set_period, def->set_period > 0.0, error) &&
           period_is_valid("tide_period", def->tide_period, def->tide_period > 0.0, error);
}

HsimStatus hsim_sea_def_check(const HsimSeaDef *def, HsimError *error)
{
    if (sea_is_valid(def, error))
        return HSIM_OK;
    hsim_error_prefix(error, "sea.");
    return fail_as(error, HSIM_ERROR_BAD_TRACK);
}
