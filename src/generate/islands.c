/* Islands beside the course and sandbars across it. Each is a height grid of its own, so open water
 * costs no triangles, and an island can be moved or deleted in the file. */
#include "generate/plan.h"

/* An island's coast stays this far outside the lane, however the two lie. */
#define COAST_CLEARANCE_M 8.0f
#define SEA_BED_M (-4.0f)
#define UNDERWATER_SLOPE 0.28f
#define BEACH_SLOPE 0.14f
#define BEACH_WIDTH_M 8.0f
#define BEACH_TOP_M (BEACH_SLOPE * BEACH_WIDTH_M)
/* Each height of a hill is raised or lowered by up to this share. */
#define HILL_ROUGHNESS 0.25f
#define MIN_CELL_M 12.0f
#define MIN_ISLAND_RADIUS_M 20.0f
#define MAX_ISLAND_RADIUS_M 75.0f
#define LAP_PER_ISLAND_M 210.0f

enum {
    TRIES_PER_ISLAND = 12
};

/* The largest amplitude of each harmonic of a coast. */
static const float MAX_AMPLITUDES[COAST_HARMONICS] = {0.28f, 0.16f, 0.08f};

static const char *const LAND_SURFACES[] = {"sand", "sand", "sand", "default", "ice"};

static float coast_radius(const IslandPlan *island, float bearing)
{
    float share = 1.0f;
    for (uint32_t i = 0; i < COAST_HARMONICS; i++)
        share +=
            island->amplitudes[i] * sin_cos((float)(i + 2) * (bearing - island->phases[i])).cos;
    return island->radius * share;
}

static float island_height(const TrackPlan *plan, const IslandPlan *island, Vec2 point,
                           float roughness)
{
    const Vec2 offset = vec2_sub(point, island->centre);
    float inland = coast_radius(island, atan2_f(offset.x, offset.z)) - vec2_length(offset);
    if (island->peak > 0.0f && inland * UNDERWATER_SLOPE > SEA_BED_M)
        inland = min_f(inland, hsim_centre_line_distance(&plan->line, point) -
                                   (plan->lane_half_width + COAST_CLEARANCE_M));
    if (inland < 0.0f)
        return max_f(inland * UNDERWATER_SLOPE, SEA_BED_M);
    const float hill = island->peak * smoothstep_f(0.5f * BEACH_WIDTH_M, island->radius, inland);
    return min_f(inland * BEACH_SLOPE, BEACH_TOP_M) + hill * (1.0f + roughness);
}

static Vec2 grid_point(const IslandGrid *grid, uint32_t row, uint32_t column)
{
    return vec2_add(grid->origin, vec2_scale((Vec2){(float)column, (float)row}, grid->cell));
}

/* Drops the rows and columns that are all sea bed, but for one on each side. */
static void crop(IslandGrid *grid)
{
    uint32_t first_row = grid->rows, last_row = 0, first_column = grid->columns, last_column = 0;
    for (uint32_t row = 1; row + 1 < grid->rows; row++) {
        for (uint32_t column = 1; column + 1 < grid->columns; column++) {
            if (grid->heights[row][column] <= SEA_BED_M)
                continue;
            first_row = (uint32_t)min_size(first_row, row - 1);
            first_column = (uint32_t)min_size(first_column, column - 1);
            last_row = row + 1;
            last_column = column < last_column ? last_column : column + 1;
        }
    }
    ASSERT(first_row < last_row);
    grid->rows = last_row - first_row + 1;
    grid->columns = last_column - first_column + 1;
    grid->origin = grid_point(grid, first_row, first_column);
    for (uint32_t row = 0; row < grid->rows; row++)
        memmove(grid->heights[row], &grid->heights[first_row + row][first_column],
                grid->columns * sizeof(float));
}

