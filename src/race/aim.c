/* The AI's eyes: where a bike should head. */
#include "race/driver.h"

/* Chasing a far point cuts corners, so a tight bend or a narrow way draws the target in. */
#define LOOK_SHARE_OF_RADIUS 0.63f
#define LOOK_PER_M_OF_WIDTH 2.5f
/* Weaving takes this much width, and stops this far outside it. */
#define WEAVING_WIDTH_M 10.0f
#define WEAVING_OVERRUN_M 0.7f

/* It aims this far inside a gate's posts, but keeps this share of a narrow gate. */
#define POST_MARGIN_M 2.5f
#define LEAST_SHARE_OF_GATE 0.3f
/* Near the gate, moving the crossing a little would take moving the target a long way. */
#define MAX_GATE_LEVERAGE 3.0f
/* From farther to the side than this, 63 degrees, it goes back and comes again. */
#define MAX_APPROACH_TANGENT 2.0f
/* For another try at a gate it goes back at least this far. */
#define RUN_UP_M 7.0f
/* Within range of a gate that it has missed, it slows as if for a bend of this share of the
 * distance to its run-up, and so cannot end up circling it. */
#define RETRY_RANGE_M 25.0f
#define RETRY_RADIUS_SHARE 0.5f

/* With no course it turns for home this near to the world's limit, and away from an obstacle by
 * this much of each metre. */
#define CRUISE_LIMIT_M (HSIM_WORLD_LIMIT_M - 1000.0f)
#define CRUISE_SWERVE 0.25f

enum {
    MAX_STRETCHES_AHEAD = 64
};

/* The point `x` to starboard of a gate's middle and `z` beyond it. */
static HsimVec3 about_gate(const Gate *gate, float x, float z)
{
    const Flat forward = gate_forward(gate);
    return flat_move(flat_move(gate->position, forward, z), flat_starboard(forward), x);
}

/* The route leads through the gate, but a bike that is off it may not be heading there. */
static void aim_through_gate(const Gate *gate, const Bike *bike, bool missed, Aim *aim)
{
    const HsimVec3 place = bike->pose.position;
    const Flat forward = gate_forward(gate);
    const Flat from = gate_local(gate, place), to = gate_local(gate, aim->target);
    const float half =
        max_f(gate->half_width - POST_MARGIN_M, LEAST_SHARE_OF_GATE * gate->half_width);
    const bool beyond = gate_depth(gate, place) >= 0.0f;
    const bool wide =
        fabsf(from.x) - gate->half_width > MAX_APPROACH_TANGENT * max_f(-from.z, 0.0f);
    /* Turning round too soon would carry it past the posts again. */
    const bool withdrawing =
        from.z > -RUN_UP_M && flat_dot(flat_forward(bike->pose.yaw), forward) < 0.0f;
    const bool going_back = beyond || wide || withdrawing;
    if (going_back || missed) {
        *aim = (Aim){.target = about_gate(gate, clamp_f(from.x, -0.5f * half, 0.5f * half),
                                          going_back ? -2.0f * RUN_UP_M : 0.5f * half),
                     .radius = RETRY_RADIUS_SHARE * (flat_length(from) - RUN_UP_M)};
    } else if (from.z < 0.0f && to.z > 0.0f) {
        const float share = from.z / (from.z - to.z);
        const float across = lerp_f(from.x, to.x, share);
        const float excess = across - clamp_f(across, -half, half);
        aim->target = flat_move(aim->target, flat_starboard(forward),
                                -excess / max_f(share, 1.0f / MAX_GATE_LEVERAGE));
        aim->roomy = aim->roomy && fabsf(excess) < WEAVING_OVERRUN_M;
    }
}

static void aim_along_route(const Contest *contest, const Bike *bike, const Racer *racer,
                            float reach, Aim *aim)
{
    const Route *route = contest->track->route;
    const Driver *driver = &racer->driver;
    const RoutePoint *here = &route->points[driver->cursor];
    const Flat local = route_local(here, bike->pose.position);
    const float allowed = min_f(LOOK_SHARE_OF_RADIUS * here->radius,
                                MIN_LOOK_AHEAD_M + LOOK_PER_M_OF_WIDTH * (here->high - here->low));
    float ahead = clamp_f(local.z, 0.0f, here->length) + clamp_f(allowed, MIN_LOOK_AHEAD_M, reach);
    const RoutePoint *there = here, *end = &route->points[route->count];
    uint32_t steps = 0;
    for (; ahead > there->length && steps < MAX_STRETCHES_AHEAD; steps++) {
        ahead -= there->length;
        there = there + 1 < end ? there + 1 : route->points;
    }

    const float low = max_f(here->low, there->low), high = min_f(here->high, there->high);
    /* A swerve round an obstacle pays no heed to the room that there was meant to be. */
    const float lane = driver->back_offs ? driver->lane : clamp_f(driver->lane, low, high);
    *aim = (Aim){.target = flat_move(flat_move(there->position, there->along, ahead),
                                     flat_starboard(there->along), lane),
                 .radius = here->radius,
                 .roomy = high - low > WEAVING_WIDTH_M &&
                          min_f(here->high - local.x, local.x - here->low) > -WEAVING_OVERRUN_M};
    if (is_racing(contest, racer)) {
        const uint32_t gate = leg_of(contest, racer).end;
        const bool retrying =
            racer->missed_gate && route->points[gate].distance - here->distance < RETRY_RANGE_M;
        if (retrying || driver->cursor + steps >= gate)
            aim_through_gate(next_gate_of(contest, racer), bike, retrying, aim);
    }
}

static Aim aim_at_horizon(const Bike *bike, const Driver *driver, float reach)
{
    const HsimVec3 place = bike->pose.position;
    Flat nose = flat_forward(bike->pose.yaw);
    if (max_f(fabsf(place.x), fabsf(place.z)) > CRUISE_LIMIT_M && driver->back_offs == 0)
        nose = flat_unit((Flat){-place.x, -place.z});
    const float swerve = driver->backing_ticks > 0 ? CRUISE_SWERVE * reach : 0.0f;
    return (Aim){.target = flat_move(flat_move(place, nose, reach), flat_starboard(nose), swerve),
                 .radius = HSIM_WORLD_LIMIT_M};
}

void hsim_take_aim(const Contest *contest, uint32_t slot, float reach, Aim *aim)
{
    const Bike *bike = &contest->fleet->bikes[slot];
    const Racer *racer = &contest->racers[slot];
    if (contest->track->route->count > 0)
        aim_along_route(contest, bike, racer, reach, aim);
    else
        *aim = aim_at_horizon(bike, &racer->driver, reach);
}
