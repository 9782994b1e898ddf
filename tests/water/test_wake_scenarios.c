/* What the wake promises, in metres, for bikes that are led along paths through the public API. */
#include "water/water_fixture.h"

#define PATH_M 60.0
#define SPEED_M_S 20.0f
#define HULL_Y_M 0.5f

/* Flat water, on which bikes pass through each other. */
typedef struct FlatWater {
    HsimTrack *track;
    HsimWorld *world;
    HsimBikeId bikes[HSIM_MAX_BIKES];
} FlatWater;

static FlatWater open_flat_water(uint32_t bikes, double time_scale, const Coast *coast)
{
    HsimSeaDef sea = hsim_sea_def();
    sea.wave_count = 0;
    sea.shore_strength = 0;
    sea.time_scale = time_scale;
    FlatWater flat = {.track = sea_track(&sea, coast)};
    HsimWorldDef def = hsim_world_def();
    def.track = flat.track;
    def.max_bikes = bikes;
    def.bike_contacts = false;
    flat.world = make_world(&def);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    for (uint32_t i = 0; i < bikes; i++)
        flat.bikes[i] = add_bike(flat.world, &racer);
    return flat;
}

static void close_flat_water(const FlatWater *flat)
{
    hsim_world_destroy(flat->world);
    hsim_track_destroy(flat->track);
}

static void place(const FlatWater *flat, uint32_t bike, HsimVec3 at)
{
    assert_ok(
        hsim_bike_set_pose(flat->world, flat->bikes[bike], &(HsimPose){.position = at}, NULL));
    assert_ok(
        hsim_bike_set_velocity(flat->world, flat->bikes[bike], (HsimVec3){0, 0, SPEED_M_S}, NULL));
}

static void lead(const FlatWater *flat, HsimVec3 at)
{
    place(flat, 0, at);
    assert_ok(hsim_world_step(flat->world, 1));
}

static float own_height(const FlatWater *flat, float x, float z)
{
    const HsimFootprintQuery query = {
        .footprint = hsim_footprint(), .position = {x, 1, z}, .bike = flat->bikes[0]};
    HsimFootprintSample sample;
    assert_ok(hsim_footprint_sample(flat->world, &query, &sample, NULL));
    return sample.probes[HSIM_PROBE_CENTRE].height;
}

static void a_straight_wake_has_its_known_values(void **state)
{
    (void)state;
    const FlatWater flat = open_flat_water(1, 1, NULL);
    for (int tick = 1; tick <= 120; tick++)
        lead(&flat, (HsimVec3){0, HULL_Y_M, 0.3f * (float)tick});
    assert_near(hsim_water_height(flat.world, 4, 27), 0.2545, MILLIMETRE);
    assert_near(hsim_water_height(flat.world, 0, 27), -0.2562, MILLIMETRE);
    assert_near(hsim_water_height(flat.world, 0, 36), 0, 0);
    assert_true(hsim_water_height(flat.world, 0, 34) < -0.1f);
    assert_near(own_height(&flat, 0, 34), 0, 0);
    close_flat_water(&flat);
}

static void a_circular_wake_has_its_known_values(void **state)
{
    (void)state;
    const FlatWater flat = open_flat_water(1, 1, NULL);
    for (int tick = 1; tick <= 240; tick++) {
        const float angle = (float)tick / 20;
        lead(&flat, (HsimVec3){2.4f * cosf(angle), HULL_Y_M, 2.4f * sinf(angle)});
    }
    assert_near(hsim_water_height(flat.world, 0, 0), -0.1729, MILLIMETRE);
    assert_near(hsim_water_height(flat.world, 6, 0), -0.0221, MILLIMETRE);
    assert_near(own_height(&flat, 0, 0), -0.1739, MILLIMETRE);
    assert_near(own_height(&flat, 6, 0), 0.1063, MILLIMETRE);
    close_flat_water(&flat);
}

/* ---- Paths, each of which ends at the origin ---- */

typedef enum PathShape {
    PATH_ARC,
    PATH_JUMP,
    PATH_HAIRPIN,
    PATH_EIGHT
} PathShape;

