#include "route/grid_rows.h"

#define ROAD_STEP_M (GRID_ROW_PITCH_M / STEPS_PER_ROW)
/* No wall or edge is this near to a bike on the grid, so two bikes need a road of 7 m. */
#define GRID_MARGIN_M 1.5f
/* The widest grid has 16 columns. */
#define MAX_ROW_REACH_M (7.5f * GRID_COLUMN_PITCH_M + GRID_MARGIN_M)
/* The grid keeps to the middle of a road that ends within this on both sides. */
#define ROAD_REACH_M 12.0f
#define MAX_SHIFT_PER_STEP_M 0.75f
/* The floor is sampled this often. It ends at a greater change of height than this, or at a smaller
 * one down into the sea. */
#define SAMPLE_M 0.75f
#define MAX_RISE_M 0.7f
#define MAX_STEP_INTO_SEA_M 0.2f
/* Where the way back is blocked, it turns by a multiple of this angle. Each costs it this much of
 * the free distance that the turn gains. */
#define TURN_STEP_RAD (PI_F / 12.0f)
#define TURN_COST_M 0.5f

enum {
    EDGE_BISECTIONS = 5,
    MAX_TURN_STEPS = 7
};

static bool step_on_floor(const Land *land, HsimVec3 *place, Vec2 way, float length)
{
    HsimVec3 next = vec2_move(*place, way, length);
    if (!vec_within(next, HSIM_WORLD_LIMIT_M) || !hsim_land_walk(land, *place, &next))
        return false;
    const float limit = next.y <= land->sea_level ? MAX_STEP_INTO_SEA_M : MAX_RISE_M;
    if (fabsf(next.y - place->y) > limit)
        return false;
    *place = next;
    return true;
}

/* m from `place` along `way` to the first wall or edge, up to `reach`. */
static float free_distance(const Land *land, HsimVec3 place, Vec2 way, float reach)
{
    if (hsim_land_is_open_water(land, place, reach) &&
        vec_within(vec2_move(place, way, reach), HSIM_WORLD_LIMIT_M))
        return reach;
    float free = 0.0f, step = SAMPLE_M;
    while (free < reach && step_on_floor(land, &place, way, step))
        free += step;
    for (uint32_t i = 0; i < EDGE_BISECTIONS && free < reach; i++) {
        step *= 0.5f;
        free += step_on_floor(land, &place, way, step) ? step : 0.0f;
    }
    /* The edge lies within the last step, and a road of exactly 7 m must count as that. */
    return min_f(free + step, reach);
}

static Vec2 opposite(Vec2 way)
{
    return (Vec2){-way.x, -way.z};
}

GridRow hsim_measure_grid_row(const Land *land, RoadPoint point)
{
    const Vec2 starboard = vec2_starboard(point.forward);
    const float low = -free_distance(land, point.place, opposite(starboard), MAX_ROW_REACH_M);
    const float high = free_distance(land, point.place, starboard, MAX_ROW_REACH_M);
    const float middle = 0.5f * (low + high);
    return (GridRow){.centre = point.place,
                     .forward = point.forward,
                     .low = min_f(low + GRID_MARGIN_M, middle),
                     .high = max_f(high - GRID_MARGIN_M, middle)};
}

/* Turns `back` as little as it must to lead along the road. Returns false at a dead end. */
static bool choose_way_back(const Land *land, HsimVec3 place, Vec2 *back)
{
    const float needed = ROAD_STEP_M + GRID_MARGIN_M;
    if (free_distance(land, place, *back, needed) >= needed)
        return true;
    const Vec2 straight = *back, side = vec2_starboard(straight);
    float best = -FLT_MAX;
    for (uint32_t i = 0; i < 2 * MAX_TURN_STEPS; i++) {
        const uint32_t steps = 1 + i / 2;
        const SinCos turn = sin_cos((i % 2 ? -TURN_STEP_RAD : TURN_STEP_RAD) * (float)steps);
        const Vec2 way = {straight.x * turn.cos + side.x * turn.sin,
                          straight.z * turn.cos + side.z * turn.sin};
        const float free = free_distance(land, place, way, ROAD_REACH_M);
        const float score = free - TURN_COST_M * (float)steps;
        /* A dead end has room for a step across it, but no road. */
        if (free >= GRID_ROW_PITCH_M && score > best) {
            best = score;
            *back = way;
        }
    }
    return best > -FLT_MAX;
}

/* Moves `place` toward the middle of a road, or just away from a single wall or edge. */
static HsimVec3 centred(const Land *land, HsimVec3 place, Vec2 back)
{
    const Vec2 side = vec2_starboard(back);
    const float high = free_distance(land, place, side, ROAD_REACH_M);
    const float low = free_distance(land, place, opposite(side), ROAD_REACH_M);
    float shift = 0.5f * (high - low);
    if (max_f(high, low) >= ROAD_REACH_M)
        shift = max_f(GRID_MARGIN_M - low, 0.0f) - max_f(GRID_MARGIN_M - high, 0.0f);
    step_on_floor(land, &place, side, clamp_f(shift, -MAX_SHIFT_PER_STEP_M, MAX_SHIFT_PER_STEP_M));
    return place;
}

/* Whether the road has come round to where it was more than two rows ago. */
static bool meets_itself(const RoadPoint *road, uint32_t count, HsimVec3 place)
{
    for (uint32_t i = 0; i + 2 * STEPS_PER_ROW < count; i += 2)
        if (level_distance(road[i].place, place) < GRID_COLUMN_PITCH_M &&
            land_same_level(road[i].place, place))
            return true;
    return false;
}

HsimStatus hsim_trace_grid_road(const Course *course, const Land *land, Buffer *road,
                                HsimError *error)
{
    RoadPoint point = {hsim_land_settle(land, course->start_position),
                       vec2_forward(course->start_yaw)};
    uint32_t places = 0;
    for (uint32_t count = 1;; count++) {
        const HsimStatus status = hsim_buffer_append(road, &point, sizeof point, error);
        if (count % STEPS_PER_ROW == 1) {
            const GridRow row = hsim_measure_grid_row(land, point);
            places += (uint32_t)min_size(grid_row_capacity(&row), GRID_USUAL_COLUMNS);
        }
        /* A few places to spare make up for those that bends and posts take. */
        Vec2 back = opposite(point.forward);
        if (status != HSIM_OK || places >= HSIM_MAX_BIKES + HSIM_MAX_BIKES / 4 ||
            !choose_way_back(land, point.place, &back))
            return status;
        const LandSweep step =
            hsim_land_sweep(land, point.place, vec2_move(point.place, back, ROAD_STEP_M), false);
        const HsimVec3 next = centred(land, step.end, back);
        if (step.stop != LAND_ARRIVED || meets_itself(road->data, count, next))
            return HSIM_OK;
        /* The heading takes half of each shift, so it follows a bend without weaving. */
        const Vec2 shift = vec2_between(step.end, next);
        const float gain = 0.5f / ROAD_STEP_M;
        if (shift.x != 0.0f || shift.z != 0.0f)
            back = vec2_unit((Vec2){back.x + gain * shift.x, back.z + gain * shift.z});
        point = (RoadPoint){next, opposite(back)};
    }
}
