/* Chooses the point that each driver pursues, with one bike in each lane. */
#ifndef HSIM_AI_TARGET_LANES_H
#define HSIM_AI_TARGET_LANES_H

#include "ai/batch_lanes.h"

/* Pursuing a far point cuts corners, so a tight bend or a narrow road shortens the look-ahead. */
#define LOOK_AHEAD_SHARE_OF_RADIUS 0.63f
#define LOOK_AHEAD_PER_M_OF_WIDTH 2.5f
/* In the tightest bends it looks only this far, or it would cut into the wall that it rounds. */
#define HAIRPIN_LOOK_AHEAD_M 3.0f
/* On another try at a place where it keeps failing, it looks this far ahead at its speed limit. */
#define RETRY_LOOK_AHEAD_S 0.5f
/* A driver drifts only on a road this wide, and stops if it is this far off the road. */
#define DRIFTING_WIDTH_M 10.0f
#define DRIFTING_OVERRUN_M 0.7f
/* A moving bike needs a corridor this wide to turn round in. */
#define TURNING_WIDTH_M 6.0f

/* A driver aims this far inside a gate's posts, but uses at least this share of a narrow gate. */
#define POST_MARGIN_M 2.5f
#define LEAST_SHARE_OF_GATE 0.3f
/* Smoothing alone may take the route this far outside that part of the gate. */
#define CROSSING_SLACK_M 0.5f
/* Near a gate, a small shift of the crossing point takes a large shift of the target. This limits
 * their ratio. */
#define MAX_GATE_LEVERAGE 3.0f
/* A driver also corrects, by this gain, for where momentum would carry the bike in this time. */
#define MOMENTUM_TIME_S 0.6f
#define MOMENTUM_GAIN 1.5f
/* A driver that is more than 63 degrees to the side of a gate goes back for a straighter run. */
#define MAX_APPROACH_TANGENT 2.0f
/* For another try at a gate, a driver goes back at least this far. */
#define RUN_UP_M 7.0f
/* Within this range of a missed gate, a driver slows as if for a bend whose radius is this share of
 * the distance to its run-up. Otherwise it could circle the gate. */
#define RETRY_RANGE_M 25.0f
#define RETRY_RADIUS_SHARE 0.5f

/* With no course, a driver turns back toward the origin at this limit. It swerves round an obstacle
 * by this share of its look-ahead. */
#define CRUISE_LIMIT_M (HSIM_WORLD_LIMIT_M - 1000.0f)
#define CRUISE_SWERVE 0.25f

enum {
    MAX_STRETCHES_AHEAD = 64
};

/* What the drivers know of their own bikes. */
typedef struct DriverLanes {
    const RaceContext *context;
    const Driver *states;
    IntLanes slot, level, flags;
    Vec2Lanes position, velocity, forward;
    Lanes speed;
    Lanes look_ahead; /* m to the target, where the road allows */
    Lanes slip;       /* rad from the velocity to `forward` */
    Lanes agility;    /* rad/s^2 of yaw at full lock */
    Lanes damping;    /* 1/s, of the yaw rate */
} DriverLanes;

typedef struct PursuitTarget {
    Vec2Lanes point;
    Lanes radius;    /* m: of the bend to be ready for. */
    Lanes min_speed; /* m/s that the gap ahead needs, or 0. */
    Mask narrow;     /* Whether the road is too narrow to turn round in while moving. */
    Mask has_room;   /* Whether the bike has room to drift. */
    Mask arrived;    /* At the end of an open route, where it stops. */
} PursuitTarget;

/* Each of these gathers one member for every lane. */
#define BIKE(member) MEMBER_OF(Bike, driver->context->pool->bikes, driver->slot, member)
#define BIKE_INT(member) INT_MEMBER_OF(Bike, driver->context->pool->bikes, driver->slot, member)
#define DRIVER(member) MEMBER_OF(Driver, driver->states, driver->slot, member)
#define DRIVER_INT(member) INT_MEMBER_OF(Driver, driver->states, driver->slot, member)
#define RACER_INT(member) INT_MEMBER_OF(Racer, driver->context->racers, driver->slot, member)
#define POINT(index, member)                                                                       \
    MEMBER_OF(RoutePoint, driver->context->track->route->points, index, member)
