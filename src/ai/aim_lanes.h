/* The AI's eyes, with one bike in each lane: the point to chase, and what lies on the way. */
#ifndef HSIM_AI_AIM_LANES_H
#define HSIM_AI_AIM_LANES_H

#include "ai/batch_lanes.h"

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
/* It also corrects, by this gain, for where its momentum would carry it within this time. */
#define MOMENTUM_TIME_S 0.6f
#define MOMENTUM_GAIN 1.5f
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

/* What the drivers know of their own bikes. */
typedef struct View {
    const RaceContext *context;
    IntLanes slot, level, flags;
    Vec2Lanes place, velocity, nose;
    Lanes speed;
    Lanes reach;   /* m ahead that it would like its target */
    Lanes slip;    /* rad from the path to the nose */
    Lanes agility; /* rad/s^2 of yaw at full lock */
    Lanes damping; /* 1/s, of the yaw rate */
} View;

typedef struct Aim {
    Vec2Lanes target;
    Lanes radius; /* m: of the bend to be ready for. */
    Mask roomy;   /* Whether the bike can afford to weave. */
} Aim;

/* One member, of each lane's own. */
#define BIKE(member) MEMBER_OF(Bike, view->context->pool->bikes, view->slot, member)
#define BIKE_INT(member) INT_MEMBER_OF(Bike, view->context->pool->bikes, view->slot, member)
#define RACER(member) MEMBER_OF(Racer, view->context->racers, view->slot, member)
#define RACER_INT(member) INT_MEMBER_OF(Racer, view->context->racers, view->slot, member)
#define POINT(index, member)                                                                       \
    MEMBER_OF(RoutePoint, view->context->track->route->points, index, member)
#define GATE(index, member) MEMBER_OF(Gate, view->context->track->course.gates, index, member)

LANES_INLINE Vec2Lanes point_place(const View *view, IntLanes point)
{
    return (Vec2Lanes){POINT(point, position.x), POINT(point, position.z)};
}

LANES_INLINE Vec2Lanes point_along(const View *view, IntLanes point)
{
    return (Vec2Lanes){POINT(point, along.x), POINT(point, along.z)};
}

/* A gate as those who are bound for it see it. Places are x to starboard of it and z beyond it. */
typedef struct Approach {
    Vec2Lanes middle, forward;
    Vec2Lanes from;
    Lanes half_width;
    Lanes usable; /* The part of that which it aims for. */
    Mask beyond;  /* The gate's own plane, which may be tilted. */
} Approach;

LANES_INLINE Approach approach_gate(const View *view, IntLanes gate)
{
    const Vec2Lanes middle = {GATE(gate, position.x), GATE(gate, position.z)};
    const Vec2Lanes normal = {GATE(gate, axes.z.x), GATE(gate, axes.z.z)};
    const Vec2Lanes forward = vec2_lanes_unit(normal),
                    offset = vec2_lanes_between(middle, view->place);
    const Lanes rise = BIKE(pose.position.y) - GATE(gate, position.y);
    const Lanes half_width = GATE(gate, half_width);
    return (Approach){
        .middle = middle,
        .forward = forward,
        .from = vec2_lanes_local(offset, forward),
        .half_width = half_width,
        .usable = lanes_max(half_width - POST_MARGIN_M, LEAST_SHARE_OF_GATE * half_width),
        .beyond = MASK_OF(vec2_lanes_dot(offset, normal) + rise * GATE(gate, axes.z.y) >= 0.0f),
    };
}

LANES_INLINE Lanes outside_usable(const Approach *gate, Lanes across)
{
    return across - lanes_between(across, -gate->usable, gate->usable);
}

/* Moves a target that lies past the gate until the way to it leads between the posts. */
LANES_INLINE void aim_between_posts(const View *view, const Approach *gate, Mask near, Aim *aim)
{
    const Vec2Lanes from = gate->from;
    const Vec2Lanes to =
        vec2_lanes_local(vec2_lanes_between(gate->middle, aim->target), gate->forward);
    const Mask through = near & MASK_OF(from.z < 0.0f) & MASK_OF(to.z > 0.0f);
    const Lanes share = from.z / lanes_select(through, from.z - to.z, lanes_of(1.0f));
    const Vec2Lanes velocity = vec2_lanes_local(view->velocity, gate->forward);
    const Lanes time =
        lanes_at_most(-from.z / lanes_at_least(velocity.z, NEGLIGIBLE), MOMENTUM_TIME_S);
    const Lanes excess = outside_usable(gate, from.x + (to.x - from.x) * share) +
                         MOMENTUM_GAIN * outside_usable(gate, from.x + velocity.x * time);
    const Vec2Lanes shift = {-excess / lanes_at_least(share, 1.0f / MAX_GATE_LEVERAGE),
                             lanes_of(0.0f)};
    aim->target =
        vec2_lanes_select(through, vec2_lanes_move(aim->target, gate->forward, shift), aim->target);
    aim->roomy &= ~through | MASK_OF(lanes_abs(excess) < WEAVING_OVERRUN_M);
}

LANES_INLINE Mask must_go_back(const View *view, const Approach *gate)
{
    const Vec2Lanes from = gate->from;
    const Mask wide = MASK_OF(lanes_abs(from.x) - gate->half_width >
                              MAX_APPROACH_TANGENT * lanes_at_least(-from.z, 0.0f));
    /* Turning round too soon would carry it past the posts again. */
    const Mask withdrawing =
        MASK_OF(from.z > -RUN_UP_M) & MASK_OF(vec2_lanes_dot(view->nose, gate->forward) < 0.0f);
    return gate->beyond | wide | withdrawing;
}

