/* The starting grid: rows behind the start, each centred on it. */
#include "race/rules.h"

#define COLUMN_PITCH_M 4.0f
#define ROW_PITCH_M 6.0f
/* No wall or edge is this near to a bike on the grid. */
#define ELBOW_ROOM_M 1.5f

enum {
    MIN_COLUMNS = 4,
    /* Where ground takes some places, the grid may grow this many times as long. */
    MAX_STRETCH = 4
};

typedef struct StartingGrid {
    Land land;
    HsimVec3 front; /* The middle of the front row. */
    Vec2 forward;
    uint32_t columns, rows;
} StartingGrid;

void hsim_rules_place(const RaceContext *context, Bike *bike, HsimVec3 place, float yaw)
{
    const HsimVec3 from = {place.x, min_f(place.y + WALK_STEP_M, HSIM_WORLD_LIMIT_M), place.z};
    HsimSurfaceSample surface;
    hsim_surface_sample_points(context->surface, &from, &surface, 1);
    place.y = surface.height + max_f(bike->stats.hover_height, HULL_RADIUS_M);
    hsim_bike_place(bike,
                    &(HsimPose){.position = vec_clamp(place, HSIM_WORLD_LIMIT_M), .yaw = yaw});
}

/* A big field spreads out, as far as the lap line is wide. */
static uint32_t count_columns(const Course *course, uint32_t bikes)
{
    uint32_t columns = bikes < MIN_COLUMNS ? bikes : MIN_COLUMNS;
    while (columns * columns < bikes &&
           (float)(columns + 1) * COLUMN_PITCH_M <= 2.0f * course->gates[0].half_width)
        columns++;
    return columns;
}

static uint32_t count_rows(const Course *course, uint32_t bikes)
{
    const uint32_t columns = count_columns(course, bikes);
    return (bikes + columns - 1) / columns;
}

float hsim_grid_run_up(const RaceContext *context)
{
    const Course *course = &context->track->course;
    return (float)(count_rows(course, context->pool->live.count) - 1) * ROW_PITCH_M +
           vec2_length(vec2_between(course->start_position, course->gates[0].position));
}

/* Moves one coordinate of the grid's front, if it must, for all of the grid to be in the world. */
static float fit_in_world(float front, float backward_reach, float half_width)
{
    const float limit = HSIM_WORLD_LIMIT_M - half_width;
    return clamp_f(front, -limit - min_f(backward_reach, 0.0f),
                   limit - max_f(backward_reach, 0.0f));
}

static StartingGrid lay_out(const RaceContext *context, uint32_t bikes)
{
    const Course *course = &context->track->course;
    StartingGrid grid = {.land = land_of(context), .forward = vec2_forward(course->start_yaw)};
    grid.columns = count_columns(course, bikes);
    grid.rows = count_rows(course, bikes);
    const float length = (float)(grid.rows - 1) * ROW_PITCH_M;
    const float half_width = 0.5f * (float)grid.columns * COLUMN_PITCH_M;
    HsimVec3 front = course->start_position;
    front.x = fit_in_world(front.x, -grid.forward.x * length, half_width);
    front.z = fit_in_world(front.z, -grid.forward.z * length, half_width);
    grid.front = hsim_land_settle(&grid.land, front);
    return grid;
}

static HsimVec3 place_on_grid(const StartingGrid *grid, uint32_t row, uint32_t column,
                              uint32_t row_size)
{
    const float across = ((float)column - 0.5f * (float)(row_size - 1)) * COLUMN_PITCH_M;
    return vec2_move(vec2_move(grid->front, grid->forward, -(float)row * ROW_PITCH_M),
                     vec2_starboard(grid->forward), across);
}

/* Whether a bike at `place`, whose height this sets, can ride to the start. */
static bool is_usable(const StartingGrid *grid, HsimVec3 *place)
{
    if (!vec_within(*place, HSIM_WORLD_LIMIT_M) || !hsim_land_walk(&grid->land, grid->front, place))
        return false;
    HsimVec3 front = grid->front;
    return hsim_land_walk(&grid->land, *place, &front) && front.y > grid->front.y - WALK_STEP_M &&
           hsim_land_is_clear(&grid->land, *place, ELBOW_ROOM_M);
}

/* Fills the usable places, front to back, and returns how many bikes have one. With `centred`, a
 * last row that is not full is centred too, and the first unusable place ends the attempt. */
static uint32_t fill_usable(const RaceContext *context, const StartingGrid *grid,
                            const uint8_t *slots, uint32_t count, bool centred)
{
    uint32_t placed = 0;
    for (uint32_t row = 0; row < MAX_STRETCH * grid->rows && placed < count; row++) {
        const uint32_t left = count - placed;
        const uint32_t row_size = centred && left < grid->columns ? left : grid->columns;
        for (uint32_t column = 0; column < row_size && placed < count; column++) {
            HsimVec3 place = place_on_grid(grid, row, column, row_size);
            if (is_usable(grid, &place))
                hsim_rules_place(context, &context->pool->bikes[slots[placed++]], place,
                                 context->track->course.start_yaw);
            else if (centred)
                return placed;
        }
    }
    return placed;
}

void hsim_grid_line_up(const RaceContext *context, const uint8_t *slots, uint32_t count)
{
    const StartingGrid grid = lay_out(context, count);
    if (fill_usable(context, &grid, slots, count, true) == count)
        return;
    uint32_t placed = fill_usable(context, &grid, slots, count, false);
    /* The rest stand on top of whatever has taken their places. */
    for (uint32_t i = 0; i < grid.rows * grid.columns && placed < count; i++) {
        HsimVec3 place = place_on_grid(&grid, i / grid.columns, i % grid.columns, grid.columns);
        if (is_usable(&grid, &place))
            continue;
        place.y = HSIM_WORLD_LIMIT_M;
        hsim_rules_place(context, &context->pool->bikes[slots[placed++]],
                         hsim_land_drop(&grid.land, place), context->track->course.start_yaw);
    }
}