#define GATE(index, member) MEMBER_OF(Gate, driver->context->track->course.gates, index, member)

LANES_INLINE Vec2Lanes point_position(const DriverLanes *driver, IntLanes point)
{
    return (Vec2Lanes){POINT(point, position.x), POINT(point, position.z)};
}

LANES_INLINE Vec2Lanes point_along(const DriverLanes *driver, IntLanes point)
{
    return (Vec2Lanes){POINT(point, along.x), POINT(point, along.z)};
}

/* The next gate of each bike. In its frame, x is to starboard and z is beyond the gate. */
typedef struct GateFrameLanes {
    Vec2Lanes middle, forward;
    Vec2Lanes from; /* The bike, in that frame. */
    Lanes half_width;
    Lanes usable; /* The part of the half-width that a driver aims within. */
    Mask beyond;  /* Whether the bike is past the gate's plane, which may be tilted. */
} GateFrameLanes;

LANES_INLINE Lanes usable_half_width(Lanes half_width)
{
    return lanes_max(half_width - POST_MARGIN_M, LEAST_SHARE_OF_GATE * half_width);
}

/* The route crosses close to a post only if the rest of the window is obstructed. The driver then
 * takes the part round that crossing for the whole gate. */
LANES_INLINE GateFrameLanes gate_frame(const DriverLanes *driver, IntLanes gate,
                                       IntLanes gate_point)
{
    const Vec2Lanes centre = {GATE(gate, position.x), GATE(gate, position.z)};
    const Vec2Lanes normal = {GATE(gate, axes.z.x), GATE(gate, axes.z.z)};
    const Vec2Lanes forward = vec2_lanes_unit(normal),
                    crossing = point_position(driver, gate_point);
    const Lanes whole = GATE(gate, half_width);
    const Lanes across =
        lanes_abs(vec2_lanes_local(vec2_lanes_between(centre, crossing), forward).x);
    const Mask obstructed = MASK_OF(across > usable_half_width(whole) + CROSSING_SLACK_M);
    const Vec2Lanes middle = vec2_lanes_select(obstructed, crossing, centre);
    const Vec2Lanes offset = vec2_lanes_between(middle, driver->position);
    const Lanes rise = BIKE(pose.position.y) - GATE(gate, position.y);
    const Lanes half_width = whole - lanes_where(obstructed, across);
    return (GateFrameLanes){
        .middle = middle,
        .forward = forward,
        .from = vec2_lanes_local(offset, forward),
        .half_width = half_width,
        .usable = usable_half_width(half_width),
        .beyond = MASK_OF(vec2_lanes_dot(offset, normal) + rise * GATE(gate, axes.z.y) >= 0.0f),
    };
}

LANES_INLINE Lanes outside_usable(const GateFrameLanes *gate, Lanes across)
{
    return across - lanes_between(across, -gate->usable, gate->usable);
}

/* Moves a target that lies past the gate until the way to it leads between the posts. */
LANES_INLINE void target_between_posts(const DriverLanes *driver, const GateFrameLanes *gate,
                                       Mask near, PursuitTarget *target)
{
    const Vec2Lanes from = gate->from;
    const Vec2Lanes to =
        vec2_lanes_local(vec2_lanes_between(gate->middle, target->point), gate->forward);
    const Mask through = near & MASK_OF(from.z < 0.0f) & MASK_OF(to.z > 0.0f);
    const Lanes share = from.z / lanes_select(through, from.z - to.z, lanes_of(1.0f));
    const Vec2Lanes velocity = vec2_lanes_local(driver->velocity, gate->forward);
    const Lanes time =
        lanes_at_most(-from.z / lanes_at_least(velocity.z, NEGLIGIBLE), MOMENTUM_TIME_S);
    const Lanes excess = outside_usable(gate, from.x + (to.x - from.x) * share) +
                         MOMENTUM_GAIN * outside_usable(gate, from.x + velocity.x * time);
    const Vec2Lanes shift = {-excess / lanes_at_least(share, 1.0f / MAX_GATE_LEVERAGE),
                             lanes_of(0.0f)};
    target->point = vec2_lanes_select(through, vec2_lanes_move(target->point, gate->forward, shift),
                                      target->point);
    target->has_room &= ~through | MASK_OF(lanes_abs(excess) < DRIFTING_OVERRUN_M);
}

