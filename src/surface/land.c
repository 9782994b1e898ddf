#include "surface/land.h"

/* A bike needs this much air over a floor. Anything lower over a position is the real floor. */
#define HEADROOM_M 2.0f
/* A sweep moves a sphere as wide as a hull, which fills the space from a step up to the headroom.
 */
#define SWEEP_RADIUS_M 0.45f
#define SWEEP_HEIGHT_M (0.5f * (WALK_STEP_M + HEADROOM_M))
/* It samples the floor this often. A bike is longer, and so bridges any gap that is missed. */
#define SWEEP_STEP_M 1.5f

enum {
    /* Each climbs one step, so this bounds the height of a hill between two places. */
    MAX_CLIMBS = 64,
    MAX_FLOORS = 4,
    CLEARANCE_RAYS = 8
};

HsimVec3 hsim_land_cast_down(const Land *land, HsimVec3 from)
{
    HsimVec3 place = {from.x, land->sea_level, from.z};
    if (from.y > land->sea_level) {
        const GroundHit hit = surface_cast_down(land->surface, from, land->sea_level);
        if (hit.triangle != NO_TRIANGLE)
            place.y = hit.height;
    }
    return place;
}

HsimVec3 hsim_land_settle(const Land *land, HsimVec3 position)
{
    HsimVec3 place = hsim_land_cast_down(land, land_raised(position, WALK_STEP_M));
    for (uint32_t i = 0; i < MAX_FLOORS; i++)
        place = hsim_land_cast_down(land, land_raised(place, HEADROOM_M));
    return place;
}

bool hsim_land_walk(const Land *land, HsimVec3 from, HsimVec3 *to)
{
    const Vec2 way = vec2_unit(vec2_between(from, *to));
    for (uint32_t climb = 0; climb < MAX_CLIMBS; climb++) {
        const HsimRay ray = {
            land_raised(from, WALK_STEP_M), {way.x, 0.0f, way.z}, level_distance(from, *to)};
        const HsimRayHit hit = surface_cast(land->surface, &ray);
        if (!hit.hit) {
            *to = hsim_land_cast_down(land, (HsimVec3){to->x, ray.origin.y, to->z});
            return true;
        }
        if (hit.normal.y < MIN_FLOOR_NORMAL_Y)
            return false;
        from = hit.position;
    }
    return false;
}

static bool is_water_between(const Land *land, HsimVec3 from, HsimVec3 to, float reach)
{
    if (from.y > land->sea_level)
        return false;
    Box box = box_widen(box_between(from, to), (HsimVec3){reach, 0.0f, reach});
    box.min.y = land->sea_level;
    box.max.y = land->sea_level + HEADROOM_M;
    return !surface_has_ground_in(land->surface, &box);
}

static bool is_on_steep_face(const Land *land, HsimVec3 place)
{
    const HsimRay down = {land_raised(place, WALK_STEP_M), {0.0f, -1.0f, 0.0f}, HEADROOM_M};
    const HsimRayHit hit = surface_cast(land->surface, &down);
    return hit.hit && hit.normal.y < MIN_FLOOR_NORMAL_Y;
}

static bool hull_touches(const Land *land, HsimVec3 place, HsimVec3 half_path)
{
    const Capsule hull = {land_raised(place, SWEEP_HEIGHT_M), half_path, SWEEP_RADIUS_M};
    return surface_touches(land->surface, &hull);
}

/* A drop may end right at the foot of its own cliff, which is no obstacle to riding on. */
static bool leaves_wall(const Land *land, HsimVec3 from, HsimVec3 to)
{
    return hull_touches(land, from, (HsimVec3){0}) && !hull_touches(land, to, (HsimVec3){0});
}

/* One step of a sweep. It sets `to->y`, as a walk does. */
static LandStop sweep_step(const Land *land, HsimVec3 from, HsimVec3 *to)
{
    const float most = max_f(WALK_STEP_M, level_distance(from, *to));
    if (!hsim_land_walk(land, from, to) || to->y - from.y > most)
        return LAND_WALL;
    /* A walk alone could zigzag up any slope. */
    if (to->y > from.y && is_on_steep_face(land, *to) && is_on_steep_face(land, from))
        return LAND_WALL;
    const bool edge = from.y - to->y > most;
    HsimVec3 half = vec_scale(vec_sub(*to, from), 0.5f);
    half.y = edge ? 0.0f : half.y;
    if (hull_touches(land, vec_add(from, half), half) && !leaves_wall(land, from, *to))
        return LAND_WALL;
    return edge ? LAND_EDGE : LAND_ARRIVED;
}

LandSweep hsim_land_sweep(const Land *land, HsimVec3 from, HsimVec3 to, bool over_edges)
{
    LandSweep sweep = {.stop = LAND_ARRIVED, .end = from};
    const uint32_t count = 1 + (uint32_t)(level_distance(from, to) / SWEEP_STEP_M);
    /* Open water is crossed many steps at a time. The stride halves near ground. */
    uint32_t stride = count;
    for (uint32_t done = 0; done < count; sweep.steps++) {
        stride = sweep.end.y > land->sea_level ? 1 : (uint32_t)min_size(stride, count - done);
        HsimVec3 next =
            done + stride == count ? to : vec_lerp(from, to, (float)(done + stride) / (float)count);
        if (is_water_between(land, sweep.end, next, SWEEP_RADIUS_M)) {
            sweep.end = (HsimVec3){next.x, land->sea_level, next.z};
            done += stride;
            stride *= 2;
        } else if (stride > 1) {
            stride /= 2;
        } else {
            const LandStop stop = sweep_step(land, sweep.end, &next);
            if (stop == LAND_WALL || (stop == LAND_EDGE && !over_edges)) {
                sweep.stop = stop;
                break;
            }
            if (stop == LAND_EDGE)
                sweep.fall = max_f(sweep.fall, sweep.end.y - next.y);
            sweep.end = next;
            done++;
        }
    }
    return sweep;
}

bool hsim_land_connects(const Land *land, HsimVec3 from, HsimVec3 to)
{
    const LandSweep sweep = hsim_land_sweep(land, from, to, false);
    return sweep.stop == LAND_ARRIVED && land_same_level(sweep.end, to);
}

Box hsim_land_bounds(const Land *land)
{
    return hsim_surface_bounds(land->surface);
}

bool hsim_land_is_open_water(const Land *land, HsimVec3 place, float reach)
{
    return is_water_between(land, place, place, reach);
}

bool hsim_land_is_clear(const Land *land, HsimVec3 place, float reach)
{
    for (uint32_t i = 0; i < CLEARANCE_RAYS; i++) {
        HsimVec3 beside =
            vec2_move(place, vec2_forward((float)i * TAU_F / (float)CLEARANCE_RAYS), reach);
        if (!hsim_land_walk(land, place, &beside) || beside.y < place.y - reach)
            return false;
    }
    return true;
}
