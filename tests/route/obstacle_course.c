#include "route/obstacle_course.h"

#include "math/vec2.h"
#include "route/route_checks.h"

/* Each side runs from z = -HALF_SIDE_M to HALF_SIDE_M in a frame of its own. The middle of the
 * square is at x = HALF_SIDE_M, and an obstacle keeps within about 70 m of the frame's origin. */
#define HALF_SIDE_M 130.0f
#define WALL_HALF_HEIGHT_M 8.0f

typedef struct CourseSide {
    ObstacleCourse *course;
    Random *random;
    HsimVec3 origin;
    float yaw;
} CourseSide;

static float draw(const CourseSide *side, float low, float high)
{
    return random_between(side->random, low, high);
}

static bool toss(const CourseSide *side)
{
    return random_below(side->random, 2) == 0;
}

static HsimVec3 in_world(const CourseSide *side, HsimVec3 local)
{
    const Vec2 forward = vec2_forward(side->yaw);
    HsimVec3 place =
        vec2_move(vec2_move(side->origin, forward, local.z), vec2_starboard(forward), local.x);
    place.y = local.y;
    return place;
}

static void add_prop(const CourseSide *side, HsimProp prop)
{
    ObstacleCourse *course = side->course;
    assert_true(course->def.prop_count < MAX_OBSTACLE_PROPS);
    course->props[course->def.prop_count++] = prop;
}

static void add_wall(const CourseSide *side, float x0, float x1, float z0, float z1)
{
    const HsimVec3 middle = {0.5f * (x0 + x1), 0.0f, 0.5f * (z0 + z1)};
    add_prop(side, (HsimProp){.position = in_world(side, middle),
                              .rotation = quat_from_yaw(side->yaw),
                              .size = {0.5f * (x1 - x0), WALL_HALF_HEIGHT_M, 0.5f * (z1 - z0)}});
}

static void add_road(const CourseSide *side, HsimVec3 from, HsimVec3 to, float width)
{
    add_prop(side, road_between(in_world(side, from), in_world(side, to), width));
}

static void add_line_point(const CourseSide *side, HsimVec3 local)
{
    ObstacleCourse *course = side->course;
    assert_true(course->def.line_count < MAX_OBSTACLE_LINE_POINTS);
    course->line[course->def.line_count++] = in_world(side, local);
}

static void add_gate(const CourseSide *side, HsimVec3 local, float yaw, float half_width)
{
    ObstacleCourse *course = side->course;
    assert_true(course->def.gate_count < MAX_OBSTACLE_GATES);
    course->gates[course->def.gate_count++] =
        (HsimGate){in_world(side, local), quat_from_yaw(side->yaw + yaw), half_width, 3.0f};
    add_line_point(side, local);
}

static void add_start(const CourseSide *side)
{
    ObstacleCourse *course = side->course;
    const bool narrow = course->has[OBSTACLE_NARROW_START] = random_below(side->random, 3) > 0;
    const float y = narrow ? draw(side, 0.5f, 6.0f) : 0.0f, width = draw(side, 4.0f, 9.0f);
    const float start = toss(side) ? draw(side, -25.0f, -5.0f) : draw(side, -2.0f, 8.0f);
    course->def.start_position = in_world(side, (HsimVec3){0.0f, y, start});
    course->def.start_yaw = side->yaw;
    if (narrow) {
        const float back = min_f(start, 0.0f) - draw(side, 15.0f, 40.0f);
        add_road(side, (HsimVec3){0, y, back - 0.5f * width}, (HsimVec3){0, y, 25}, width);
        add_road(side, (HsimVec3){0, y, 25}, (HsimVec3){0, -1, 55}, width);
        /* The road comes in from the outside of the square, square on or at a slant. */
        const float turn = draw(side, 0.0f, 0.5f * PI_F);
        const Vec2 away = vec2_forward(PI_F + turn);
        const HsimVec3 bend = {0, y, back}, top = vec2_move(bend, away, 45.0f);
        HsimVec3 foot = vec2_move(top, away, 30.0f);
        foot.y = -1.0f;
        add_road(side, top, bend, width);
        add_road(side, foot, top, width);
        add_line_point(side, foot);
        add_line_point(side, top);
        add_line_point(side, bend);
    }
    add_gate(side, (HsimVec3){0, y, 0}, 0.0f, narrow ? 0.5f * width : 10.0f);
    add_line_point(side, (HsimVec3){0, 0, 60});
}

static void add_long_wall(const CourseSide *side)
{
    const float reach = draw(side, 20.0f, 250.0f), z = draw(side, -20.0f, 20.0f);
    const float thickness = draw(side, 0.2f, 6.0f);
    add_gate(side, (HsimVec3){0, 0, z - draw(side, 15.0f, 50.0f)}, 0.0f, draw(side, 4.0f, 12.0f));
    if (toss(side)) {
        const float door = -draw(side, 0.2f, 0.7f) * reach, half = draw(side, 1.75f, 4.0f);
        add_wall(side, -reach - half, door - half, z, z + thickness);
        add_wall(side, door + half, HALF_SIDE_M, z, z + thickness);
    } else {
        add_wall(side, -reach, HALF_SIDE_M, z, z + thickness);
    }
    add_gate(side, (HsimVec3){0, 0, z + draw(side, 20.0f, 50.0f)}, 0.0f, draw(side, 4.0f, 12.0f));
}