LANES_INLINE Mask must_go_back(const DriverLanes *driver, const GateFrameLanes *gate)
{
    const Vec2Lanes from = gate->from;
    const Mask wide = MASK_OF(lanes_abs(from.x) - gate->half_width >
                              MAX_APPROACH_TANGENT * lanes_at_least(-from.z, 0.0f));
    /* Turning round too soon would carry it past the posts again. */
    const Mask withdrawing = MASK_OF(from.z > -RUN_UP_M) &
                             MASK_OF(vec2_lanes_dot(driver->forward, gate->forward) < 0.0f);
    return gate->beyond | wide | withdrawing;
}

/* The route leads through the gate, but a bike that is off it may not be heading there. */
LANES_INLINE void target_through_gate(const DriverLanes *driver, IntLanes index,
                                      IntLanes gate_point, Mask near, Mask missed,
                                      PursuitTarget *target)
{
    const GateFrameLanes gate = gate_frame(driver, index, gate_point);
    target_between_posts(driver, &gate, near, target);
    const Mask going_back = near & must_go_back(driver, &gate), again = going_back | missed;
    if (!mask_bits(again))
        return;
    const Lanes inner = 0.5f * gate.usable;
    const Vec2Lanes run_up = {lanes_between(gate.from.x, -inner, inner),
                              lanes_select(going_back, lanes_of(-2.0f * RUN_UP_M), inner)};
    target->point =
        vec2_lanes_select(again, vec2_lanes_move(gate.middle, gate.forward, run_up), target->point);
    target->radius = lanes_select(
        again, RETRY_RADIUS_SHARE * (vec2_lanes_length(gate.from) - RUN_UP_M), target->radius);
    target->has_room &= ~again;
}

/* Adjusts each target, which is `steps` stretches past its cursor, if the next gate is near. */
LANES_INLINE void target_next_gate(const DriverLanes *driver, IntLanes cursor, IntLanes steps,
                                   PursuitTarget *target)
{
    const HsimTrack *track = driver->context->track;
    const IntLanes gate = RACER_INT(next_gate);
    /* As in route_leg_to(). */
    const int32_t gate_count = (int32_t)track->course.gate_count;
    const IntLanes lap_line = ints_select(
        MASK_OF(RACER_INT(lap) == 0), ints_of(track->route->gate_points[0] > 0 ? 0 : gate_count),
        ints_of(gate_count));
    const IntLanes leg_end = ints_select(MASK_OF(gate == 0), lap_line, gate);
    const IntLanes gate_point = ints_gather(track->route->gate_points, leg_end);
    /* A cursor that is past the gate's point is really behind the lap line. */
    const Mask racing = MASK_OF(RACER_INT(entry) == ENTRY_RIDING) & MASK_OF(cursor < gate_point);
    Mask missed = racing & MASK_OF(RACER_INT(missed_gate) != 0);
    if (mask_bits(missed))
        missed &= MASK_OF(POINT(gate_point, distance) - POINT(cursor, distance) < RETRY_RANGE_M);
    const Mask near = missed | (racing & MASK_OF(cursor + steps >= gate_point));
    if (mask_bits(near))
        target_through_gate(driver, gate, gate_point, near, missed, target);
}

/* A location `into` metres along a stretch of the route, which is `steps` past a cursor. */
typedef struct RouteLocationLanes {
    IntLanes stretch, steps;
    Lanes into;
} RouteLocationLanes;

LANES_INLINE RouteLocationLanes location_ahead(const DriverLanes *driver, IntLanes cursor,
                                               Lanes distance)
{
    const Route *route = driver->context->track->route;
    const int32_t count = (int32_t)route->count;
    const IntLanes after_last = ints_of((int32_t)route_next(route, route->count - 1));
    RouteLocationLanes location = {cursor, ints_of(0), distance};
    /* Every lane reads on past its end, so that no load has to wait for the comparison before. */
    IntLanes ahead = cursor;
    Mask on = ints_of(-1);
    for (uint32_t i = 0; i < MAX_STRETCHES_AHEAD; i++) {
        const Lanes length = POINT(ahead, length);
        on &= MASK_OF(location.into > length);
        if (!mask_bits(on))
            break;
        ahead = ints_select(MASK_OF(ahead < count - 1), ahead + 1, after_last);
        location = (RouteLocationLanes){ints_select(on, ahead, location.stretch),
                                        location.steps + (on & 1),
                                        location.into - lanes_where(on, length)};
    }
    return location;
}

