/* The starting grid on narrow roads, and on or past gate 0. */
#include "math/geometry.h"
#include "race/race_fixture.h"
#include "route/route_checks.h"

typedef struct LinedUp {
    HsimTrack *track;
    HsimWorld *world;
    uint32_t count;
    HsimBikeId bikes[HSIM_MAX_BIKES];
    HsimVec3 places[HSIM_MAX_BIKES];
} LinedUp;

/* Takes over the track. No two bikes are too near. */
static void line_up(LinedUp *grid, HsimTrack *track, uint32_t count)
{
    grid->track = track;
    grid->count = count;
    grid->world =
        race_fixture_world(track, (RaceFixture){.bikes = count, .level = HSIM_AI_STANDARD});
    const HsimRaceDef race = hsim_race_def();
    assert_ok(hsim_race_start(grid->world, &race, NULL));
    assert_int_equal(hsim_world_bikes(grid->world, grid->bikes, count), count);
    for (uint32_t i = 0; i < count; i++) {
        grid->places[i] = state_of(grid->world, grid->bikes[i]).position;
        for (uint32_t j = 0; j < i; j++)
            assert_true(vec_length(vec_sub(grid->places[i], grid->places[j])) > 3.9f);
    }
}

static void clear_away(LinedUp *grid)
{
    hsim_world_destroy(grid->world);
    hsim_track_destroy(grid->track);
}

static void assert_all_finish(LinedUp *grid)
{
    assert_int_equal(ride_to_the_end(grid->world).finishers, grid->count);
    clear_away(grid);
}

/* A road at height `y`, from `back` to a ramp into the sea past gate 0, and then `more`. */
static HsimTrack *road_track(float y, float width, float back, const HsimProp *more)
{
    HsimGate gates[] = {gate_at(0, 0, 0, 0.5f * width), gate_at(0, 200, 0, 10)};
    gates[0].position.y = y;
    const HsimProp roads[] = {road_between((HsimVec3){0, y, back}, (HsimVec3){0, y, 150}, width),
                              road_between((HsimVec3){0, y, 150}, (HsimVec3){0, -1, 180}, width),
                              more ? *more : (HsimProp){0}};
    HsimTrackDef def = course_of(gates, COUNT_OF(gates));
    def.sea.shore = false;
    def.start_position.y = y;
    def.props = roads;
    def.prop_count = more ? 3 : 2;
    return make_track(&def);
}

static void a_road_under_seven_metres_takes_a_single_file(void **state)
{
    (void)state;
    LinedUp grid;
    line_up(&grid, load_route_case("narrow-grid"), 8);
    for (uint32_t i = 0; i < 8; i++) {
        assert_near(grid.places[i].x, 0.0, 0.05);
        assert_near(grid.places[i].y, 6.2, 1e-3);
        assert_near(grid.places[i].z, -10.0 - 6.0 * i, 0.05);
    }
    assert_all_finish(&grid);

    static const struct {
        float height, width;
        uint32_t columns;
    } ROADS[] = {{5, 2.5f, 1}, {5, 6.9f, 1}, {5, 7, 2}, {0.3f, 6, 1}, {5, 11, 3}, {5, 40, 4}};
    for (size_t road = 0; road < COUNT_OF(ROADS); road++) {
        line_up(&grid, road_track(ROADS[road].height, ROADS[road].width, -200, NULL), 12);
        for (uint32_t i = 0; i < 12; i++) {
            const uint32_t row = i / ROADS[road].columns;
            assert_near(grid.places[i].y, ROADS[road].height + 1.2f, 1e-3);
            assert_near(grid.places[i].z, -20.0 - 6.0 * row, 0.05);
        }
        clear_away(&grid);
    }
}

static void the_grid_follows_the_road_back_round_a_bend(void **state)
{
    (void)state;
    for (uint32_t turn = 0; turn < 2; turn++) {
        const float side = turn ? 1.0f : -1.0f;
        const HsimProp bend =
            road_between((HsimVec3){0, 5, -37}, (HsimVec3){side * 150, 5, -37}, 6);
        LinedUp grid;
        line_up(&grid, road_track(5, 6, -40, &bend), 16);
        for (uint32_t i = 0; i < 16; i++) {
            assert_near(grid.places[i].y, 6.2, 1e-3);
            assert_true(i == 0 || progress_of(grid.world, grid.bikes[i]).distance <
                                      progress_of(grid.world, grid.bikes[i - 1]).distance - 3.0);
        }
        assert_between(side * grid.places[15].x, 65.0, 80.0);
        /* All of them ride round the bend, and cross gate 0 on the road. */
        assert_ok(hsim_world_step(grid.world, 15 * 60));
        for (uint32_t i = 0; i < 16; i++)
            assert_true(progress_of(grid.world, grid.bikes[i]).gates_crossed > 0);
        clear_away(&grid);
    }
}

