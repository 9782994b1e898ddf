#include "water/waves/weather.h"

#define MAX_TRANSITION_TICKS (MAX_TRANSITION_S * HSIM_MAX_TICK_RATE)

static const Field WEATHER[] = {
    FIELD_NESTED(Weather, from, hsim_sea_state_fields),
    FIELD_NESTED(Weather, to, hsim_sea_state_fields),
    FIELD(Weather, elapsed_ticks, 0, MAX_TRANSITION_TICKS),
    FIELD(Weather, duration_ticks, 0, MAX_TRANSITION_TICKS),
};
const FieldTable hsim_weather_fields = FIELD_TABLE(Weather, WEATHER);

static Weather settled_at(HsimSeaState state)
{
    return (Weather){.from = state, .to = state};
}

static bool is_settled(const Weather *weather)
{
    return weather_ticks_left(weather) == 0;
}

static Dual progress_of(const Weather *weather, float lag, uint32_t tick_rate)
{
    if (is_settled(weather))
        return dual_constant(1.0f);
    const Dual ticks = {(float)weather->elapsed_ticks - lag, (float)tick_rate};
    return dual_smoothstep(0.0f, (float)weather->duration_ticks, ticks);
}

/* The result is exactly `to` at the end, and rounding never takes it outside the two values. */
static Dual ease(float from, float to, Dual progress)
{
    if (progress.value >= 1.0f)
        return dual_constant(to);
    const Dual eased = dual_linear(progress, to - from, from);
    return (Dual){clamp_f(eased.value, min_f(from, to), max_f(from, to)), eased.rate};
}

static Dual beaufort_gain(Dual beaufort)
{
    static const float GAINS[HSIM_MAX_BEAUFORT + 1] = {
        0.15f, 0.3f, 0.5f, 0.75f, 1.0f, 1.25f, 1.5f, 1.75f, 2.0f, 2.125f, 2.25f, 2.375f, 2.5f};
    const int32_t force = (int32_t)min_f(beaufort.value, HSIM_MAX_BEAUFORT - 1);
    beaufort.value -= (float)force;
    return dual_linear(beaufort, GAINS[force + 1] - GAINS[force], GAINS[force]);
}

Weather hsim_weather_at_start(const Sea *sea)
{
    HsimSeaState state = sea->def.state;
    if (sea->def.lap_weather_count > 0 && sea->def.lap_weather[0].has_beaufort)
        state.beaufort = sea->def.lap_weather[0].beaufort;
    return settled_at(state);
}

HsimSeaState hsim_weather_now(const Weather *weather)
{
    const Dual progress = progress_of(weather, 0.0f, 0);
    const HsimSeaState *from = &weather->from;
    const HsimSeaState *to = &weather->to;
    return (HsimSeaState){
        .beaufort = ease(from->beaufort, to->beaufort, progress).value,
        .swell_scale = ease(from->swell_scale, to->swell_scale, progress).value,
        .chop_scale = ease(from->chop_scale, to->chop_scale, progress).value,
        .steepness = ease(from->steepness, to->steepness, progress).value,
    };
}

WeatherGains hsim_weather_gains(const Weather *weather, float lag, uint32_t tick_rate)
{
    const Dual progress = progress_of(weather, lag, tick_rate);
    const HsimSeaState *from = &weather->from;
    const HsimSeaState *to = &weather->to;
    const Dual energy = beaufort_gain(ease(from->beaufort, to->beaufort, progress));
    const Dual swell = ease(from->swell_scale, to->swell_scale, progress);
    const Dual chop = ease(from->chop_scale, to->chop_scale, progress);
    return (WeatherGains){
        .bands = {[BAND_SWELL] = dual_mul(swell, energy), [BAND_CHOP] = dual_mul(chop, energy)},
        .steepness = ease(from->steepness, to->steepness, progress),
    };
}

void hsim_weather_age(Weather *weather)
{
    if (!is_settled(weather))
        weather->elapsed_ticks++;
}

void hsim_weather_change(Weather *weather, const HsimSeaState *to, float transition_s,
                         uint32_t tick_rate)
{
    const uint32_t ticks = (uint32_t)round_f(transition_s * (float)tick_rate);
    *weather = (Weather){.from = hsim_weather_now(weather), .to = *to, .duration_ticks = ticks};
}

void hsim_weather_begin_lap(Weather *weather, const Sea *sea, uint32_t lap, uint32_t tick_rate)
{
    if (lap == 0 || lap > sea->def.lap_weather_count)
        return;
    const HsimLapWeather *entry = &sea->def.lap_weather[lap - 1];
    HsimSeaState to = weather->to;
    to.beaufort = entry->has_beaufort ? entry->beaufort : hsim_weather_now(weather).beaufort;
    hsim_weather_change(weather, &to, entry->transition, tick_rate);
}

bool hsim_weather_correct(Weather *weather, const Sea *sea, LapChange change, uint32_t tick_rate)
{
    const uint32_t weather_laps = sea->def.lap_weather_count;
    if (change.to < change.from) {
        /* The lap was begun too soon, so its weather is called off. */
        if (change.from <= weather_laps)
            weather->to.beaufort = weather->from.beaufort;
        return change.from <= weather_laps;
    }
    bool begun = false;
    for (uint32_t lap = change.from + 1; lap <= change.to && lap <= weather_laps; lap++) {
        if (begun)
            *weather = settled_at(weather->to);
        hsim_weather_begin_lap(weather, sea, lap, tick_rate);
        begun = true;
    }
    /* A transition that only one of the two worlds has is a host's, and is left alone. */
    const uint32_t ticks_left = weather_ticks_left(weather);
    const bool shared = begun || (ticks_left > 0 && change.ticks_left > 0);
    if (!shared || change.ticks_left == ticks_left || change.ticks_left > weather->duration_ticks)
        return begun;
    weather->elapsed_ticks = weather->duration_ticks - change.ticks_left;
    return true;
}