LANES_INLINE PursuitTarget target_along_route(const DriverLanes *driver)
{
    const IntLanes here = RACER_INT(cursor);
    const Vec2Lanes local =
        vec2_lanes_local(vec2_lanes_between(point_position(driver, here), driver->position),
                         point_along(driver, here));
    const Lanes radius = POINT(here, radius);
    const Lanes port = POINT(here, low), starboard = POINT(here, high);
    const Lanes allowed =
        lanes_min(LOOK_AHEAD_SHARE_OF_RADIUS * radius,
                  MIN_LOOK_AHEAD_M + LOOK_AHEAD_PER_M_OF_WIDTH * (starboard - port));
    const Lanes behind = lanes_between(local.z, lanes_of(0.0f), POINT(here, length));
    const Lanes usual = lanes_between(allowed, lanes_of(HAIRPIN_LOOK_AHEAD_M), driver->look_ahead);
    const Lanes retry = RETRY_LOOK_AHEAD_S * DRIVER(speed_limit);
    const Lanes ahead =
        lanes_select(MASK_OF(retry > 0.0f) & MASK_OF(POINT(here, min_speed) == 0.0f), retry, usual);
    const RouteLocationLanes location = location_ahead(driver, here, behind + ahead);
    const IntLanes there = location.stretch;

    const Lanes low = lanes_max(port, POINT(there, low));
    const Lanes high = lanes_min(starboard, POINT(there, high));
    /* A swerve round an obstacle may leave the corridor, unless walls or edges hem that in. */
    const Mask narrow = MASK_OF(starboard - port < TURNING_WIDTH_M);
    const Mask swerving = MASK_OF(DRIVER_INT(back_offs) != 0) & ~narrow;
    const Lanes wanted = DRIVER(lane);
    const Lanes lane = lanes_select(swerving, wanted, lanes_between(wanted, low, high));
    PursuitTarget target = {
        .point = vec2_lanes_move(point_position(driver, there), point_along(driver, there),
                                 (Vec2Lanes){lane, location.into}),
        .radius = radius,
        .min_speed = POINT(here, min_speed),
        .narrow = narrow,
        .has_room = MASK_OF(high - low > DRIFTING_WIDTH_M) &
                    MASK_OF(lanes_min(starboard - local.x, local.x - port) > -DRIFTING_OVERRUN_M),
    };
    const Route *route = driver->context->track->route;
    if (!route->loop)
        target.arrived = MASK_OF(here == (int32_t)route->count - 1);
    if (race_in_progress(driver->context->race))
        target_next_gate(driver, here, location.steps, &target);
    return target;
}

LANES_INLINE PursuitTarget target_straight_ahead(const DriverLanes *driver)
{
    const Vec2Lanes position = driver->position;
    const Mask homeward =
        MASK_OF(lanes_max(lanes_abs(position.x), lanes_abs(position.z)) > CRUISE_LIMIT_M) &
        MASK_OF(DRIVER_INT(back_offs) == 0);
    const Vec2Lanes direction = vec2_lanes_select(
        homeward, vec2_lanes_unit((Vec2Lanes){-position.x, -position.z}), driver->forward);
    const Lanes swerve =
        lanes_where(MASK_OF(DRIVER_INT(backing_ticks) != 0), CRUISE_SWERVE * driver->look_ahead);
    return (PursuitTarget){
        .point = vec2_lanes_move(position, direction, (Vec2Lanes){swerve, driver->look_ahead}),
        .radius = lanes_of(HSIM_WORLD_LIMIT_M)};
}

LANES_INLINE PursuitTarget choose_target(const DriverLanes *driver)
{
    return driver->context->track->route->count > 0 ? target_along_route(driver)
                                                    : target_straight_ahead(driver);
}

#endif