typedef struct PathCase {
    const char *name;
    PathShape shape;
    double radius;
    double most_tick_change_m;
    double most_rms; /* Against the exact projection onto the trail; 0 if it is not held to it. */
} PathCase;

static const PathCase PATHS[] = {
    {"straight", PATH_ARC, 1e6, 0.01, 0.005},
    {"radius 60", PATH_ARC, 60, 0.01, 0.05},
    {"radius 25", PATH_ARC, 25, 0.01, 0.1},
    {"donut", PATH_ARC, 2.6, 0.06, 0},
    {"jump", PATH_JUMP, 1e6, 0.01, 0},
    {"hairpin", PATH_HAIRPIN, 3, 0.06, 0},
    {"figure of eight", PATH_EIGHT, 2.5, 0.06, 0},
};

static HsimVec3 on_arc(double radius, double left)
{
    return (HsimVec3){(float)(radius * (1 - cos(left / radius))), HULL_Y_M,
                      (float)(-radius * sin(left / radius))};
}

/* The point that is `left` metres before the end. */
static HsimVec3 on_path(const PathCase *path, double left)
{
    HsimVec3 at = on_arc(path->radius, left);
    if (path->shape == PATH_JUMP) {
        at.y = fmaxf(HULL_Y_M, (float)(4 - (left - 14) * (left - 14) / 18));
    } else if (path->shape == PATH_HAIRPIN) {
        const double exit = 16 - PI * path->radius;
        at = on_arc(path->radius, fmin(fmax(left - exit, 0), PI * path->radius));
        at.z += (float)(fmax(left - 16, 0) - fmin(left, exit));
    } else if (path->shape == PATH_EIGHT && (int)floor(left / (TAU * path->radius)) % 2 != 0) {
        at.x = -at.x;
    }
    return at;
}

static FlatWater lead_along(const PathCase *path, double time_scale)
{
    const FlatWater flat = open_flat_water(1, time_scale, NULL);
    const double stride = SPEED_M_S / TICKS_PER_S;
    for (int ticks_left = (int)round(PATH_M / stride); ticks_left >= 0; ticks_left--)
        lead(&flat, on_path(path, ticks_left * stride));
    return flat;
}

/* ---- Measuring the surface ---- */

/* A grid over the box that holds the first bike's wake. */
static HsimGrid grid_over_wake(const HsimWorld *world, float step)
{
    static HsimWaterBlock block;
    assert_ok(hsim_water_fill_block(world, 1, &block, NULL));
    const HsimBlockTrail *box = &block.trails[0];
    return (HsimGrid){box->min_x,
                      box->min_z,
                      step,
                      step,
                      (uint32_t)((box->max_x - box->min_x) / step) + 2,
                      (uint32_t)((box->max_z - box->min_z) / step) + 2};
}

static size_t points_of(const HsimGrid *grid)
{
    return (size_t)grid->columns * grid->rows;
}

static HsimVec3 grid_point(const HsimGrid *grid, size_t index)
{
    const size_t row = index / grid->columns;
    return (HsimVec3){grid->origin_x + (float)(index % grid->columns) * grid->step_x, 0,
                      grid->origin_z + (float)row * grid->step_z};
}

/* To be freed. */
static float *heights_over(const HsimWorld *world, const HsimGrid *grid, float blend)
{
    float *heights = malloc(points_of(grid) * sizeof *heights);
    assert_non_null(heights);
    assert_ok(hsim_water_fill_grid(world, blend, grid, heights, NULL, NULL));
    return heights;
}

/* Follows the larger half of a difference between two points, down to 0.1 mm of distance. The
 * points hold their heights in y. */
static float bisect(const HsimWorld *world, HsimVec3 a, HsimVec3 b)
{
    while (hypotf(a.x - b.x, a.z - b.z) > 1e-4f) {
        HsimVec3 middle = {(a.x + b.x) / 2, 0, (a.z + b.z) / 2};
        middle.y = hsim_water_height(world, middle.x, middle.z);
        if (fabsf(middle.y - a.y) > fabsf(middle.y - b.y))
            b = middle;
        else
            a = middle;
    }
    return fabsf(a.y - b.y);
}

/* Bisects each pair of neighbours on a grid whose difference is 1 mm more than that of the pairs on
 * either side would suggest. */
