/* Finding room for the route in a gate, and on each side of it. */
#include "course/layout.h"
#include "route/planner.h"

/* A crossing has this much free floor on both sides, and more on one, or it is inside a solid. */
#define MIN_LEAD_M 1.0f
#define ESCAPE_M 12.0f
/* Crossings are tried up to this far apart, and this near to the posts. */
#define CROSSING_PITCH_M 1.5f
#define CROSSING_TO_POST_M 1.0f

enum {
    MAX_CROSSINGS_EACH_SIDE = 16
};

HsimVec3 hsim_gate_lead(const Land *land, HsimVec3 crossing, Vec2 way, float length)
{
    const HsimVec3 wanted = vec2_move(crossing, way, length);
    const LandSweep sweep = hsim_land_sweep(land, crossing, wanted, false);
    if (sweep.stop == LAND_ARRIVED)
        return sweep.end;
    const float free = level_distance(crossing, sweep.end);
    const float lead = min_f(max_f(0.5f * free, 0.5f * MIN_LEAD_M), fabsf(length));
    const HsimVec3 near = vec2_move(crossing, way, copysignf(lead, length));
    const LandSweep shorter = hsim_land_sweep(land, crossing, near, false);
    return shorter.stop == LAND_ARRIVED ? shorter.end : near;
}

static bool is_good_crossing(const Land *land, const Gate *gate, HsimVec3 place)
{
    if (place.y > gate->position.y + gate->height ||
        (!gate->afloat && place.y < gate->position.y - MAX_GATE_CLEARANCE_M))
        return false;
    uint32_t walls = 0;
    for (uint32_t side = 0; side < 2; side++) {
        const HsimVec3 far = vec2_move(place, gate_forward(gate), side ? ESCAPE_M : -ESCAPE_M);
        const LandSweep sweep = hsim_land_sweep(land, place, far, false);
        if (sweep.stop == LAND_WALL && level_distance(place, sweep.end) < MIN_LEAD_M)
            return false;
        walls += sweep.stop == LAND_WALL;
    }
    return walls < 2;
}

bool hsim_gate_next_crossing(const Land *land, const Gate *gate, uint32_t *index, HsimVec3 *place)
{
    const float reach = max_f(gate->half_width - CROSSING_TO_POST_M, 0.0f);
    const uint32_t steps =
        reach > 0.0f ? 1 + (uint32_t)min_f(reach / CROSSING_PITCH_M, MAX_CROSSINGS_EACH_SIDE) : 0;
    while (*index <= 2 * steps) {
        const uint32_t step = (*index + 1) / 2;
        const float across = step > 0 ? reach * (float)step / (float)steps : 0.0f;
        const float side = (*index)++ % 2 ? 1.0f : -1.0f;
        *place =
            hsim_land_settle(land, vec_add_scaled(gate->position, gate->axes.x, side * across));
        if (is_good_crossing(land, gate, *place))
            return true;
    }
    return false;
}

HsimVec3 hsim_gate_crossing(const Land *land, const Gate *gate)
{
    const HsimVec3 middle = hsim_land_settle(land, gate->position);
    if (hsim_land_is_open_water(land, middle, gate->half_width + ESCAPE_M))
        return middle;
    uint32_t index = 0;
    HsimVec3 place;
    return hsim_gate_next_crossing(land, gate, &index, &place) ? place : middle;
}
