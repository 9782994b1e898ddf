#include "course/layout.h"

/* A gate whose base is this near to sea level rides the waves. */
#define AFLOAT_WITHIN_M 4.0

/* Of unit length. A quaternion and its negative are one rotation, so they give one result. */
static HsimQuat canonical_rotation(HsimQuat q)
{
    const double x = (double)q.x, y = (double)q.y, z = (double)q.z, w = (double)q.w;
    const double leading = w != 0.0 ? w : y != 0.0 ? y : x != 0.0 ? x : z;
    const double length = copysign(sqrt(x * x + y * y + z * z + w * w), leading);
    return (HsimQuat){(float)(x / length) + 0.0f, (float)(y / length) + 0.0f,
                      (float)(z / length) + 0.0f, (float)(w / length) + 0.0f};
}

static HsimVec3 heading_to_next(const HsimGate *gates, uint32_t count, uint32_t index)
{
    return hsim_level_heading(vec_sub(gates[(index + 1) % count].position, gates[index].position));
}

HsimVec3 hsim_heading_through_gate(const HsimGate *gates, uint32_t count, uint32_t index)
{
    return hsim_level_heading(vec_add(heading_to_next(gates, count, (index + count - 1) % count),
                                      heading_to_next(gates, count, index)));
}

/* The way in which a gate is ridden: the line's, or where that is side-on, toward the next gate.
 * Zero if nothing tells. On a course that is not a loop, the start comes before the first gate, and
 * nothing comes after the last. */
static HsimVec3 way_ridden(const HsimTrackDef *def, const LineIndex *line, bool loop,
                           uint32_t index, HsimVec3 facing)
{
    const uint32_t count = def->gate_count;
    HsimVec3 inward = heading_to_next(def->gates, count, (index + count - 1) % count);
    if (!loop && index == 0)
        inward = def->has_start ? quat_axes(quat_from_yaw(def->start_yaw)).z : (HsimVec3){0};
    const HsimVec3 onward =
        loop || index + 1 < count ? heading_to_next(def->gates, count, index) : inward;
    const HsimVec3 preferred = vec_dot(facing, onward) < 0.0f ? vec_scale(facing, -1.0f) : facing;
    const LineIndex ridden = line_for_course(line, loop);
    const LinePoint nearest =
        hsim_line_index_nearest(&ridden, def->gates[index].position, preferred);
    if (!nearest.found)
        return hsim_level_heading(vec_add(inward, onward));
    return fabsf(vec_dot(facing, nearest.heading)) < SIDE_ON_COSINE ? onward : nearest.heading;
}

static Gate build_gate(HsimTrackDef *def, const LineIndex *line, bool loop, uint32_t index)
{
    HsimGate *gate = (HsimGate *)&def->gates[index];
    const HsimQuat q = gate->rotation;
    const HsimVec3 facing = hsim_level_heading(quat_axes(canonical_rotation(q)).z);
    const bool backward = vec_dot(facing, way_ridden(def, line, loop, index, facing)) < 0.0f;
    /* A half turn about its own Y keeps the window where it is. */
    gate->rotation = canonical_rotation(backward ? (HsimQuat){-q.z, q.w, q.x, -q.y} : q);
    return (Gate){
        .position = gate->position,
        .axes = quat_axes(gate->rotation),
        .half_width = gate->half_width,
        .height = gate->height,
        .afloat = fabs((double)gate->position.y - def->sea.level) <= AFLOAT_WITHIN_M,
    };
}

/* More than the rounding of a position anywhere in the world. */
#define PAD_SLACK_M 0.05f

static Pad build_pad(HsimTrackDef *def, uint32_t index)
{
    HsimPad *pad = (HsimPad *)&def->pads[index];
    pad->rotation = canonical_rotation(pad->rotation);
    return (Pad){pad->position, quat_axes(pad->rotation), pad->half_size, pad->strength,
                 vec_length(pad->half_size) + PAD_SLACK_M};
}

HsimStatus hsim_course_lay_out(Course *course, HsimTrackDef *def, const LineIndex *line,
                               Arena *arena, HsimError *error)
{
    Gate *gates = hsim_arena_allocate(arena, def->gate_count, sizeof *gates, error);
    Pad *pads = gates ? hsim_arena_allocate(arena, def->pad_count, sizeof *pads, error) : NULL;
    if (!pads)
        return HSIM_ERROR_NO_MEMORY;

    for (uint32_t i = 0; i < def->pad_count; i++)
        pads[i] = build_pad(def, i);
    def->start_yaw = wrap_angle(def->start_yaw);
    *course = (Course){
        .has_start = def->has_start,
        .start_position = def->start_position,
        .start_yaw = def->start_yaw,
        .laps = def->laps,
        .loop = !def->point_to_point,
        .gates = gates,
        .gate_count = def->gate_count,
        .line = def->line,
        .line_count = def->line_count,
        .pads = pads,
        .pad_count = def->pad_count,
    };
    for (uint32_t i = 0; i < def->gate_count; i++)
        gates[i] = build_gate(def, line, course->loop, i);
    return HSIM_OK;
}