static void add_deck(const CourseSide *side)
{
    const float x = draw(side, -30.0f, 30.0f), y = draw(side, 3.0f, 9.0f);
    const float width = draw(side, 4.0f, 12.0f);
    const HsimVec3 profile[] = {{x, -1, -70}, {x, y, -25}, {x, y, 25}, {x, -1, 70}};
    for (size_t i = 0; i + 1 < COUNT_OF(profile); i++)
        add_road(side, profile[i], profile[i + 1], width);
    if (toss(side)) /* Otherwise the line misses the ramp. */
        add_line_point(side, profile[0]);
    add_gate(side, (HsimVec3){x, y, 0}, 0.0f, 0.5f * width + draw(side, 0.0f, 5.0f));
}

static void add_flyover(const CourseSide *side)
{
    const float y = draw(side, 6.0f, 9.0f), width = draw(side, 5.0f, 12.0f);
    const HsimVec3 profile[] = {{-70, -1, 0}, {-25, y, 0}, {25, y, 0}, {70, -1, 0}};
    for (size_t i = 0; i + 1 < COUNT_OF(profile); i++)
        add_road(side, profile[i], profile[i + 1], width);
    add_gate(side, (HsimVec3){0, 0, 0}, 0.0f, 8.0f);
    add_line_point(side, (HsimVec3){0, 0, 40});
    add_line_point(side, (HsimVec3){-90, 0, 40});
    add_line_point(side, (HsimVec3){-90, 0, 0});
    add_gate(side, (HsimVec3){0, y, 0}, 0.5f * PI_F, 0.5f * width);
    add_line_point(side, (HsimVec3){80, 0, 0});
    add_line_point(side, (HsimVec3){80, 0, 40});
}

static void add_tunnel(const CourseSide *side)
{
    const float x = draw(side, -25.0f, 25.0f), half = draw(side, 2.0f, 6.0f);
    const float length = draw(side, 10.0f, 45.0f), roof = draw(side, 4.0f, 7.0f);
    add_wall(side, -60.0f, x - half, -length, length);
    add_wall(side, x + half, 60.0f, -length, length);
    add_road(side, (HsimVec3){x, roof, -length}, (HsimVec3){x, roof, length}, 2.0f * half);
    add_gate(side, (HsimVec3){x, 0, 0}, 0.0f, half);
}

static void add_gap(const CourseSide *side)
{
    const float y = draw(side, 3.0f, 7.0f), width = draw(side, 8.0f, 16.0f);
    const float kick = draw(side, 2.0f, 3.5f), far = draw(side, 6.0f, 26.0f);
    const HsimVec3 profile[] = {{0, -1, -85}, {0, y, -55}, {0, y, -12}, {0, y + kick, 0}};
    for (size_t i = 0; i + 1 < COUNT_OF(profile); i++)
        add_road(side, profile[i], profile[i + 1], width);
    add_road(side, (HsimVec3){0, y, far}, (HsimVec3){0, y, 95}, width);
    add_line_point(side, profile[0]);
    add_gate(side, (HsimVec3){0, y, -45}, 0.0f, 0.5f * width);
    add_gate(side, (HsimVec3){0, y, 80}, 0.0f, 0.5f * width);
}

static void add_sealed_gate(const CourseSide *side)
{
    const float half = draw(side, 10.0f, 30.0f), y = toss(side) ? draw(side, 5.0f, 12.0f) : 0.0f;
    side->course->sealed_gate = side->course->def.gate_count;
    add_gate(side, (HsimVec3){0, y, 0}, 0.0f, 6.0f);
    if (y > 0.0f) {
        add_road(side, (HsimVec3){0, y, -half}, (HsimVec3){0, y, half}, half);
        return;
    }
    add_wall(side, -half - 1.0f, -half, -half, half);
    add_wall(side, half, half + 1.0f, -half, half);
    add_wall(side, -half, half, -half - 1.0f, -half);
    add_wall(side, -half, half, half, half + 1.0f);
}

void obstacle_course_make(ObstacleCourse *course, uint64_t seed)
{
    static void (*const ADD[OBSTACLE_COUNT])(const CourseSide *) = {
        [OBSTACLE_WALL] = add_long_wall,  [OBSTACLE_DECK] = add_deck,
        [OBSTACLE_FLYOVER] = add_flyover, [OBSTACLE_TUNNEL] = add_tunnel,
        [OBSTACLE_GAP] = add_gap,         [OBSTACLE_SEALED] = add_sealed_gate,
    };
    *course = (ObstacleCourse){.def = hsim_track_def()};
    HsimTrackDef *def = &course->def;
    def->sea.wave_count = 0;
    def->sea.shore = false;
    def->laps = 1;
    def->has_start = true;
    def->gates = course->gates;
    def->props = course->props;
    def->line = course->line;

    Random random = {.seed = seed};
    const float turn = random_between(&random, -PI_F, PI_F);
    const uint32_t sealed_side = 1 + random_below(&random, 24);
    for (uint32_t i = 0; i < 4; i++) {
        const float yaw = turn + 0.5f * PI_F * (float)i;
        const HsimVec3 origin =
            vec2_move((HsimVec3){0}, vec2_starboard(vec2_forward(yaw)), -HALF_SIDE_M);
        const CourseSide side = {course, &random, origin, yaw};
        if (i == 0) {
            add_start(&side);
        } else {
            const Obstacle obstacle =
                i == sealed_side
                    ? OBSTACLE_SEALED
                    : (Obstacle)(OBSTACLE_WALL +
                                 random_below(&random, OBSTACLE_SEALED - OBSTACLE_WALL));
            course->has[obstacle] = true;
            ADD[obstacle](&side);
        }
        add_line_point(&side, (HsimVec3){0, 0, HALF_SIDE_M});
    }
    if (random_below(&random, 2))
        def->line_count = 0;
}
