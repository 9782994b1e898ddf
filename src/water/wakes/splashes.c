#include "water/water.h"

static const Field RING[] = {
    FIELD(SplashRing, x, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
    FIELD(SplashRing, z, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
    FIELD(SplashRing, amplitude, 0, RING_MAX_AMPLITUDE_M),
    FIELD(SplashRing, age, 0, RING_LIFE_S),
};
static const FieldTable RING_FIELDS = FIELD_TABLE(SplashRing, RING);

static const Field SPLASHES[] = {FIELD_NESTED_ARRAY(Splashes, rings, RING_FIELDS)};
const FieldTable hsim_splashes_fields = FIELD_TABLE(Splashes, SPLASHES);

void hsim_splashes_age(Splashes *splashes, const Water *water)
{
    for (SplashRing *ring = splashes->rings; ring < splashes->rings + HSIM_MAX_RINGS; ring++) {
        if (ring->amplitude == 0.0f)
            continue;
        ring->age += water->tick_s;
        if (ring->age >= RING_LIFE_S)
            *ring = (SplashRing){0};
    }
}

/* The first that is free, or else the oldest. */
static SplashRing *slot_to_fill(Splashes *splashes)
{
    SplashRing *oldest = splashes->rings;
    for (SplashRing *ring = splashes->rings; ring < splashes->rings + HSIM_MAX_RINGS; ring++) {
        if (ring->amplitude == 0.0f)
            return ring;
        if (ring->age > oldest->age)
            oldest = ring;
    }
    return oldest;
}

bool hsim_splashes_add(Splashes *splashes, const Water *water, float x, float z, float impact)
{
    const float amplitude =
        min_f(RING_GAIN_S * (impact - RING_MIN_IMPACT_M_S), RING_MAX_AMPLITUDE_M);
    if (amplitude > 0.0f && splashes && water->sea->def.ring_strength > 0.0)
        *slot_to_fill(splashes) = (SplashRing){.x = x, .z = z, .amplitude = amplitude};
    return amplitude > 0.0f;
}
