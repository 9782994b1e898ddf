#include "water/frame.h"

#include "math/random.h"

/* A seed sets the water's clock ahead by up to this much. */
#define SEED_SPAN_S 65536.0

typedef struct WaterClock {
    double water_s;
    double scale; /* Water seconds per simulated second. */
} WaterClock;

static Dual cycle(WaterClock clock, double period, double phase)
{
    return dual_sin(clock.water_s / period + phase, clock.scale / period);
}

static Dual tide_at(const HsimSeaDef *def, double simulated_s)
{
    if (def->tide_amplitude == 0.0)
        return dual_constant(0.0f);
    const WaterClock clock = {simulated_s, 1.0};
    const double period = def->tide_period > 0.0 ? def->tide_period : 1.0;
    return dual_scale(cycle(clock, period, def->tide_phase), (float)def->tide_amplitude);
}

static bool has_sets(const HsimSeaDef *def)
{
    return def->set_period > 0.0 && def->set_depth > 0.0;
}

static Dual swell_sets(const HsimSeaDef *def, WaterClock clock)
{
    if (!has_sets(def))
        return dual_constant(1.0f);
    return dual_linear(cycle(clock, def->set_period, def->set_phase / TAU), (float)def->set_depth,
                       1.0f);
}

static Dual surge_of(const HsimWaveZone *zone, WaterClock clock)
{
    if (zone->surge_amplitude == 0.0)
        return dual_constant(0.0f);
    return dual_scale(dual_at_least(cycle(clock, zone->surge_period, 0.0), 0.0f),
                      (float)zone->surge_amplitude);
}

static void set_waves(SeaFrame *frame, const Dual gains[BAND_COUNT], WaterClock clock)
{
    const Sea *sea = frame->sea;
    frame->gains_change = gains[BAND_SWELL].rate != 0.0f || gains[BAND_CHOP].rate != 0.0f;
    for (uint32_t i = 0; i < sea->wave_count; i++) {
        const SeaWave *wave = &sea->waves[i];
        const Dual gain = gains[wave->band];
        frame->waves[i] = (WaveFrame){
            .amplitude = dual_scale(gain, wave->amplitude),
            .pinch_x = dual_scale(gain, wave->pinch_x),
            .pinch_z = dual_scale(gain, wave->pinch_z),
            .frequency = (float)(wave->frequency * clock.scale),
        };
    }
}

static float over_bands(const float bounds[BAND_COUNT], const Dual gains[BAND_COUNT])
{
    return bounds[BAND_SWELL] * gains[BAND_SWELL].value +
           bounds[BAND_CHOP] * gains[BAND_CHOP].value;
}

/* The first step moves the rest point by at most the shift, and each later one by at most the
 * strain times the move before. A fourth step changes the height by at most its move times the
 * slope. */
static uint32_t inverse_steps_for(const Sea *sea, const WaveBank *bank, float pinch,
                                  const Dual gains[BAND_COUNT])
{
    _Static_assert(INVERSE_STEPS == 4, "the bound is that of the fourth step");
    const float shoaling = sea->shore.depth ? SHOAL_MAX_GAIN : 1.0f;
    const float strain = shoaling * pinch * over_bands(sea->most_strain, gains);
    const float move =
        shoaling * pinch * over_bands(sea->most_shift, gains) * strain * strain * strain;
    const float slope = shoaling * bank->height_mult * over_bands(sea->most_slope, gains) +
                        sea->most_stamp_slope / bank->freq_mult;
    return move * slope < INVERSE_TOLERANCE_M ? INVERSE_STEPS - 1 : INVERSE_STEPS;
}

/* `band_gains` includes the swell sets, which the fold limit leaves out. */
static void set_pinches(SeaFrame *frame, const WeatherGains *gains,
                        const Dual band_gains[BAND_COUNT])
{
    const Sea *sea = frame->sea;
    const Dual sharpness =
        dual_add(dual_scale(gains->bands[BAND_SWELL], sea->sharpness[BAND_SWELL]),
                 dual_scale(gains->bands[BAND_CHOP], sea->sharpness[BAND_CHOP]));
    for (uint32_t b = 0; b <= sea->def.zone_count; b++) {
        BankFrame *bank = &frame->banks[b];
        bank->pinch =
            dual_scale(gains->steepness, sea->banks[b].height_mult * sea->banks[b].freq_mult);
        if (bank->pinch.value * sharpness.value > FOLD_LIMIT)
            bank->pinch = dual_divide_into(FOLD_LIMIT, sharpness);
        bank->inverse_steps = inverse_steps_for(sea, &sea->banks[b], bank->pinch.value, band_gains);
    }
}

/* The sizes of the waves. Most seas are steady, and keep them from one frame to the next. */
static void set_sizes(SeaFrame *frame, const Sea *sea, const FrameTime *instant,
                      const Weather *weather, WaterClock clock)
{
    const bool is_steady = weather_ticks_left(weather) == 0 && !has_sets(&sea->def);
    if (is_steady && frame->is_steady && frame->sea == sea &&
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits must be the same. */
        memcmp(&frame->state, &weather->to, sizeof frame->state) == 0)
        return;
    const WeatherGains gains = hsim_weather_gains(weather, instant->lag, instant->tick_rate);
    const Dual sets = swell_sets(&sea->def, clock);
    const Dual band_gains[BAND_COUNT] = {dual_mul(gains.bands[BAND_SWELL], sets),
                                         dual_mul(gains.bands[BAND_CHOP], sets)};
    frame->sea = sea;
    frame->is_steady = is_steady;
    frame->state = weather->to;
    frame->swell_gain = band_gains[BAND_SWELL];
    set_waves(frame, band_gains, clock);
    set_pinches(frame, &gains, band_gains);
}

