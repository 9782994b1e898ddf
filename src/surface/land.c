#include "surface/land.h"

/* Ground whose normal rises less than this, 45 degrees, is a wall. */
#define MIN_FLOOR_NORMAL_Y 0.7f
/* A bike needs this much air over a floor. Anything lower over a position is the real floor. */
#define HEADROOM_M 2.0f

enum {
    /* Each climbs one step, so this bounds the height of a hill between two places. */
    MAX_CLIMBS = 64,
    MAX_FLOORS = 4,
    CLEARANCE_RAYS = 8
};

static HsimVec3 raised(HsimVec3 place, float height)
{
    return (HsimVec3){place.x, place.y + height, place.z};
}

HsimVec3 hsim_land_drop(const Land *land, HsimVec3 from)
{
    HsimVec3 place = {from.x, land->sea_level, from.z};
    if (from.y > land->sea_level) {
        const GroundHit drop = surface_cast_down(land->surface, from, land->sea_level);
        if (drop.triangle != NO_TRIANGLE)
            place.y = drop.height;
    }
    return place;
}

HsimVec3 hsim_land_settle(const Land *land, HsimVec3 position)
{
    HsimVec3 place = hsim_land_drop(land, raised(position, WALK_STEP_M));
    for (uint32_t i = 0; i < MAX_FLOORS; i++)
        place = hsim_land_drop(land, raised(place, HEADROOM_M));
    return place;
}

bool hsim_land_walk(const Land *land, HsimVec3 from, HsimVec3 *to)
{
    const Vec2 way = vec2_unit(vec2_between(from, *to));
    for (uint32_t climb = 0; climb < MAX_CLIMBS; climb++) {
        const HsimRay ray = {
            raised(from, WALK_STEP_M), {way.x, 0.0f, way.z}, vec2_length(vec2_between(from, *to))};
        const HsimRayHit hit = surface_cast(land->surface, &ray);
        if (!hit.hit) {
            *to = hsim_land_drop(land, (HsimVec3){to->x, ray.origin.y, to->z});
            return true;
        }
        if (hit.normal.y < MIN_FLOOR_NORMAL_Y)
            return false;
        from = hit.position;
    }
    return false;
}

bool hsim_land_is_open_water(const Land *land, HsimVec3 place, float reach)
{
    const Box box = {{place.x - reach, land->sea_level, place.z - reach},
                     {place.x + reach, land->sea_level + HEADROOM_M, place.z + reach}};
    return place.y <= land->sea_level && !surface_has_ground_in(land->surface, &box);
}

bool hsim_land_is_clear(const Land *land, HsimVec3 place, float reach)
{
    for (uint32_t i = 0; i < CLEARANCE_RAYS; i++) {
        HsimVec3 beside = vec2_move(place, vec2_forward((float)i * TAU_F / CLEARANCE_RAYS), reach);
        if (!hsim_land_walk(land, place, &beside) || beside.y < place.y - reach)
            return false;
    }
    return true;
}