/* The route leads through the gate, but a bike that is off it may not be heading there. */
LANES_INLINE void aim_through_gate(const View *view, IntLanes index, Mask near, Mask missed,
                                   Aim *aim)
{
    const Approach gate = approach_gate(view, index);
    aim_between_posts(view, &gate, near, aim);
    const Mask going_back = near & must_go_back(view, &gate), again = going_back | missed;
    if (!mask_bits(again))
        return;
    const Lanes inner = 0.5f * gate.usable;
    const Vec2Lanes run_up = {lanes_between(gate.from.x, -inner, inner),
                              lanes_select(going_back, lanes_of(-2.0f * RUN_UP_M), inner)};
    aim->target =
        vec2_lanes_select(again, vec2_lanes_move(gate.middle, gate.forward, run_up), aim->target);
    aim->radius = lanes_select(
        again, RETRY_RADIUS_SHARE * (vec2_lanes_length(gate.from) - RUN_UP_M), aim->radius);
    aim->roomy &= ~again;
}

/* For bikes whose targets are `steps` stretches past their cursors. */
LANES_INLINE void heed_gate(const View *view, IntLanes cursor, IntLanes steps, Aim *aim)
{
    const HsimTrack *track = view->context->track;
    const IntLanes gate = RACER_INT(next_gate);
    const IntLanes leg_end =
        ints_select(MASK_OF(gate == 0), ints_of((int32_t)track->course.gate_count), gate);
    const IntLanes gate_point = ints_gather(track->route->gate_points, leg_end);
    const Mask racing = MASK_OF(RACER_INT(entry) == ENTRY_RIDING);
    Mask missed = racing & MASK_OF(RACER_INT(missed_gate) != 0);
    if (mask_bits(missed))
        missed &= MASK_OF(POINT(gate_point, distance) - POINT(cursor, distance) < RETRY_RANGE_M);
    const Mask near = missed | (racing & MASK_OF(cursor + steps >= gate_point));
    if (mask_bits(near))
        aim_through_gate(view, gate, near, missed, aim);
}

/* A spot on the route, `into` metres along a stretch that is `steps` past a cursor. */
typedef struct Spot {
    IntLanes stretch, steps;
    Lanes into;
} Spot;

LANES_INLINE Spot spot_ahead(const View *view, IntLanes cursor, Lanes distance)
{
    const int32_t count = (int32_t)view->context->track->route->count;
    Spot spot = {cursor, ints_of(0), distance};
    for (uint32_t i = 0; i < MAX_STRETCHES_AHEAD; i++) {
        const Lanes length = POINT(spot.stretch, length);
        const Mask on = MASK_OF(spot.into > length);
        if (!mask_bits(on))
            break;
        const IntLanes next = spot.stretch + (on & 1);
        spot = (Spot){next & MASK_OF(next < count), spot.steps + (on & 1),
                      spot.into - lanes_where(on, length)};
    }
    return spot;
}

LANES_INLINE Aim aim_along_route(const View *view)
{
    const IntLanes here = RACER_INT(driver.cursor);
    const Vec2Lanes local = vec2_lanes_local(
        vec2_lanes_between(point_place(view, here), view->place), point_along(view, here));
    const Lanes radius = POINT(here, radius);
    const Lanes port = POINT(here, low), starboard = POINT(here, high);
    const Lanes allowed = lanes_min(LOOK_SHARE_OF_RADIUS * radius,
                                    MIN_LOOK_AHEAD_M + LOOK_PER_M_OF_WIDTH * (starboard - port));
    const Lanes behind = lanes_between(local.z, lanes_of(0.0f), POINT(here, length));
    const Lanes ahead = lanes_between(allowed, lanes_of(MIN_LOOK_AHEAD_M), view->reach);
    const Spot spot = spot_ahead(view, here, behind + ahead);
    const IntLanes there = spot.stretch;

    const Lanes low = lanes_max(port, POINT(there, low));
    const Lanes high = lanes_min(starboard, POINT(there, high));
    /* A swerve round an obstacle pays no heed to the room that there was meant to be. */
    const Lanes wanted = RACER(driver.lane);
    const Lanes lane = lanes_select(MASK_OF(RACER_INT(driver.back_offs) != 0), wanted,
                                    lanes_between(wanted, low, high));
    Aim aim = {
        .target = vec2_lanes_move(point_place(view, there), point_along(view, there),
                                  (Vec2Lanes){lane, spot.into}),
        .radius = radius,
        .roomy = MASK_OF(high - low > WEAVING_WIDTH_M) &
                 MASK_OF(lanes_min(starboard - local.x, local.x - port) > -WEAVING_OVERRUN_M),
    };
    if (race_in_progress(view->context->race))
        heed_gate(view, here, spot.steps, &aim);
    return aim;
}

LANES_INLINE Aim aim_at_horizon(const View *view)
{
    const Vec2Lanes place = view->place;
    const Mask homeward =
        MASK_OF(lanes_max(lanes_abs(place.x), lanes_abs(place.z)) > CRUISE_LIMIT_M) &
        MASK_OF(RACER_INT(driver.back_offs) == 0);
    const Vec2Lanes way =
        vec2_lanes_select(homeward, vec2_lanes_unit((Vec2Lanes){-place.x, -place.z}), view->nose);
    const Lanes swerve =
        lanes_where(MASK_OF(RACER_INT(driver.backing_ticks) != 0), CRUISE_SWERVE * view->reach);
    return (Aim){.target = vec2_lanes_move(place, way, (Vec2Lanes){swerve, view->reach}),
                 .radius = lanes_of(HSIM_WORLD_LIMIT_M)};
}

LANES_INLINE Aim take_aim(const View *view)
{
    return view->context->track->route->count > 0 ? aim_along_route(view) : aim_at_horizon(view);
}

#endif
