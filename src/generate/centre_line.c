/* The line starts as an oval and takes a random walk: each step adds a bend or moves one, and is
 * kept only if the line is still raceable. So there is always a result, after bounded work. */
#include "generate/centre_line.h"

/* Two parts of the line that are over NEIGHBOURHOOD_M apart along it keep this far apart, which
 * leaves room for both of their gates and buoys. */
#define MIN_SEPARATION_M 44.0f
#define NEIGHBOURHOOD_M 80.0f
#define MIN_STRAIGHT_M 18.0f
#define MIN_TURN_RAD 0.5f
#define MAX_TURN_RAD 3.6f
/* One straight has room for the grid and then a ramp, unless the lap is very short. */
#define MAIN_STRAIGHT_M 165.0f
#define MAIN_STRAIGHT_SHARE 0.24f
#define LENGTH_TOLERANCE_M 1.0f
/* No radius is over this share of the lap, so that the first oval has its main straight. */
#define MAX_RADIUS_SHARE 0.07f
/* How far a step may move a bend along each axis. */
#define MAX_MOVE_M 60.0f
/* How far out a new bend may lie, as a share of the straight that it divides. */
#define MAX_BULGE_SHARE 0.7f

enum {
    MIN_BENDS = 4,
    STEPS_PER_BEND = 60,
    MAX_SCALINGS = 6
};

typedef struct LineSearch {
    Draws draws;
    float length;
    float min_radius, max_radius;
    uint32_t bend_count;
} LineSearch;

static uint32_t next_bend(const CentreLine *line, uint32_t index)
{
    return (index + 1) % line->bend_count;
}

static LinePose pose_on_circle(const Bend *bend, float yaw)
{
    return (LinePose){beside_pose((LinePose){bend->centre, yaw}, -bend->side * bend->radius), yaw};
}

/* `beyond` is the distance past the bend's end, which is negative within the bend. */
static LinePose pose_from_exit(const Bend *bend, float beyond)
{
    if (beyond < 0.0f)
        return pose_on_circle(bend, bend->exit_yaw + bend->side * beyond / bend->radius);
    const LinePose exit = pose_on_circle(bend, bend->exit_yaw);
    return (LinePose){vec2_add(exit.position, vec2_scale(vec2_forward(exit.yaw), beyond)),
                      exit.yaw};
}

LinePose hsim_centre_line_pose(const CentreLine *line, float distance)
{
    if (distance < line->bends[0].start)
        distance += line->length;
    const Bend *bend = &line->bends[line->bend_count - 1];
    while (bend > line->bends && bend->start > distance)
        bend--;
    return pose_from_exit(bend, distance - bend_end(bend));
}

float hsim_centre_line_distance(const CentreLine *line, Vec2 point)
{
    float least = FLT_MAX;
    Vec2 from = line->anchors[line->anchor_count - 1];
    for (uint32_t i = 0; i < line->anchor_count; from = line->anchors[i++]) {
        const Vec2 chord = vec2_sub(line->anchors[i], from), offset = vec2_sub(point, from);
        const float share = clamp_f(vec2_dot(offset, chord) / vec2_dot(chord, chord), 0.0f, 1.0f);
        const Vec2 gap = vec2_sub(offset, vec2_scale(chord, share));
        least = min_f(vec2_dot(gap, gap), least);
    }
    return sqrtf(least);
}

/* Finds the tangents, and from them the turns and the distances, with the first bend at `start`.
 * False if two circles lie so that no tangent joins them. */
static bool join_bends(CentreLine *line, float start)
{
    for (uint32_t i = 0; i < line->bend_count; i++) {
        Bend *bend = &line->bends[i];
        const Bend *next = &line->bends[next_bend(line, i)];
        const Vec2 between = vec2_sub(next->centre, bend->centre);
        const float across = next->side * next->radius - bend->side * bend->radius;
        const float square = vec2_dot(between, between) - across * across;
        if (square <= 0.0f)
            return false;
        bend->straight = sqrtf(square);
        bend->exit_yaw = atan2_f(between.x, between.z) - atan2_f(across, bend->straight);
    }
    line->length = 0.0f;
    float entry_yaw = line->bends[line->bend_count - 1].exit_yaw;
    for (Bend *bend = line->bends; bend < line->bends + line->bend_count; bend++) {
        const float turn = wrap_angle(bend->side * (bend->exit_yaw - entry_yaw));
        bend->turn = turn < 0.0f ? turn + TAU_F : turn;
        bend->start = start + line->length;
        line->length += bend->turn * bend->radius + bend->straight;
        entry_yaw = bend->exit_yaw;
    }
    return true;
}

/* Spreads the centres until the line has its length. The radii stay as they were drawn. */
static bool scale_to_length(CentreLine *line, float length)
{
    for (uint32_t pass = 0; pass < MAX_SCALINGS && join_bends(line, 0.0f); pass++) {
        if (fabsf(line->length - length) <= LENGTH_TOLERANCE_M)
            return true;
        float straights = 0.0f;
        for (uint32_t i = 0; i < line->bend_count; i++)
            straights += line->bends[i].straight;
        const float scale = 1.0f + (length - line->length) / straights;
        if (scale < 0.5f || scale > 2.0f)
            return false;
        for (uint32_t i = 0; i < line->bend_count; i++)
            line->bends[i].centre = vec2_scale(line->bends[i].centre, scale);
    }
    return false;
}

static void place_anchors(CentreLine *line)
{
    line->anchor_count = (uint32_t)(line->length / ANCHOR_SPACING_M) + 1;
    ASSERT(line->anchor_count <= MAX_ANCHORS);
    const float spacing = line->length / (float)line->anchor_count;
    for (uint32_t i = 0; i < line->anchor_count; i++)
        line->anchors[i] = hsim_centre_line_pose(line, spacing * (float)i).position;
}

