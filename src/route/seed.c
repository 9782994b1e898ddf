/* The first, rough route. It may have corners, but it crosses every gate from behind, and goes
 * round rather than doubling back. */
#include "route/planner.h"

/* Points of the authored line that are closer than this are one, which also removes the small
 * loop that a repeated anchor makes. */
#define MIN_LINE_STEP_M 3.0f
/* The route leaves the line this far before a gate, and farther for a gate that is off the line. */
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

/* The part of the line that a leg follows: from `join`, through `count` of its points, to `leave`.
 */
typedef struct LineRange {
    bool used;
    HsimVec3 join, leave;
    uint32_t first, count;
} LineRange;

/* Makes the line, closed, the planner's route for the time being. */
static void trace_line(Planner *planner, bool reversed)
{
    const Course *course = planner->course;
    const HsimVec3 first = course->line[reversed ? course->line_count - 1 : 0];
    HsimVec3 last = first;
    planner_add_place(planner, first, 0);
    for (uint32_t i = 1; i < course->line_count; i++) {
        const HsimVec3 point = course->line[reversed ? course->line_count - 1 - i : i];
        if (level_distance(last, point) >= MIN_LINE_STEP_M) {
            planner_add_place(planner, point, 0);
            last = point;
        }
    }
    planner->route.loop = true;
    hsim_planner_commit(planner);
}

static float arc_between(const Route *line, float from, float to)
{
    return to >= from ? to - from : to - from + hsim_route_length(line);
}

/* Projects each gate, and the end, onto the line. Returns how many loops of the line it takes to
 * visit them in order and return to the first. */
static double project_gates(const Planner *planner, LineProjection *projections)
{
    const Route *line = &planner->route;
    const uint32_t count = planner->course->gate_count;
    const uint32_t effort = SEARCH_EFFORT + SEARCH_EFFORT_PER_POINT * (line->count / count);
    const RouteSpan span = {0, line->count - (planner->open_line && line->count > 1)};
    uint32_t stretch = 0;
    for (uint32_t i = 0; i <= count; i++) {
        const HsimVec3 gate = planner_gate(planner, i)->position;
        stretch = hsim_route_nearest(line, span, stretch, gate, i == 0 ? line->count : effort);
        const RoutePoint *point = &line->points[stretch];
        const float into = clamp_f(route_local(point, gate).z, 0.0f, point->length);
        projections[i] = (LineProjection){stretch, point->distance + into,
                                          BLEND_M + BLEND_PER_M_OFF_LINE * route_gap(point, gate)};
    }
    if (planner->course->loop)
        projections[count] = projections[0];
    double total = 0.0;
    for (uint32_t i = 0; i <= count; i++)
        total += (double)arc_between(line, projections[i].distance,
                                     projections[i < count ? i + 1 : 0].distance);
    return total / (double)hsim_route_length(line);
}

/* Leaves the line, run the way that suits the gates, as the planner's route. Returns its loops. */
static double fit_line(Planner *planner, LineProjection *projections)
{
    double loops[2] = {0.0, 0.0};
    for (uint32_t attempt = 0; attempt < 3; attempt++) {
        const bool reversed = attempt == 1;
        trace_line(planner, reversed);
        if (planner->status != HSIM_OK)
            break;
        loops[reversed] = project_gates(planner, projections);
        if (reversed ? loops[1] + 0.5 < loops[0] : loops[0] < LOOPS_IN_ORDER)
            return loops[reversed];
    }
    return loops[0];
}

static HsimVec3 place_on_line(const Route *line, float distance)
{
    const float length = hsim_route_length(line);
    distance -= distance >= length ? length : 0.0f;
    const RoutePoint *point =
        &line->points[hsim_route_stretch_at(line, route_whole(line), distance)];
    return route_place(point, distance - point->distance);
}

static LineRange line_of_leg(const Planner *planner, const LineProjection *projections,
                             uint32_t leg, double loops)
{
    const Route *line = &planner->route;
    const LineProjection *from = &projections[leg], *to = &projections[leg + 1];
    const bool whole = planner->course->loop && planner->course->gate_count == 1;
    const float arc =
        whole ? hsim_route_length(line) : arc_between(line, from->distance, to->distance);
    const Gate *end = planner_gate(planner, leg + 1);
    const float chord = level_distance(planner_gate(planner, leg)->position, end->position);
    /* Nothing says that the line leads from a start to gate 0, or on from the last gate. */
    const bool in_doubt = loops > LOOPS_IN_ORDER || end->half_width == 0.0f;
    if ((in_doubt && arc > FAIR_DETOUR * chord) || from->blend >= arc - to->blend)
        return (LineRange){0};

    LineRange range = {.used = true,
                       .join = place_on_line(line, from->distance + from->blend),
                       .leave = place_on_line(line, from->distance + arc - to->blend)};
    uint32_t index = from->stretch;
    float travelled = line->points[index].distance - from->distance;
    for (uint32_t i = 0; i < line->count; i++) {
        travelled += line->points[index].length;
        index = route_next(line, index);
        if (travelled > arc - to->blend)
            break;
        if (travelled >= from->blend && range.count++ == 0)
            range.first = index;
    }
    return range;
}

