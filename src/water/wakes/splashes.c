#include "water/water.h"

static const Field RING[] = {
    FIELD(SplashRing, x, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
    FIELD(SplashRing, z, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M),
    FIELD(SplashRing, amplitude, 0, RING_MAX_AMPLITUDE_M),
    FIELD(SplashRing, age, 0, RING_LIFE_S),
    FIELD(SplashRing, made_by, 0, HSIM_MAX_BIKES),
};
static const FieldTable RING_FIELDS = FIELD_TABLE(SplashRing, RING);

static const Field SPLASHES[] = {FIELD_NESTED_ARRAY(Splashes, rings, RING_FIELDS)};
const FieldTable hsim_splashes_fields = FIELD_TABLE(Splashes, SPLASHES);

void hsim_splashes_age(Splashes *splashes, const Water *water)
{
    for (SplashRing *ring = splashes->rings; ring < splashes->rings + HSIM_MAX_RINGS; ring++) {
        if (!ring_is_live(ring))
            continue;
        ring->age += water->tick_s;
        if (ring->age >= RING_LIFE_S)
            *ring = (SplashRing){0};
    }
}

static bool is_visible(const SplashRing *ring, const HsimFilter *filters)
{
    return ring_is_live(ring) && maker_is_visible(filters, ring_maker(ring));
}

/* The first that is free, or else the oldest. A hidden ring counts as free, so that the visible
 * ones lie just where they would without it. */
static SplashRing *slot_for_visible(Splashes *splashes, const HsimFilter *filters)
{
    SplashRing *oldest = splashes->rings;
    for (SplashRing *ring = splashes->rings; ring < splashes->rings + HSIM_MAX_RINGS; ring++) {
        if (!is_visible(ring, filters))
            return ring;
        if (ring->age > oldest->age)
            oldest = ring;
    }
    return oldest;
}

/* The last that is free, or else the oldest hidden one. NULL if all are visible. */
static SplashRing *slot_for_hidden(Splashes *splashes, const HsimFilter *filters)
{
    SplashRing *oldest = NULL;
    for (uint32_t i = HSIM_MAX_RINGS; i-- > 0;) {
        SplashRing *ring = &splashes->rings[i];
        if (!ring_is_live(ring))
            return ring;
        if (!is_visible(ring, filters) && (!oldest || ring->age > oldest->age))
            oldest = ring;
    }
    return oldest;
}

bool hsim_splashes_add(Splashes *splashes, const Water *water, int32_t maker, float x, float z,
                       float impact)
{
    const float amplitude =
        min_f(RING_GAIN_S * (impact - RING_MIN_IMPACT_M_S), RING_MAX_AMPLITUDE_M);
    if (amplitude > 0.0f && splashes && water->sea->def.ring_strength > 0.0) {
        const HsimFilter *filters = water->frame.filters;
        SplashRing *ring = maker_is_visible(filters, maker) ? slot_for_visible(splashes, filters)
                                                            : slot_for_hidden(splashes, filters);
        if (ring)
            *ring = (SplashRing){
                .x = x, .z = z, .amplitude = amplitude, .made_by = (uint32_t)(maker + 1)};
    }
    return amplitude > 0.0f;
}

void hsim_splashes_disown(Splashes *splashes, const Water *water, int32_t maker)
{
    for (SplashRing *ring = splashes->rings; ring < splashes->rings + HSIM_MAX_RINGS; ring++) {
        if (ring_maker(ring) != maker)
            continue;
        if (is_visible(ring, water->frame.filters))
            ring->made_by = 0;
        else
            *ring = (SplashRing){0};
    }
}
