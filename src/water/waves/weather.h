/* The sea state, on its way from one value to another. Part of the state block. */
#ifndef HSIM_WATER_WAVES_WEATHER_H
#define HSIM_WATER_WAVES_WEATHER_H

#include "math/dual.h"
#include "water/sea.h"
#include "water/sea_def.h"

typedef struct Weather {
    HsimSeaState from, to;
    uint32_t elapsed_ticks, duration_ticks;
} Weather;

extern const FieldTable hsim_weather_fields;

/* What a sea state does to the waves. */
typedef struct WeatherGains {
    Dual bands[BAND_COUNT];
    Dual steepness;
} WeatherGains;

Weather hsim_weather_at_start(const Sea *sea);
HsimSeaState hsim_weather_now(const Weather *weather);
/* As they were `lag` ticks ago, from 0 to 1. */
WeatherGains hsim_weather_gains(const Weather *weather, float lag, uint32_t tick_rate);

void hsim_weather_age(Weather *weather);
void hsim_weather_change(Weather *weather, const HsimSeaState *to, float transition_s,
                         uint32_t tick_rate);
/* The leader has started `lap`, counted from 1. */
void hsim_weather_begin_lap(Weather *weather, const Sea *sea, uint32_t lap, uint32_t tick_rate);

/* A server's word on the leader's lap, which was `from` here and is `to`, counted from 1. */
typedef struct LapChange {
    uint32_t from, to;
    uint32_t ticks_left; /* Of the server's transition. */
} LapChange;

/* Makes the laps' weather agree with the server's, and returns whether that changed anything. */
bool hsim_weather_correct(Weather *weather, const Sea *sea, LapChange change, uint32_t tick_rate);

/* The ticks until the sea has settled. */
static inline uint32_t weather_ticks_left(const Weather *weather)
{
    return weather->elapsed_ticks < weather->duration_ticks
               ? weather->duration_ticks - weather->elapsed_ticks
               : 0;
}

#endif