/* If one who faces `forward` at `from` would have to turn back to reach `to`, adds a point to the
 * side and returns it; otherwise returns `from`. `tie` picks the side for dead astern. */
static HsimVec3 swing_out(Planner *planner, uint32_t leg, HsimVec3 from, Vec2 forward, HsimVec3 to,
                          float tie)
{
    const Vec2 local = vec2_local(vec2_between(from, to), forward);
    if (local.z >= SWING_COSINE * vec2_length(local) ||
        fabsf(local.x) > SWING_WIDTH_M + GATE_LEAD_M)
        return from;
    const float side = fabsf(local.x) > 1.0f ? local.x : tie;
    const HsimVec3 swing = vec2_move(from, vec2_starboard(forward), copysignf(SWING_WIDTH_M, side));
    planner_add_place(planner, swing, leg);
    return swing;
}

static void seed_leg(Planner *planner, uint32_t leg, HsimVec3 start, HsimVec3 end, LineRange range)
{
    const Vec2 out = gate_forward(planner_gate(planner, leg));
    const Vec2 in = gate_forward(planner_gate(planner, leg + 1));
    const Vec2 chord = vec2_between(start, end);
    const float ahead = min_f(vec2_dot(chord, out), vec2_dot(chord, in));
    const bool in_line = ahead > 0.5f * vec2_length(chord);
    const float lead = in_line ? min_f(GATE_LEAD_M, ahead / 3.0f) : GATE_LEAD_M;
    const HsimVec3 exit = hsim_gate_lead(planner->land, start, out, lead);
    const HsimVec3 entry = hsim_gate_lead(planner->land, end, in, -lead);
    const RoutePoint *line = planner->route.points;

    planner_add_place(planner, start, leg);
    planner_add_place(planner, exit, leg);
    HsimVec3 last = swing_out(planner, leg, exit, out, range.used ? range.join : entry, 1.0f);
    if (range.used) {
        planner_add_place(planner, range.join, leg);
        for (uint32_t i = 0; i < range.count; i++)
            planner_add_place(planner, line[(range.first + i) % planner->route.count].position,
                              leg);
        last = range.leave;
        planner_add_place(planner, last, leg);
    }
    swing_out(planner, leg, entry, (Vec2){-in.x, -in.z}, last, -1.0f);
    planner_add_place(planner, entry, leg);
}

/* The base of gate 0 may be buried. The start then tells which floor in its window is raced on. */
static HsimVec3 first_crossing(const Planner *planner)
{
    const Course *course = planner->course;
    const Gate *gate = &course->gates[0];
    const HsimVec3 crossing = hsim_gate_crossing(planner->land, gate);
    const HsimVec3 top = {crossing.x, gate->position.y + gate->height, crossing.z};
    const HsimVec3 upper = hsim_land_cast_down(planner->land, top);
    const bool buried =
        course->has_start && upper.y > crossing.y &&
        land_same_level(hsim_land_settle(planner->land, course->start_position), upper);
    return buried ? upper : crossing;
}

void hsim_planner_seed(Planner *planner)
{
    const Course *course = planner->course;
    const uint32_t count = course->gate_count;
    const HsimAllocator *allocator = &planner->next.allocator;
    LineProjection *projections =
        hsim_allocate(allocator, count + 1, sizeof *projections, planner->error);
    if (!projections) {
        planner->status = HSIM_ERROR_NO_MEMORY;
        return;
    }
    const double loops = course->line_count > 0 ? fit_line(planner, projections) : 0.0;
    planner->follows_line = course->line_count > 0 && loops < LOOPS_OF_SOME_USE;
    const HsimVec3 first = first_crossing(planner);
    HsimVec3 start = first;
    for (uint32_t leg = 0; leg < count && planner->status == HSIM_OK; leg++) {
        HsimVec3 end = course->loop ? first : planner->end.position;
        if (leg + 1 < count)
            end = hsim_gate_crossing(planner->land, &course->gates[leg + 1]);
        seed_leg(planner, leg, start, end,
                 planner->follows_line ? line_of_leg(planner, projections, leg, loops)
                                       : (LineRange){0});
        start = end;
    }
    planner->route.loop = course->loop;
    hsim_planner_commit(planner);
    hsim_release(allocator, projections);
}
