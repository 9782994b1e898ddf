#include "course/course.h"

/* A gate or a pad may be sunk this far into the floor that it stands on. */
#define SINK_M 0.5f
/* A ray that leaves a face starts this far from it. */
#define RAY_OFFSET_M 0.01f

bool hsim_course_is_roofed(const Surface *surface, HsimVec3 point, float floor_height)
{
    const HsimRay up = {point, {0.0f, 1.0f, 0.0f}, floor_height + SINK_M - point.y};
    return point.y < floor_height && surface_cast(surface, &up).hit;
}

/* Whether the ground at `top` has a space under it, down to `floor_height`. Otherwise it is a hill
 * or a block that reaches that far down, or a floor that a pad is sunk into. */
static bool is_deck(const Surface *surface, HsimVec3 top, float floor_height)
{
    const bool high = top.y > floor_height + DECK_CLEARANCE_M;
    const float lowest_underside = high ? floor_height - SINK_M : floor_height + SINK_M;
    top.y -= RAY_OFFSET_M;
    if (surface_cast_down(surface, top, lowest_underside).triangle != NO_TRIANGLE)
        return true;
    if (!high)
        return false;
    /* A deck may be a single sheet, like a hill. Unlike a hill it is open at a side. */
    static const HsimVec3 SIDES[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    const HsimVec3 under = {top.x, floor_height + 0.5f * DECK_CLEARANCE_M, top.z};
    for (size_t i = 0; i < COUNT_OF(SIDES); i++)
        if (!surface_cast(surface, &(HsimRay){under, SIDES[i], 2.0f * HSIM_WORLD_LIMIT_M}).hit)
            return true;
    return false;
}

/* `local` is a point in the pad's box, on the pad's own axes. */
static bool is_across_deck(const Pad *pad, const Surface *surface, HsimVec3 point, HsimVec3 local)
{
    if (!surface->has_ground)
        return false;
    const float floor_height = point.y - local.y * pad->axes.y.y;
    if (point.y <= floor_height + SINK_M)
        return hsim_course_is_roofed(surface, point, floor_height);
    const GroundHit hit = surface_cast_down(surface, point, floor_height + SINK_M);
    return hit.triangle != NO_TRIANGLE &&
           is_deck(surface, (HsimVec3){point.x, hit.height, point.z}, floor_height);
}

static bool is_in_box(HsimVec3 local, HsimVec3 half_size)
{
    return fabsf(local.x) <= half_size.x && fabsf(local.y) <= half_size.y &&
           fabsf(local.z) <= half_size.z;
}

/* Narrows `*enter` and `*leave`, shares of a move, to where one coordinate is within `half`. */
static void clip_to_slab(float from, float to, float half, float *enter, float *leave)
{
    if (from == to) {
        *leave = fabsf(from) <= half ? *leave : -1.0f;
        return;
    }
    const float low = (-half - from) / (to - from), high = (half - from) / (to - from);
    *enter = max_f(*enter, min_f(low, high));
    *leave = min_f(*leave, max_f(low, high));
}

static bool triggers(const Pad *pad, const Surface *surface, HsimVec3 from, HsimVec3 to)
{
    const HsimVec3 end = axes_to_local(&pad->axes, vec_sub(to, pad->position));
    if (is_in_box(end, pad->half_size))
        return !is_across_deck(pad, surface, to, end);
    /* A move that began in the box was counted on the tick before. */
    const HsimVec3 start = axes_to_local(&pad->axes, vec_sub(from, pad->position));
    if (is_in_box(start, pad->half_size))
        return false;
    float enter = 0.0f, leave = 1.0f;
    clip_to_slab(start.x, end.x, pad->half_size.x, &enter, &leave);
    clip_to_slab(start.y, end.y, pad->half_size.y, &enter, &leave);
    clip_to_slab(start.z, end.z, pad->half_size.z, &enter, &leave);
    const float share = 0.5f * (enter + leave);
    return enter <= leave &&
           !is_across_deck(pad, surface, vec_lerp(from, to, share), vec_lerp(start, end, share));
}

/* A quick test against the square about the pad. */
static bool is_within_reach(const Pad *pad, HsimVec3 point, float reach)
{
    return max_f(fabsf(point.x - pad->position.x), fabsf(point.z - pad->position.z)) <=
           pad->radius + reach;
}

/* This is kept out of line, so that a bike near no pad does not pay for its registers. */
__attribute__((noinline)) static uint32_t
strongest_pad(const Course *course, const Surface *surface, HsimVec3 from, HsimVec3 to, float reach)
{
    uint32_t best = NO_PAD;
    for (uint32_t i = 0; i < course->pad_count; i++) {
        const Pad *pad = &course->pads[i];
        if (is_within_reach(pad, to, reach) &&
            (best == NO_PAD || pad->strength > course->pads[best].strength) &&
            triggers(pad, surface, from, to))
            best = i;
    }
    return best;
}

uint32_t hsim_course_sweep_pads(const Course *course, const Surface *surface, HsimVec3 from,
                                HsimVec3 to)
{
    const float reach = max_f(fabsf(to.x - from.x), fabsf(to.z - from.z));
    for (uint32_t i = 0; i < course->pad_count; i++)
        if (is_within_reach(&course->pads[i], to, reach))
            return strongest_pad(course, surface, from, to, reach);
    return NO_PAD;
}