static void set_phases(SeaFrame *frame, WaterClock clock)
{
    const Sea *sea = frame->sea;
    for (uint32_t b = 0; b <= sea->def.zone_count; b++) {
        const HsimWaveZone *zone = b > 0 ? &sea->def.zones[b - 1] : NULL;
        BankFrame *bank = &frame->banks[b];
        const double time = zone ? clock.water_s * zone->freq_mult : clock.water_s;
        for (uint32_t first = 0; first < sea->wave_count; first += WAVE_GROUP) {
            const SeaWave *waves = &sea->waves[first];
            float *phases = &bank->phases[first];
            for (size_t i = 0; i < WAVE_GROUP; i++)
                phases[i] = (float)wrap_turns(waves[i].phase - waves[i].frequency * time);
        }
        bank->surge = zone ? surge_of(zone, clock) : dual_constant(0.0f);
    }
}

static ShoreFrame shore_at(const Sea *sea, Dual swell_gain, Dual tide, WaterClock clock)
{
    const Dual swell = dual_scale(swell_gain, sea->swell_size);
    /* However big the swell, it has its full size by the depth at which shoaling ends. */
    const Dual breaking = dual_clamp(swell, BREAKING_MIN_SWELL_M, BREAKING_RATIO * SHOAL_DEPTH_M);
    const Dual drive =
        dual_clamp(dual_scale(swell, 1.0f / SURF_SWELL_M), SURF_MIN_DRIVE, SURF_MAX_DRIVE);
    const double frequency = (double)SURF_SPEED_M_S / (double)SURF_WAVELENGTH_M;
    return (ShoreFrame){
        .tide = tide,
        .gain_per_m = dual_divide_into(BREAKING_RATIO, breaking),
        .surf_amplitude = dual_scale(drive, SURF_AMPLITUDE_M),
        .surf_phase = {(float)wrap_turns(frequency * clock.water_s),
                       (float)(frequency * clock.scale)},
        .surf_strength = (float)sea->def.shore_strength,
    };
}

static void set_stamps(SeaFrame *frame, WaterClock clock)
{
    const Sea *sea = frame->sea;
    frame->stamp_count = 0;
    for (uint32_t i = 0; i < sea->def.stamp_count; i++) {
        const HsimWaveStamp *stamp = &sea->def.stamps[i];
        const float run_up = sea->stamps[i].run_up;
        const float run_out = STAMP_RUN_OUT * run_up;
        const double cycles = clock.water_s / stamp->period + stamp->phase;
        const double travelled = (cycles - floor_d(cycles)) * stamp->speed * stamp->period;
        const Dual crest = {(float)(travelled - (double)run_up),
                            (float)(stamp->speed * clock.scale)};
        if (crest.value >= run_out)
            continue;
        const Dual life = dual_mul(dual_smoothstep(-run_up, -STAMP_GROWN * run_up, crest),
                                   dual_smoothstep(run_out, STAMP_FADING * run_out, crest));
        frame->stamps[frame->stamp_count++] = (StampFrame){i, crest, life};
    }
}

static RingFrame ring_at(const SplashRing *ring, Dual age, float strength)
{
    const Dual radius = dual_scale(age, RING_SPEED_M_S);
    const Dual left = dual_linear(age, -1.0f / RING_LIFE_S, 1.0f);
    const Dual life = dual_mul(dual_smoothstep(0.0f, RING_GROWTH_S, age), dual_mul(left, left));
    const Dual spread = dual_sqrt(dual_linear(radius, 1.0f, 1.0f));
    const Dual height = dual_mul(life, dual_divide_into(ring->amplitude * strength, spread));
    return (RingFrame){ring->x, ring->z, radius, height, ring_maker(ring)};
}

static void set_rings(SeaFrame *frame, const Splashes *splashes, const FrameTime *instant)
{
    const HsimSeaDef *def = &frame->sea->def;
    const float tick_s = water_tick_s(frame->sea, instant->tick_rate);
    frame->ring_count = 0;
    for (const SplashRing *ring = splashes->rings; ring < splashes->rings + HSIM_MAX_RINGS;
         ring++) {
        if (!ring_is_live(ring))
            continue;
        const Dual age = {ring->age - instant->lag * tick_s, (float)def->time_scale};
        if (age.value > 0.0f && age.value < RING_LIFE_S)
            frame->rings[frame->ring_count++] = ring_at(ring, age, (float)def->ring_strength);
    }
}

void hsim_sea_frame(SeaFrame *frame, const Sea *sea, const FrameTime *instant,
                    const Weather *weather, const Splashes *splashes)
{
    ASSERT(instant->lag >= 0.0f && instant->lag <= 1.0f);
    const HsimSeaDef *def = &sea->def;
    const double simulated_s = ((double)instant->tick - (double)instant->lag) / instant->tick_rate;
    const double head_start_s =
        instant->seed == 0 ? 0.0 : SEED_SPAN_S * (double)random_share(instant->seed, 0);
    const WaterClock clock = {simulated_s * def->time_scale + head_start_s, def->time_scale};

    const Dual tide = tide_at(def, simulated_s);
    set_sizes(frame, sea, instant, weather, clock);
    frame->level = dual_linear(tide, 1.0f, (float)def->level);
    frame->scallop_phase =
        (float)wrap_turns(clock.water_s * ((double)WAKE_SCALLOP_RAD_PER_S / TAU));
    set_phases(frame, clock);
    if (sea->shore.depth)
        frame->shore = shore_at(sea, frame->swell_gain, tide, clock);
    set_stamps(frame, clock);
    set_rings(frame, splashes, instant);
}
