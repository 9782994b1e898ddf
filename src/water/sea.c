#include "water/sea.h"

#include "base/memory.h"
#include "math/precise.h"
#include "water/sea_def.h"

typedef struct WaveDirection {
    double x, z;
} WaveDirection;

static WaveDirection travel_turned_by(const HsimWave *wave, PreciseSinCos angle)
{
    return (WaveDirection){wave->dir_x * angle.cos - wave->dir_z * angle.sin,
                           wave->dir_x * angle.sin + wave->dir_z * angle.cos};
}

static void lay_out_waves(Sea *sea)
{
    const HsimSeaDef *def = &sea->def;
    sea->wave_count = (def->wave_count + WAVE_GROUP - 1) / WAVE_GROUP * WAVE_GROUP;
    const PreciseSinCos pinch_bearing = hsim_sin_cos(def->bearing + def->pinch_angle);
    for (uint32_t i = 0; i < def->wave_count; i++) {
        const HsimWave *wave = &def->waves[i];
        const WaveBand band =
            wave->wavelength >= (double)SWELL_WAVELENGTH_M ? BAND_SWELL : BAND_CHOP;
        const WaveDirection direction = travel_turned_by(wave, pinch_bearing);
        const double pinch = wave->q_base * wave->amplitude;
        sea->waves[i] = (SeaWave){
            .band = band,
            .amplitude = snap_to_zero((float)wave->amplitude),
            .pinch_x = snap_to_zero((float)(pinch * direction.x)),
            .pinch_z = snap_to_zero((float)(pinch * direction.z)),
            .phase = wave->phase / TAU,
            .frequency = wave->speed / wave->wavelength,
        };
        sea->sharpness[band] += (float)(fabs(pinch) * TAU / wave->wavelength);
        const double length = sqrt(direction.x * direction.x + direction.z * direction.z);
        const double radians_per_m = length * TAU / wave->wavelength;
        sea->most_shift[band] += (float)(fabs(pinch) * length);
        sea->most_strain[band] += (float)(fabs(pinch) * length * radians_per_m);
        sea->most_slope[band] += (float)(fabs(wave->amplitude) * radians_per_m);
        if (band == BAND_SWELL)
            sea->swell_size += (float)fabs(wave->amplitude);
    }
}

static void lay_out_bank(WaveBank *bank, const HsimSeaDef *def, double bearing, double height_mult,
                         double freq_mult)
{
    const PreciseSinCos turn = hsim_sin_cos(bearing - def->bearing);
    bank->turn_cos = (float)turn.cos;
    bank->turn_sin = (float)turn.sin;
    bank->height_mult = (float)height_mult;
    bank->freq_mult = (float)freq_mult;

    const PreciseSinCos heading = hsim_sin_cos(bearing);
    for (uint32_t i = 0; i < def->wave_count; i++) {
        const WaveDirection direction = travel_turned_by(&def->waves[i], heading);
        const double x = direction.x * freq_mult / def->waves[i].wavelength;
        const double z = direction.z * freq_mult / def->waves[i].wavelength;
        bank->numbers[i] = (WaveNumber){
            .x = snap_to_zero((float)x),
            .z = snap_to_zero((float)z),
            .cell_x = (float)wrap_turns(x * (double)PHASE_CELL_M),
            .cell_z = (float)wrap_turns(z * (double)PHASE_CELL_M),
        };
    }
}

static SeaZone lay_out_zone(const HsimWaveZone *zone)
{
    const PreciseSinCos yaw = hsim_sin_cos(zone->yaw);
    return (SeaZone){
        .x = (float)zone->x,
        .z = (float)zone->z,
        .yaw_cos = (float)yaw.cos,
        .yaw_sin = (float)yaw.sin,
        .half_width = (float)zone->half_width,
        .half_depth = (float)zone->half_depth,
        .blend_radius = (float)zone->blend_radius,
    };
}

static SeaStamp lay_out_stamp(const HsimWaveStamp *stamp)
{
    const double length = hsim_stamp_length(stamp);
    const double run_up_that_fits = stamp->speed * stamp->period / (1.0 + (double)STAMP_RUN_OUT);
    return (SeaStamp){
        .x = (float)stamp->x0,
        .z = (float)stamp->z0,
        .along_x = (float)((stamp->x1 - stamp->x0) / length),
        .along_z = (float)((stamp->z1 - stamp->z0) / length),
        .length = (float)length,
        .width = (float)stamp->width,
        .amplitude = (float)stamp->amplitude,
        .run_up = min_f((float)stamp->approach, (float)run_up_that_fits),
    };
}

static void lay_out(Sea *sea)
{
    const HsimSeaDef *def = &sea->def;
    lay_out_waves(sea);
    lay_out_bank(&sea->banks[0], def, def->bearing, 1.0, 1.0);
    for (uint32_t i = 0; i < def->zone_count; i++) {
        const HsimWaveZone *zone = &def->zones[i];
        lay_out_bank(&sea->banks[1 + i], def, zone->has_bearing ? zone->bearing : def->bearing,
                     zone->height_mult, zone->freq_mult);
        sea->zones[i] = lay_out_zone(zone);
    }
    for (uint32_t i = 0; i < def->stamp_count; i++) {
        sea->stamps[i] = lay_out_stamp(&def->stamps[i]);
        sea->most_stamp_slope +=
            sea->stamps[i].amplitude / min_f(sea->stamps[i].width, STAMP_END_FADE_M / 2);
    }
}

Sea *hsim_sea_create(const HsimSeaDef *def, const Triangle *ground, size_t triangle_count,
                     const HsimAllocator *allocator, HsimError *error)
{
    Sea *sea = hsim_allocate(allocator, 1, sizeof *sea, error);
    if (!sea)
        return NULL;
    sea->def = *def;
    if (hsim_shore_bake(&sea->shore, def, ground, triangle_count, allocator, error) != HSIM_OK) {
        hsim_sea_destroy(sea, allocator);
        return NULL;
    }
    lay_out(sea);
    hsim_wake_fit_amplitude(&sea->wake_amplitude);
    return sea;
}

void hsim_sea_destroy(Sea *sea, const HsimAllocator *allocator)
{
    if (!sea)
        return;
    hsim_release(allocator, sea->shore.depth);
    hsim_release(allocator, sea);
}