static void a_grid_that_does_not_fit_behind_the_start_moves_forward(void **state)
{
    (void)state;
    LinedUp grid;
    line_up(&grid, road_track(5, 5, -30, NULL), 12);
    for (uint32_t i = 0; i < 12; i++) {
        assert_near(grid.places[i].y, 6.2, 1e-3);
        assert_true(i == 0 || grid.places[i].z < grid.places[i - 1].z);
        assert_int_equal(progress_of(grid.world, grid.bikes[i]).next_gate,
                         grid.places[i].z >= 0.0f);
    }
    clear_away(&grid);
}

static void the_grid_stays_in_a_tunnel(void **state)
{
    (void)state;
    const HsimProp tunnel[] = {block_at(-12.5f, -60, 10, 60), block_at(12.5f, -60, 10, 60),
                               road_between((HsimVec3){0, 4, -120}, (HsimVec3){0, 4, 0}, 5)};
    const HsimGate gates[] = {gate_at(0, 0, 0, 10), gate_at(0, 200, 0, 10)};
    HsimTrackDef def = course_of(gates, COUNT_OF(gates));
    def.props = tunnel;
    def.prop_count = COUNT_OF(tunnel);
    LinedUp grid;
    line_up(&grid, make_track(&def), 12);
    for (uint32_t i = 0; i < 12; i++) {
        assert_near(grid.places[i].x, 0.0, 0.05);
        assert_near(grid.places[i].y, 1.2, 1e-3);
    }
    assert_all_finish(&grid);
}

static void a_row_on_the_lap_line_has_begun_its_lap(void **state)
{
    (void)state;
    LinedUp grid;
    line_up(&grid, load_route_case("grid-on-lap-line"), 8);
    for (uint32_t i = 0; i < 8; i++) {
        const HsimRaceProgress progress = progress_of(grid.world, grid.bikes[i]);
        assert_near(grid.places[i].z, i < 4 ? 0.0 : -6.0, 1e-4);
        assert_int_equal(progress.next_gate, i < 4 ? 1 : 0);
        assert_int_equal(progress.place <= 4, i < 4);
    }
    const RaceOutcome outcome = ride_to_the_end(grid.world);
    assert_int_equal(outcome.finishers, 8);
    assert_int_equal(outcome.laps, 8);
    assert_int_equal(outcome.events[HSIM_EVENT_MISSED_GATE], 0);
    clear_away(&grid);
}

static void no_bike_turns_back_however_the_grid_lies_across_the_line(void **state)
{
    (void)state;
    const HsimGate gates[] = {gate_at(0, 0, 0, 4), gate_at(0, 300, 0, 10),
                              gate_at(150, 150, PI_F, 10)};
    for (uint32_t trial = 0; trial < 24; trial++) {
        Random random = {.seed = trial};
        HsimTrackDef def = course_of(gates, COUNT_OF(gates));
        def.start_position.x = random_between(&random, -3.0f, 3.0f);
        def.start_position.z = random_between(&random, -4.0f, trial % 2 ? 10.0f : 100.0f);
        def.start_yaw = random_between(&random, -0.5f, 0.5f);
        LinedUp grid;
        line_up(&grid, make_track(&def), 12);
        assert_ok(hsim_world_step(grid.world, 7 * 60));
        for (uint32_t i = 0; i < 12; i++)
            if (state_of(grid.world, grid.bikes[i]).position.z < grid.places[i].z + 35.0f ||
                progress_of(grid.world, grid.bikes[i]).next_gate != 1)
                fail_msg("trial %u: bike %u is left behind", trial, i);
        clear_away(&grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_under_seven_metres_takes_a_single_file),
        cmocka_unit_test(the_grid_follows_the_road_back_round_a_bend),
        cmocka_unit_test(a_grid_that_does_not_fit_behind_the_start_moves_forward),
        cmocka_unit_test(the_grid_stays_in_a_tunnel),
        cmocka_unit_test(a_row_on_the_lap_line_has_begun_its_lap),
        cmocka_unit_test(no_bike_turns_back_however_the_grid_lies_across_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
