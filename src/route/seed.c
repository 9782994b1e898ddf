/* The first, rough route. It may have corners, but it crosses every gate from behind, and goes
 * round rather than doubling back. */
#include "route/planner.h"

/* Points of the authored line that are closer than this are one, which also removes the small
 * loop that a repeated anchor makes. */
#define MIN_LINE_STEP_M 3.0f
/* The route runs square to a gate for this far on each side. */
#define LEAD_M 5.0f
/* It leaves the line this far before a gate, and farther for a gate that is off the line. */
#define BLEND_M 12.0f
#define BLEND_PER_M_OFF_LINE 2.0f
/* To turn by more than this, about 110 degrees, it swings out to one side. */
#define SWING_COSINE (-0.35f)
#define SWING_WIDTH_M 18.0f

/* Gates in the line's order take one loop of it. With a few out of order, it still serves the legs
 * on which it is not much of a detour. */
#define LOOPS_IN_ORDER 1.5
#define LOOPS_OF_SOME_USE 2.5
#define FAIR_DETOUR 2.0f

enum {
    SEARCH_EFFORT = 256,
    SEARCH_EFFORT_PER_POINT = 16
};

/* Where the authored line passes nearest to a gate. */
typedef struct LineProjection {
    uint32_t stretch;
    float distance; /* m along the line */
    float blend;    /* m */
} LineProjection;

/* Some points of the authored line, in order, wrapping. */
typedef struct LineRange {
    uint32_t first, count;
} LineRange;

static void trace_line(Planner *planner, bool reversed)
{
    const Course *course = planner->course;
    const HsimVec3 first = course->line[reversed ? course->line_count - 1 : 0];
    HsimVec3 last = first;
    hsim_planner_add(planner, first, 0);
    for (uint32_t i = 1; i < course->line_count; i++) {
        const HsimVec3 point = course->line[reversed ? course->line_count - 1 - i : i];
        if (vec2_length(vec2_between(last, point)) >= MIN_LINE_STEP_M) {
            hsim_planner_add(planner, point, 0);
            last = point;
        }
    }
    hsim_planner_commit(planner);
}

static float arc_between(const Route *line, float from, float to)
{
    return to >= from ? to - from : to - from + hsim_route_length(line);
}

/* Returns how many loops of the line it takes to visit the gates in order. */
static double anchor_gates(const Planner *planner, LineProjection *anchors)
{
    const Route *line = &planner->route;
    const uint32_t count = planner->course->gate_count;
    const uint32_t effort = SEARCH_EFFORT + SEARCH_EFFORT_PER_POINT * (line->count / count);
    uint32_t stretch = 0;
    for (uint32_t i = 0; i < count; i++) {
        const HsimVec3 gate = planner->course->gates[i].position;
        stretch = hsim_route_nearest(line, route_whole(line), stretch, gate,
                                     i == 0 ? line->count : effort);
        const RoutePoint *point = &line->points[stretch];
        const float into = clamp_f(route_local(point, gate).z, 0.0f, point->length);
        anchors[i] = (LineProjection){stretch, point->distance + into,
                                      BLEND_M + BLEND_PER_M_OFF_LINE * route_gap(point, gate)};
    }
    double total = 0.0;
    for (uint32_t i = 0; i < count; i++)
        total += (double)arc_between(line, anchors[i].distance, anchors[(i + 1) % count].distance);
    return total / (double)hsim_route_length(line);
}

/* Leaves the line, run the way that suits the gates, as the plan's route. Returns its loops. */
static double fit_line(Planner *planner, LineProjection *anchors)
{
    double loops[2] = {0.0, 0.0};
    for (uint32_t attempt = 0; attempt < 3; attempt++) {
        const bool reversed = attempt == 1;
        trace_line(planner, reversed);
        if (planner->status != HSIM_OK)
            break;
        loops[reversed] = anchor_gates(planner, anchors);
        if (reversed ? loops[1] + 0.5 < loops[0] : loops[0] < LOOPS_IN_ORDER)
            return loops[reversed];
    }
    return loops[0];
}