static float largest_step(const HsimWorld *world, float spacing)
{
    const HsimGrid grid = grid_over_wake(world, spacing);
    float *h = heights_over(world, &grid, 1);
    float largest = 0;
    const size_t strides[] = {1, grid.columns};
    for (const size_t *s = strides; s < strides + COUNT_OF(strides); s++) {
        for (size_t i = *s; i + 2 * *s < points_of(&grid); i++) {
            const float expected = (h[i] - h[i - *s] + h[i + 2 * *s] - h[i + *s]) / 2;
            if (fabsf(h[i + *s] - h[i] - expected) < MILLIMETRE)
                continue;
            HsimVec3 a = grid_point(&grid, i), b = grid_point(&grid, i + *s);
            a.y = h[i];
            b.y = h[i + *s];
            largest = fmaxf(largest, bisect(world, a, b));
        }
    }
    free(h);
    return largest;
}

static float largest_difference(const float *first, const float *second, size_t count)
{
    float largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmaxf(largest, fabsf(first[i] - second[i]));
    return largest;
}

static void no_path_has_a_step(void **state)
{
    (void)state;
    for (const PathCase *path = PATHS; path < PATHS + COUNT_OF(PATHS); path++) {
        const FlatWater flat = lead_along(path, 1);
        const float step = largest_step(flat.world, 0.05f);
        print_message("%s: %.2f mm\n", path->name, 1000 * step);
        assert_between(step, 1e-6, 2 * MILLIMETRE);
        close_flat_water(&flat);
    }
}

static void no_random_path_has_a_step(void **state)
{
    (void)state;
    Random random = {.seed = 6};
    int with_a_wake = 0;
    for (int round = 0; round < 60; round++) {
        const FlatWater flat = open_flat_water(1, 1, NULL);
        RandomPath path = random_path(&random, 0, 0);
        for (uint32_t tick = 10 + random_below(&random, 250); tick > 0; tick--) {
            random_path_step(&path, &random);
            lead(&flat, (HsimVec3){path.x, path.in_air ? 3 : HULL_Y_M, path.z});
        }
        const float step = largest_step(flat.world, 0.25f);
        assert_between(step, 0, 2 * MILLIMETRE);
        with_a_wake += step > 0;
        close_flat_water(&flat);
    }
    assert_true(with_a_wake > 50);
}

/* The bike goes on by 1 cm a tick for as long as it takes to drop a crumb, with time stopped. */
static void no_path_pops_from_tick_to_tick(void **state)
{
    (void)state;
    for (const PathCase *path = PATHS; path < PATHS + COUNT_OF(PATHS); path++) {
        const FlatWater flat = lead_along(path, 0);
        const HsimGrid grid = grid_over_wake(flat.world, 0.25f);
        float *before = heights_over(flat.world, &grid, 1);
        float largest = 0;
        for (int tick = 1; tick <= 210; tick++) {
            lead(&flat, on_path(path, -0.01 * tick));
            float *now = heights_over(flat.world, &grid, 1);
            largest = fmaxf(largest, largest_difference(before, now, points_of(&grid)));
            free(before);
            before = now;
        }
        print_message("%s: %.1f mm\n", path->name, 1000 * largest);
        assert_between(largest, MILLIMETRE, path->most_tick_change_m);
        free(before);
        close_flat_water(&flat);
    }
}

/* The wake's formula at the nearest point of the trail, which the smooth minimum stands in for. */
static double exactly_projected(const HsimTrail *trail, double time, double x, double z)
{
    double distance = INFINITY, behind = 0, gain = 0;
    for (const HsimTrailPoint *a = trail->points; a + 1 < trail->points + trail->point_count; a++) {
        const double run_x = a[1].x - a->x, run_z = a[1].z - a->z;
        const double dot = (x - a->x) * run_x + (z - a->z) * run_z;
        const double share = fmin(fmax(dot / (run_x * run_x + run_z * run_z), 0), 1);
        const double away = hypot(x - a->x - share * run_x, z - a->z - share * run_z);
        if (away < distance) {
            distance = away;
            behind = a->behind + share * (a[1].behind - a->behind);
            gain = exp((a->age + share * (a[1].age - a->age)) / -3);
        }
    }
    const double width = 0.55 + 0.4 * behind;
    const double tail = fmin(fmax((28 - behind) / 4, 0), 1);
    return -0.6 * (1 - exp(-0.6 * behind)) * exp(-0.04 * behind) *
           (1 + 0.3 * sin(0.7 * behind - time)) * gain * tail * tail * (3 - 2 * tail) *
           cos(PI * fmin(distance / width, 1)) * fmin(fmax(1 - (distance - width) / 0.7, 0), 1);
}