void hsim_island_grid(const TrackPlan *plan, const IslandPlan *island, IslandGrid *grid)
{
    float reach = island->radius - SEA_BED_M / UNDERWATER_SLOPE;
    for (uint32_t i = 0; i < COAST_HARMONICS; i++)
        reach += island->radius * island->amplitudes[i];
    /* Whole metres, so that the file holds the very places at which the heights were found. */
    grid->cell = max_f(round_f(2.0f * reach / (MAX_ISLAND_ROWS - 1) + 0.5f), MIN_CELL_M);
    grid->rows = grid->columns = MAX_ISLAND_ROWS;
    const float half_side = 0.5f * grid->cell * (MAX_ISLAND_ROWS - 1);
    grid->origin =
        (Vec2){round_f(island->centre.x - half_side), round_f(island->centre.z - half_side)};

    Draws draws = {island->roughness_seed, 0};
    for (uint32_t row = 0; row < grid->rows; row++)
        for (uint32_t column = 0; column < grid->columns; column++)
            grid->heights[row][column] =
                island_height(plan, island, grid_point(grid, row, column),
                              draw_between(&draws, -HILL_ROUGHNESS, HILL_ROUGHNESS));
    crop(grid);
}

static IslandPlan draw_coast(Draws *draws, float radius)
{
    IslandPlan island = {.radius = radius, .roughness_seed = draws_split(draws).seed};
    for (uint32_t i = 0; i < COAST_HARMONICS; i++) {
        island.amplitudes[i] = MAX_AMPLITUDES[i] * draw_between(draws, 0.3f, 1.0f);
        island.phases[i] = draw_angle(draws);
    }
    return island;
}

/* An island lies inside a bend, so that the course goes round it, or beside any part of the lap. */
static IslandPlan draw_island(const TrackPlan *plan, Draws *draws)
{
    const float radius = draw_between(draws, MIN_ISLAND_RADIUS_M, MAX_ISLAND_RADIUS_M);
    IslandPlan island = draw_coast(draws, radius);
    island.peak = radius * draw_between(draws, 0.12f, 0.42f);
    const Bend *bend = &plan->line.bends[draw_index(draws, plan->line.bend_count)];
    float distance = bend_apex(bend), side = bend->side;
    if (draw_chance(draws, 0.4f)) {
        distance = draw_between(draws, 0.0f, plan->line.length);
        side = draw_sign(draws);
    }
    const float offset = plan->lane_half_width + radius * draw_between(draws, 0.7f, 1.3f);
    island.centre = beside_pose(hsim_centre_line_pose(&plan->line, distance), side * offset);
    return island;
}

/* The lane may cut into an island, and two may merge, but most of each must be left. */
static bool has_room(const TrackPlan *plan, const IslandPlan *island)
{
    for (const IslandPlan *other = plan->islands; other < plan->islands + plan->island_count;
         other++)
        if (vec2_length(vec2_sub(other->centre, island->centre)) < other->radius + island->radius)
            return false;
    return hsim_centre_line_distance(&plan->line, island->centre) >
           plan->lane_half_width + COAST_CLEARANCE_M + 0.55f * island->radius;
}

/* A sandbar's long axis lies across the lane. */
static void add_sandbar(TrackPlan *plan, const Feature *feature, Draws *draws)
{
    const LinePose pose = feature_pose(plan, feature);
    IslandPlan sandbar = draw_coast(draws, feature->size);
    sandbar.centre = pose.position;
    sandbar.amplitudes[0] = MAX_AMPLITUDES[0];
    sandbar.phases[0] = wrap_angle(pose.yaw + 0.5f * PI_F);
    plan->islands[plan->island_count++] = sandbar;
}

void hsim_plan_islands(TrackPlan *plan, Draws draws)
{
    plan->land_surface = LAND_SURFACES[draw_index(&draws, COUNT_OF(LAND_SURFACES))];
    const float share = draw_between(&draws, 0.5f, 1.3f);
    const uint32_t count = draw_count(&draws, share * plan->line.length / LAP_PER_ISLAND_M);
    ASSERT(count <= MAX_ISLANDS);
    for (uint32_t i = 0; i < TRIES_PER_ISLAND * count && plan->island_count < count; i++) {
        const IslandPlan island = draw_island(plan, &draws);
        if (has_room(plan, &island))
            plan->islands[plan->island_count++] = island;
    }
    for (uint32_t i = 0; i < plan->feature_count && plan->island_count < MAX_ISLANDS; i++)
        if (plan->features[i].kind == FEATURE_SANDBAR)
            add_sandbar(plan, &plan->features[i], &draws);
}