static LineRange line_of_leg(const Planner *planner, const LineProjection *anchors, uint32_t leg,
                             double loops)
{
    const Route *line = &planner->route;
    const uint32_t next = (leg + 1) % planner->course->gate_count;
    const LineProjection *from = &anchors[leg], *to = &anchors[next];
    const float arc =
        next == leg ? hsim_route_length(line) : arc_between(line, from->distance, to->distance);
    const float chord = vec2_length(
        vec2_between(planner->course->gates[leg].position, planner->course->gates[next].position));
    LineRange run = {0, 0};
    if (loops > LOOPS_IN_ORDER && arc > FAIR_DETOUR * chord)
        return run;

    uint32_t index = from->stretch;
    float travelled = line->points[index].distance - from->distance;
    for (uint32_t i = 0; i < line->count; i++) {
        travelled += line->points[index].length;
        index = route_next(line, index);
        if (travelled > arc - to->blend)
            break;
        if (travelled >= from->blend && run.count++ == 0)
            run.first = index;
    }
    return run;
}

/* If one who faces `forward` at `from` would have to turn back to reach `to`, adds a point to the
 * side and returns it; otherwise returns `from`. `tie` picks the side for dead astern. */
static HsimVec3 swing_out(Planner *planner, uint32_t leg, HsimVec3 from, Vec2 forward, HsimVec3 to,
                          float tie)
{
    const Vec2 local = vec2_local(vec2_between(from, to), forward);
    if (local.z >= SWING_COSINE * vec2_length(local) || fabsf(local.x) > SWING_WIDTH_M + LEAD_M)
        return from;
    const float side = fabsf(local.x) > 1.0f ? local.x : tie;
    const HsimVec3 swing = vec2_move(from, vec2_starboard(forward), copysignf(SWING_WIDTH_M, side));
    hsim_planner_add(planner, swing, leg);
    return swing;
}

static void guide_leg(Planner *planner, uint32_t leg, LineRange run)
{
    const Gate *from = &planner->course->gates[leg];
    const Gate *to = &planner->course->gates[(leg + 1) % planner->course->gate_count];
    const Vec2 out = gate_forward(from), in = gate_forward(to);
    const Vec2 chord = vec2_between(from->position, to->position);
    const float ahead = min_f(vec2_dot(chord, out), vec2_dot(chord, in));
    const bool in_line = ahead > 0.5f * vec2_length(chord);
    const float lead = in_line ? min_f(LEAD_M, ahead / 3.0f) : LEAD_M;
    const HsimVec3 start = hsim_land_settle(&planner->land, from->position);
    const HsimVec3 exit = vec2_move(start, out, lead);
    const HsimVec3 entry = vec2_move(hsim_land_settle(&planner->land, to->position), in, -lead);
    const RoutePoint *line = planner->route.points;

    hsim_planner_add(planner, start, leg);
    hsim_planner_add(planner, exit, leg);
    HsimVec3 last =
        swing_out(planner, leg, exit, out, run.count ? line[run.first].position : entry, 1.0f);
    for (uint32_t i = 0; i < run.count; i++) {
        last = line[(run.first + i) % planner->route.count].position;
        hsim_planner_add(planner, last, leg);
    }
    swing_out(planner, leg, entry, (Vec2){-in.x, -in.z}, last, -1.0f);
    hsim_planner_add(planner, entry, leg);
}

void hsim_planner_seed(Planner *planner)
{
    const Course *course = planner->course;
    const HsimAllocator *allocator = &planner->next_points.allocator;
    LineProjection *anchors =
        hsim_allocate(allocator, course->gate_count, sizeof *anchors, planner->error);
    if (!anchors) {
        planner->status = HSIM_ERROR_NO_MEMORY;
        return;
    }
    const double loops = course->line_count > 0 ? fit_line(planner, anchors) : 0.0;
    const bool use_line = course->line_count > 0 && loops < LOOPS_OF_SOME_USE;
    for (uint32_t leg = 0; leg < course->gate_count && planner->status == HSIM_OK; leg++)
        guide_leg(planner, leg,
                  use_line ? line_of_leg(planner, anchors, leg, loops) : (LineRange){0, 0});
    hsim_planner_commit(planner);
    hsim_release(allocator, anchors);
}
