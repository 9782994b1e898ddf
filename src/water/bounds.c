#include "water/bounds.h"

/* This exceeds the rounding error of a height. */
#define TOP_MARGIN_M 0.01f
#define LEAST_SLOPE 0.01f
/* The steepest that a smoothstep from 0 to 1 gets. */
#define SMOOTHSTEP_SLOPE 1.5f
/* The outer edge of a wake's ridge is the steepest part of wakes and rings. */
#define WAKE_SLOPE (WAKE_TOP_M / WAKE_EDGE_M)
#define WAKE_TOP_M (WAKE_CAP_START_M + WAKE_CAP_HEADROOM_M)

static void add_bounds(WaterBounds *bounds, float top, float slope)
{
    bounds->top += top;
    bounds->slope += slope;
}

/* Of the open sea's waves, before any pinch. */
static WaterBounds plain_waves(const SeaFrame *frame, float *strain)
{
    WaterBounds waves = {0};
    *strain = 0.0f;
    for (uint32_t i = 0; i < frame->sea->def.wave_count; i++) {
        const WaveNumber *k = &frame->sea->banks[0].numbers[i];
        const WaveFrame *wave = &frame->waves[i];
        const float radians_per_m = TAU_F * hypot_f(k->x, k->z);
        const float amplitude = fabsf(wave->amplitude.value);
        add_bounds(&waves, amplitude, amplitude * radians_per_m);
        *strain += hypot_f(wave->pinch_x.value, wave->pinch_z.value) * radians_per_m;
    }
    return waves;
}

/* Zones fade one bank into another, so the tallest and the steepest bound them all. A pinch
 * steepens a crest by as much as it narrows it. */
static WaterBounds waves_and_zones(const SeaFrame *frame)
{
    const Sea *sea = frame->sea;
    const float shoaling = sea->shore.depth ? SHOAL_MAX_GAIN : 1.0f;
    float strain;
    const WaterBounds waves = plain_waves(frame, &strain);
    WaterBounds most = {0};
    for (uint32_t i = 0; i <= sea->def.zone_count; i++) {
        const float gain = shoaling * sea->banks[i].height_mult;
        const float pinch = min_f(shoaling * frame->banks[i].pinch.value * strain, FOLD_LIMIT);
        most.top = max_f(most.top, gain * waves.top);
        most.slope =
            max_f(most.slope, gain * sea->banks[i].freq_mult * waves.slope / (1.0f - pinch));
    }
    float surges = 0.0f, edge_slope = 0.0f;
    for (uint32_t i = 0; i < sea->def.zone_count; i++) {
        const float surge = frame->banks[1 + i].surge.value;
        const float step = 2.0f * most.top + fabsf(surge);
        surges += max_f(surge, 0.0f);
        edge_slope = max_f(edge_slope, SMOOTHSTEP_SLOPE * step / sea->zones[i].blend_radius);
    }
    if (sea->shore.depth)
        edge_slope += most.top * frame->shore.gain_per_m.value * SHORE_MAX_BED_SLOPE;
    add_bounds(&most, surges, edge_slope);
    return most;
}

WaterBounds hsim_water_bounds(const Water *water)
{
    const SeaFrame *frame = &water->frame;
    WaterBounds bounds = waves_and_zones(frame);
    add_bounds(&bounds, frame->level.value + TOP_MARGIN_M, LEAST_SLOPE);
    if (frame->sea->shore.depth) {
        const float surf = frame->shore.surf_amplitude.value * frame->shore.surf_strength;
        add_bounds(&bounds, surf * (1.0f + SURF_HARMONIC),
                   surf * (1.0f + 2.0f * SURF_HARMONIC) * (TAU_F / SURF_WAVELENGTH_M));
    }
    for (uint32_t i = 0; i < frame->stamp_count; i++)
        bounds.top += frame->sea->stamps[frame->stamps[i].index].amplitude;
    if (frame->stamp_count > 0)
        bounds.slope += frame->sea->most_stamp_slope;
    if (frame->ring_count > 0 || water->trails.count > 0)
        add_bounds(&bounds, WAKE_TOP_M, WAKE_SLOPE);
    return bounds;
}
