#include "support/support.h"

#define BIKES 20

static void every_column_has_its_own_name_and_a_scale(void **state)
{
    (void)state;
    HsimObservationColumn columns[HSIM_OBSERVATION_FLOATS];
    assert_int_equal(hsim_observation_columns(HSIM_OBSERVE_ALL, columns, COUNT_OF(columns)),
                     HSIM_OBSERVATION_FLOATS);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        assert_non_null(columns[i].name);
        assert_true(columns[i].scale > 0);
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_string_not_equal(columns[i].name, columns[earlier].name);
    }
    /* Programs rely on the places of the first 88. */
    assert_string_equal(columns[18].name, "surface_rate");
    assert_string_equal(columns[33].name, "gates[0].offset.x");
    assert_string_equal(columns[87].name, "ranges[6]");
    assert_int_equal(columns[87].group, HSIM_OBSERVE_RANGES);

    columns[1].name = NULL;
    assert_int_equal(hsim_observation_columns(HSIM_OBSERVE_RACE | HSIM_OBSERVE_SEA, columns, 1),
                     10);
    assert_string_equal(columns[0].name, "race.countdown");
    assert_null(columns[1].name);
}

static HsimWorld *make_race(const HsimTrack *track)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = BIKES;
    HsimWorld *world = make_world(&def);
    start_mixed_race(world, 2);
    return world;
}

static void any_groups_of_any_bikes_are_parts_of_the_whole(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("lagoon");
    HsimWorld *world = make_race(track);
    HsimObservationColumn columns[HSIM_OBSERVATION_FLOATS];
    hsim_observation_columns(HSIM_OBSERVE_ALL, columns, COUNT_OF(columns));
    HsimBikeId bikes[BIKES], chosen[2 * BIKES];
    hsim_world_bikes(world, bikes, BIKES);
    static float whole[BIKES][HSIM_OBSERVATION_FLOATS];
    Random random = {.seed = 3};
    for (int round = 0; round < 60; round++) {
        assert_ok(hsim_world_observe(world, (HsimObservation *)whole, BIKES, NULL));
        const uint32_t groups = 1 + random_below(&random, HSIM_OBSERVE_ALL);
        const uint32_t count = 1 + random_below(&random, COUNT_OF(chosen));
        for (uint32_t i = 0; i < count; i++)
            chosen[i] = bikes[random_below(&random, BIKES)];
        float *rows = malloc(sizeof *rows * count * hsim_observation_columns(groups, NULL, 0));
        assert_ok(hsim_bikes_observe(world, chosen, count, groups, rows, NULL));
        const float *next = rows;
        for (uint32_t i = 0; i < count; i++)
            for (size_t column = 0; column < COUNT_OF(columns); column++)
                if (groups & columns[column].group)
                    assert_near(*next++, whole[hsim_bike_slot(chosen[i])][column], 0);
        free(rows);
        assert_ok(hsim_world_step(world, 20));
    }
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void scaled_columns_are_of_the_order_of_one_in_a_race(void **state)
{
    (void)state;
    enum {
        ROUNDS = 60
    };
    HsimTrack *track = make_builtin("harbour");
    HsimWorld *world = make_race(track);
    static float rows[BIKES][HSIM_OBSERVATION_FLOATS];
    double squares[HSIM_OBSERVATION_FLOATS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        assert_ok(hsim_world_step(world, 40));
        assert_ok(hsim_world_observe(world, (HsimObservation *)rows, BIKES, NULL));
        for (size_t i = 0; i < BIKES; i++)
            for (size_t column = 0; column < COUNT_OF(squares); column++)
                squares[column] += (double)rows[i][column] * (double)rows[i][column];
    }
    HsimObservationColumn columns[HSIM_OBSERVATION_FLOATS];
    hsim_observation_columns(HSIM_OBSERVE_ALL, columns, COUNT_OF(columns));
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const double size = sqrt(squares[i] / (ROUNDS * BIKES)) / (double)columns[i].scale;
        if (size > 3)
            fail_msg("%s is usually %g times its scale", columns[i].name, size);
    }
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void bad_groups_and_stale_bikes_are_refused(void **state)
{
    (void)state;
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId bikes[] = {add_bike(world, &racer), 77};
    float rows[2 * HSIM_OBSERVATION_FLOATS] = {5};
    HsimError error;
    assert_int_equal(hsim_bikes_observe(world, bikes, 2, HSIM_OBSERVE_ALL, rows, &error),
                     HSIM_ERROR_STALE_ID);
    assert_string_equal(error.message, "bikes[1]: wanted a bike in this world, found 77");
    assert_int_equal(hsim_bikes_observe(world, bikes, 1, 0, rows, &error), HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "groups");
    assert_int_equal(hsim_bikes_observe(world, bikes, 1, HSIM_OBSERVE_ALL + 1, rows, NULL),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_bikes_observe(world, bikes, 1, HSIM_OBSERVE_ALL, NULL, NULL),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_near(rows[0], 5, 0);
    hsim_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_column_has_its_own_name_and_a_scale),
        cmocka_unit_test(any_groups_of_any_bikes_are_parts_of_the_whole),
        cmocka_unit_test(scaled_columns_are_of_the_order_of_one_in_a_race),
        cmocka_unit_test(bad_groups_and_stale_bikes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
