#include "course/lint.h"

#include "course/layout.h"

/* The directions in which a gate under cover is tried for a way out. */
enum {
    ESCAPE_RAYS = 16
};

#define NOTE(lint, ...)                                                                            \
    hsim_notices_add((lint)->notices, HSIM_NOTICE_COURSE, (lint)->error, __VA_ARGS__)

static HsimStatus lint_gate_on_line(const CourseLint *lint, uint32_t index)
{
    const Gate *gate = &lint->course->gates[index];
    const HsimVec3 facing = hsim_level_heading(gate->axes.z);
    const LineIndex line = line_for_course(lint->line, lint->course->loop);
    const LinePoint spot = hsim_line_index_nearest(&line, gate->position, facing);
    if (!spot.found)
        return HSIM_OK;

    HsimStatus status = HSIM_OK;
    const HsimVec3 offset = vec_sub(spot.position, gate->position);
    const float distance = hypot_f(offset.x, offset.z);
    if (distance > gate->half_width)
        status = NOTE(lint,
                      "gate %u is off the line: the racing line passes %.1f m from its middle, "
                      "and its half-width is %.1f m",
                      index, (double)distance, (double)gate->half_width);
    const float along = vec_dot(facing, spot.heading);
    const float angle = atan2_f(vec_length(vec_cross(facing, spot.heading)), along);
    if (status == HSIM_OK && fabsf(along) < SIDE_ON_COSINE)
        status = NOTE(lint, "gate %u is side-on: it faces %.0f degrees from the racing line", index,
                      (double)angle / RADIANS_PER_DEGREE);
    return status;
}

static bool meets_ground(const Surface *surface, HsimVec3 origin, HsimVec3 direction)
{
    const HsimRay ray = {origin, direction, HSIM_WORLD_LIMIT_M};
    return surface_cast(surface, &ray).hit;
}

/* Ground has no inside, so this is what tells a hill over a point from a bridge over it. */
static bool is_enclosed(const Surface *surface, HsimVec3 point)
{
    bool enclosed = meets_ground(surface, point, (HsimVec3){0.0f, 1.0f, 0.0f});
    for (uint32_t i = 0; enclosed && i < ESCAPE_RAYS; i++) {
        const SinCos way = sin_cos((float)i * (TAU_F / (float)ESCAPE_RAYS));
        enclosed = meets_ground(surface, point, (HsimVec3){way.sin, 0.0f, way.cos});
    }
    return enclosed;
}

static HsimStatus lint_gate_reach(const CourseLint *lint, uint32_t index)
{
    const Gate *gate = &lint->course->gates[index];
    const HsimVec3 far_edge = vec_add_scaled(gate->position, gate->axes.y, gate->height);
    const HsimVec3 top = far_edge.y > gate->position.y ? far_edge : gate->position;
    const float base = min_f(gate->position.y, far_edge.y);
    if (!gate->afloat && top.y < lint->land->sea_level)
        return NOTE(lint, "gate %u is out of reach: its top is %.1f m under the sea", index,
                    (double)(lint->land->sea_level - top.y));

    const GroundHit floor = surface_cast_down(lint->land->surface, top, lint->land->sea_level);
    const bool has_floor = floor.triangle != NO_TRIANGLE;
    const float clearance = base - (has_floor ? floor.height : lint->land->sea_level);
    if (!has_floor && is_enclosed(lint->land->surface, top))
        return NOTE(lint,
                    "gate %u is out of reach: it seems buried, with ground above it and all round",
                    index);
    if (clearance > MAX_GATE_CLEARANCE_M)
        return NOTE(lint, "gate %u is out of reach: its base is %.1f m above the %s", index,
                    (double)clearance, has_floor ? "ground" : "sea");
    return HSIM_OK;
}

/* A start whose height was left at 0 puts the grid on the sea, under the land. What tells that from
 * a start under a bridge is that it is shut in, or that gate 0 is up on the ground overhead. */
static HsimStatus lint_start_cover(const CourseLint *lint)
{
    const Land *land = lint->land;
    const HsimVec3 spot = hsim_land_settle(land, lint->course->start_position);
    const HsimRay up = {spot, {0.0f, 1.0f, 0.0f}, HSIM_WORLD_LIMIT_M};
    const HsimRayHit cover = surface_cast(land->surface, &up);
    if (spot.y > land->sea_level || cover.distance == 0.0f)
        return HSIM_OK;
    const HsimVec3 gate = hsim_land_settle(land, lint->course->gates[0].position);
    if (gate.y < cover.position.y - WALK_STEP_M &&
        !is_enclosed(land->surface, vec_lerp(spot, cover.position, 0.5f)))
        return HSIM_OK;
    return NOTE(lint, "the start seems buried: its y is %.1f, and there is ground above it at %.1f",
                (double)lint->course->start_position.y, (double)cover.position.y);
}

static HsimStatus lint_start(const CourseLint *lint)
{
    const Course *course = lint->course;
    if (course->gate_count == 0)
        return course->has_start ? NOTE(lint, "there is a start but no gate: a race needs both")
                                 : HSIM_OK;
    if (!course->has_start)
        return NOTE(lint, "there are gates but no start: a race needs both");

    const HsimVec3 forward = quat_axes(quat_from_yaw(course->start_yaw)).z;
    const Gate *first = &course->gates[0];
    const bool gate_ahead = vec_dot(forward, vec_sub(first->position, course->start_position)) > 0;
    const float with_gate = vec_dot(forward, first->axes.z);
    if (gate_ahead && with_gate > SIDE_ON_COSINE)
        return HSIM_OK;
    const LineIndex line = line_for_course(lint->line, course->loop);
    const LinePoint spot = hsim_line_index_nearest(&line, course->start_position, forward);
    if (spot.found && vec_dot(forward, spot.heading) < -SIDE_ON_COSINE)
        return NOTE(lint, "the start faces away: the racing line runs the other way");
    /* A grid just past the lap line, facing as that does, is a common layout. */
    if (!gate_ahead && with_gate < -SIDE_ON_COSINE)
        return NOTE(lint, "the start faces away: gate 0 is behind it, and is ridden the other way");
    return HSIM_OK;
}

HsimStatus hsim_course_lint(const CourseLint *lint)
{
    HsimStatus status = lint_start(lint);
    if (status == HSIM_OK && lint->course->has_start && lint->course->gate_count > 0)
        status = lint_start_cover(lint);
    for (uint32_t i = 0; status == HSIM_OK && i < lint->course->gate_count; i++) {
        if (!hsim_notices_have_room(lint->notices, HSIM_NOTICE_COURSE))
            break;
        status = lint_gate_on_line(lint, i);
        if (status == HSIM_OK)
            status = lint_gate_reach(lint, i);
    }
    return status;
}