static void gentle_paths_keep_the_shape_of_the_exact_projection(void **state)
{
    (void)state;
    for (const PathCase *path = PATHS; path->most_rms > 0; path++) {
        const FlatWater flat = lead_along(path, 1);
        HsimTrail trail;
        assert_ok(hsim_bike_get_trail(flat.world, flat.bikes[0], &trail));
        const double time = (double)hsim_world_tick(flat.world) / TICKS_PER_S;
        const HsimGrid grid = grid_over_wake(flat.world, 0.25f);
        float *heights = heights_over(flat.world, &grid, 1);
        double error = 0, size = 0;
        for (size_t i = 0; i < points_of(&grid); i++) {
            const HsimVec3 at = grid_point(&grid, i);
            const double exact = exactly_projected(&trail, time, at.x, at.z);
            error += (heights[i] - exact) * (heights[i] - exact);
            size += exact * exact;
        }
        print_message("%s: %.1f%%\n", path->name, 100 * sqrt(error / size));
        assert_between(sqrt(error / size), 0, path->most_rms);
        free(heights);
        close_flat_water(&flat);
    }
}

/* The outer edge of a straight wake has a slope of 0.8. */
static void no_hairpin_has_a_thin_ridge_between_its_legs(void **state)
{
    (void)state;
    for (int radius = 3; radius <= 5; radius++) {
        const FlatWater flat = lead_along(&(PathCase){.shape = PATH_HAIRPIN, .radius = radius}, 1);
        const HsimGrid grid = {-8, -12, 0.01f, 0.25f, 2000, 120};
        float *heights = heights_over(flat.world, &grid, 1);
        float steepest = 0;
        for (size_t row = 0; row < grid.rows; row++) {
            const float *start = heights + row * grid.columns;
            steepest = fmaxf(steepest,
                             largest_difference(start, start + 1, grid.columns - 1) / grid.step_x);
        }
        print_message("radius %d: slope %.2f\n", radius, steepest);
        assert_between(steepest, 0.5, 2);
        free(heights);
        close_flat_water(&flat);
    }
}

static void the_water_under_a_jump_is_flat(void **state)
{
    (void)state;
    const FlatWater flat = lead_along(&(PathCase){.shape = PATH_JUMP, .radius = 1e6}, 1);
    for (int row = 0; row <= 80; row++)
        for (int column = -20; column <= 20; column++)
            assert_near(
                hsim_water_height(flat.world, 0.5f * (float)column, -10 - 0.1f * (float)row), 0, 0);
    assert_true(hsim_water_height(flat.world, 0, -3) < -0.1f);
    assert_true(hsim_water_height(flat.world, 0, -23) < -0.02f);
    close_flat_water(&flat);
}

/* Through take-off, flight and landing, and as each crumb drops. */
static void a_blend_of_zero_draws_the_wake_of_the_tick_before(void **state)
{
    (void)state;
    const FlatWater flat = open_flat_water(1, 1, NULL);
    const HsimGrid grid = {-12, -62, 0.5f, 0.5f, 49, 128};
    float *before = heights_over(flat.world, &grid, 1);
    for (int tick = 180; tick >= 0; tick--) {
        const double left = tick * SPEED_M_S / TICKS_PER_S;
        const HsimVec3 at = on_path(&(PathCase){.shape = PATH_JUMP, .radius = 1e6}, left);
        lead(&flat, at);
        float *drawn = heights_over(flat.world, &grid, 0);
        /* The strength of the head on the tick before is not stored, so it is interpolated. */
        const bool steady = left > 23 || (left < 17 && left > 9) || left < 3;
        if (tick < 170)
            assert_between(largest_difference(before, drawn, points_of(&grid)), 0,
                           steady ? 2 * MILLIMETRE : 0.05);
        free(drawn);
        free(before);
        before = heights_over(flat.world, &grid, 1);
    }
    free(before);
    close_flat_water(&flat);
}

