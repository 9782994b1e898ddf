#include "water/bounds.h"

/* This exceeds the rounding error of a height. */
#define TOP_MARGIN_M 0.01f
/* This exceeds the rounding error of the place where a feature ends. */
#define REACH_MARGIN_M 1.0f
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

/* The open sea's waves. Their height and slope are those before any pinch. */
typedef struct OpenWaveBounds {
    float top, slope;
    float shift, strain; /* Sideways in m, and its gradient. */
} OpenWaveBounds;

static OpenWaveBounds open_waves(const SeaFrame *frame)
{
    OpenWaveBounds waves = {0};
    for (uint32_t i = 0; i < frame->sea->def.wave_count; i++) {
        const WaveNumber *k = &frame->sea->banks[0].numbers[i];
        const WaveFrame *wave = &frame->waves[i];
        const float radians_per_m = TAU_F * hypot_f(k->x, k->z);
        const float amplitude = fabsf(wave->amplitude.value);
        const float pinch = hypot_f(wave->pinch_x.value, wave->pinch_z.value);
        waves.top += amplitude;
        waves.slope += amplitude * radians_per_m;
        waves.shift += pinch;
        waves.strain += pinch * radians_per_m;
    }
    return waves;
}

/* Zones fade one bank into another, so the tallest and the steepest bound them all. A pinch
 * steepens a crest by as much as it narrows it. */
static WaterBounds waves_and_zones(const SeaFrame *frame, OpenWaveBounds waves)
{
    const Sea *sea = frame->sea;
    const float shoaling = sea->shore.depth ? SHOAL_MAX_GAIN : 1.0f;
    WaterBounds most = {0};
    for (uint32_t i = 0; i <= sea->def.zone_count; i++) {
        const float gain = shoaling * sea->banks[i].height_mult;
        const float pinch =
            min_f(shoaling * frame->banks[i].pinch.value * waves.strain, FOLD_LIMIT);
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

static float reach_of(float x, float z, float radius)
{
    return max_f(fabsf(x), fabsf(z)) + radius;
}

/* The bed falls away beyond the shore's field, until it is too deep to change the waves. */
static float shore_reach(const Shore *shore, float tide)
{
    const float shelf = max_f(SHOAL_DEPTH_M - shore->min_depth - tide, 0.0f) / SHORE_MAX_BED_SLOPE;
    return max_f(reach_of(shore->origin_x, shore->origin_z, shelf),
                 reach_of(shore->origin_x + SHORE_CELLS * shore->cell_x,
                          shore->origin_z + SHORE_CELLS * shore->cell_z, shelf));
}

/* A stamp rides on the waves, which may carry it sideways by `shift`. */
static float local_reach(const SeaFrame *frame, float shift)
{
    const Sea *sea = frame->sea;
    float reach = sea->shore.depth ? shore_reach(&sea->shore, frame->shore.tide.value) : 0.0f;
    for (const SeaZone *zone = sea->zones; zone < sea->zones + sea->def.zone_count; zone++) {
        const float radius = zone->half_width + zone->half_depth + zone->blend_radius;
        reach = max_f(reach, reach_of(zone->x, zone->z, radius));
    }
    for (uint32_t i = 0; i < frame->stamp_count; i++) {
        const SeaStamp *stamp = &sea->stamps[frame->stamps[i].index];
        const float across = fabsf(frame->stamps[i].crest.value) + RIDGE_CUT * stamp->width;
        reach = max_f(reach, reach_of(stamp->x, stamp->z, stamp->length + across + shift));
    }
    return reach + REACH_MARGIN_M;
}

WaterBounds hsim_water_bounds(const Water *water)
{
    const SeaFrame *frame = &water->frame;
    const OpenWaveBounds waves = open_waves(frame);
    WaterBounds bounds = waves_and_zones(frame, waves);
    bounds.local_reach = local_reach(frame, waves.shift * frame->banks[0].pinch.value);
    bounds.open_top = waves.top + frame->level.value + TOP_MARGIN_M;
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
    if (frame->ring_count > 0 || water->trails.count > 0) {
        add_bounds(&bounds, WAKE_TOP_M, WAKE_SLOPE);
        bounds.open_top += WAKE_TOP_M;
    }
    return bounds;
}