static bool keeps_apart(const CentreLine *line)
{
    const uint32_t count = line->anchor_count;
    const uint32_t neighbours = (uint32_t)(NEIGHBOURHOOD_M / ANCHOR_SPACING_M);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + neighbours; j < count && j + neighbours <= i + count; j++) {
            const Vec2 gap = vec2_sub(line->anchors[i], line->anchors[j]);
            if (vec2_dot(gap, gap) < MIN_SEPARATION_M * MIN_SEPARATION_M)
                return false;
        }
    }
    return true;
}

static uint32_t longest_straight(const CentreLine *line)
{
    uint32_t longest = 0;
    for (uint32_t i = 1; i < line->bend_count; i++)
        if (line->bends[i].straight > line->bends[longest].straight)
            longest = i;
    return longest;
}

/* Completes a line whose circles have changed, and says whether it is raceable. */
static bool complete(CentreLine *line, float length)
{
    if (!scale_to_length(line, length))
        return false;
    for (const Bend *bend = line->bends; bend < line->bends + line->bend_count; bend++)
        if (bend->straight < MIN_STRAIGHT_M || bend->turn < MIN_TURN_RAD ||
            bend->turn > MAX_TURN_RAD)
            return false;
    if (line->bends[longest_straight(line)].straight <
        min_f(MAIN_STRAIGHT_M, MAIN_STRAIGHT_SHARE * length))
        return false;
    place_anchors(line);
    return keeps_apart(line);
}

static float draw_radius(LineSearch *search)
{
    return draw_between(&search->draws, search->min_radius, search->max_radius);
}

static void move_bend(CentreLine *line, LineSearch *search)
{
    Bend *bend = &line->bends[draw_index(&search->draws, line->bend_count)];
    bend->centre.x += draw_between(&search->draws, -MAX_MOVE_M, MAX_MOVE_M);
    bend->centre.z += draw_between(&search->draws, -MAX_MOVE_M, MAX_MOVE_M);
    bend->radius = draw_radius(search);
}

static bool turns_both_ways(const CentreLine *line)
{
    for (uint32_t i = 1; i < line->bend_count; i++)
        if (line->bends[i].side != line->bends[0].side)
            return true;
    return false;
}

/* Pushes part of a straight sideways with a new circle. */
static void add_bend(CentreLine *line, LineSearch *search)
{
    const uint32_t index = draw_index(&search->draws, line->bend_count);
    const Bend *before = &line->bends[index];
    Bend bend = {.radius = draw_radius(search)};
    bend.side = draw_sign(&search->draws);
    /* A bend the other way fits most easily while the straights are still long. */
    if (line->bend_count + 1 >= MIN_BENDS && !turns_both_ways(line))
        bend.side = -before->side;
    const float along = before->straight * draw_between(&search->draws, 0.2f, 0.8f);
    const float bulge = before->straight * draw_between(&search->draws, 0.0f, MAX_BULGE_SHARE);
    bend.centre = beside_pose(pose_from_exit(before, along), bend.side * (bend.radius - bulge));

    for (uint32_t i = line->bend_count++; i > index + 1; i--)
        line->bends[i] = line->bends[i - 1];
    line->bends[index + 1] = bend;
}

static void start_as_oval(CentreLine *line, LineSearch *search)
{
    const float radius = search->max_radius, side = draw_sign(&search->draws);
    line->bends[0] = line->bends[1] = (Bend){.radius = radius, .side = side};
    line->bends[1].centre.z = 0.5f * search->length - PI_F * radius;
    line->bend_count = 2;
    join_bends(line, 0.0f);
}

/* Renumbers and moves the bends, so that the lap starts at the origin on the longest straight. */
static void move_to_origin(CentreLine *line, const CentreLine *found)
{
    const uint32_t last = longest_straight(found);
    const LinePose origin = pose_from_exit(&found->bends[last], GRID_STRAIGHT_M);
    line->bend_count = found->bend_count;
    for (uint32_t i = 0; i < line->bend_count; i++) {
        Bend *bend = &line->bends[i];
        *bend = found->bends[next_bend(found, last + i)];
        bend->centre =
            vec2_local(vec2_sub(bend->centre, origin.position), vec2_forward(origin.yaw));
    }
    join_bends(line, found->bends[last].straight - GRID_STRAIGHT_M);
    place_anchors(line);
}

void hsim_centre_line_draw(CentreLine *line, Draws draws, float length, float tightness)
{
    LineSearch search = {.draws = draws, .length = length};
    search.max_radius = min_f(lerp_f(100.0f, 45.0f, tightness), MAX_RADIUS_SHARE * length);
    search.min_radius = min_f(lerp_f(42.0f, 15.0f, tightness), 0.8f * search.max_radius);
    const float lap_per_bend =
        lerp_f(200.0f, 90.0f, tightness) * draw_between(&search.draws, 0.85f, 1.15f);
    search.bend_count = (uint32_t)clamp_f(length / lap_per_bend + 0.5f, MIN_BENDS, MAX_BENDS);

    CentreLine found = {0};
    start_as_oval(&found, &search);
    for (uint32_t step = 0; step < STEPS_PER_BEND * search.bend_count; step++) {
        CentreLine trial = found;
        if (trial.bend_count < search.bend_count && draw_chance(&search.draws, 0.5f))
            add_bend(&trial, &search);
        else
            move_bend(&trial, &search);
        if (complete(&trial, length))
            found = trial;
    }
    move_to_origin(line, &found);
}