typedef struct HeightRange {
    float lowest, highest;
} HeightRange;

static HeightRange range_over(const HsimWorld *world, const HsimGrid *grid)
{
    float *heights = heights_over(world, grid, 1);
    HeightRange range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < points_of(grid); i++)
        range = (HeightRange){fminf(range.lowest, heights[i]), fmaxf(range.highest, heights[i])};
    free(heights);
    return range;
}

static float deepest_hole(uint32_t bikes)
{
    const FlatWater flat = open_flat_water(bikes, 1, NULL);
    for (int tick = 180; tick >= 0; tick--) {
        for (uint32_t i = 0; i < bikes; i++) {
            const uint32_t row = i / 4;
            place(&flat, i,
                  (HsimVec3){(float)(i % 4), HULL_Y_M,
                             -(float)row - (float)tick * SPEED_M_S / TICKS_PER_S});
        }
        assert_ok(hsim_world_step(flat.world, 1));
    }
    const HeightRange range = range_over(flat.world, &(HsimGrid){-15, -95, 0.25f, 0.25f, 133, 385});
    assert_true(range.highest < 1);
    close_flat_water(&flat);
    return range.lowest;
}

static void no_pack_digs_a_hole_a_metre_deep(void **state)
{
    (void)state;
    assert_near(deepest_hole(8), -0.921, 0.01);
    assert_near(deepest_hole(64), -0.988, 0.01);
    assert_between(deepest_hole(256), -0.9999, -0.981);
}

static void no_splash_rises_a_metre(void **state)
{
    (void)state;
    const FlatWater flat = open_flat_water(HSIM_MAX_RINGS, 1, NULL);
    for (uint32_t i = 0; i < HSIM_MAX_RINGS; i++)
        assert_ok(
            hsim_bike_set_pose(flat.world, flat.bikes[i], &(HsimPose){.position.y = 12}, NULL));
    float highest = 0;
    for (int tick = 0; tick < 3 * TICKS_PER_S; tick++) {
        assert_ok(hsim_world_step(flat.world, 1));
        highest =
            fmaxf(highest, range_over(flat.world, &(HsimGrid){0, 0, 0.1f, 0, 100, 1}).highest);
    }
    assert_near(highest, 0.940, 0.02);
    close_flat_water(&flat);
}

static void a_wake_leaves_a_beach_dry(void **state)
{
    (void)state;
    const FlatWater flat = open_flat_water(1, 1, &BEACH);
    for (int tick = 0; tick <= 120; tick++)
        lead(&flat, (HsimVec3){30 - (float)tick / 3, 1.1f, -30});
    const HeightRange land = range_over(flat.world, &(HsimGrid){-15, -45, 0.25f, 0.25f, 60, 120});
    const HeightRange sea = range_over(flat.world, &(HsimGrid){1, -45, 0.25f, 0.25f, 80, 120});
    assert_true(land.lowest == 0 && land.highest == 0);
    assert_true(sea.lowest < -0.01f && sea.highest > 0.01f);
    close_flat_water(&flat);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_wake_has_its_known_values),
        cmocka_unit_test(a_circular_wake_has_its_known_values),
        cmocka_unit_test(no_path_has_a_step),
        cmocka_unit_test(no_random_path_has_a_step),
        cmocka_unit_test(no_path_pops_from_tick_to_tick),
        cmocka_unit_test(gentle_paths_keep_the_shape_of_the_exact_projection),
        cmocka_unit_test(no_hairpin_has_a_thin_ridge_between_its_legs),
        cmocka_unit_test(the_water_under_a_jump_is_flat),
        cmocka_unit_test(a_blend_of_zero_draws_the_wake_of_the_tick_before),
        cmocka_unit_test(no_pack_digs_a_hole_a_metre_deep),
        cmocka_unit_test(no_splash_rises_a_metre),
        cmocka_unit_test(a_wake_leaves_a_beach_dry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
