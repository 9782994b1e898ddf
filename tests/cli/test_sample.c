#include "cli/shell.h"

static const cJSON *samples(const char *arguments)
{
    return array_of(parse_object(run(0, "hoversim sample --json %s", arguments).out), "samples");
}

static void samples_read_back_as_the_bits_that_the_library_gives(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("lagoon");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.seed = 3;
    HsimWorld *world = make_world(&def);
    assert_ok(hsim_world_step(world, 777));

    int points = 0, on_ground = 0;
    const cJSON *list = samples("--seed 3 --tick 777 --grid -300,-300,300,300,12.5"), *found;
    cJSON_ArrayForEach (found, list) {
        const HsimVec3 at = {(float)number_of(found, "x"), HSIM_WORLD_LIMIT_M,
                             (float)number_of(found, "z")};
        HsimSurfaceSample wanted;
        assert_ok(hsim_surface_sample(world, at, &wanted));
        assert_near((float)number_of(found, "height"), wanted.height, 0);
        assert_near((float)number_of(found, "rate"), wanted.rate, 0);
        assert_near((float)cJSON_GetArrayItem(array_of(found, "normal"), 2)->valuedouble,
                    wanted.normal.z, 0);
        assert_int_equal(bool_of(found, "ground"), wanted.ground);
        on_ground += wanted.ground;
        points++;
    }
    assert_int_equal(points, 49 * 49);
    assert_between(on_ground, 1, points - 1);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void points_keep_their_order_and_may_be_negative(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", BLOCK);
    const cJSON *list = samples("ring.json --at -20,-20.5 --at 20,-20 --at=-1e4,1e4");
    assert_int_equal(cJSON_GetArraySize(list), 3);
    assert_near(number_of(list->child, "z"), -20.5, 0);
    assert_false(bool_of(list->child, "ground"));
    assert_true(bool_of(list->child->next, "ground"));
    assert_near(number_of(list->child->next, "height"), 2, 1e-3);

    const char *text = run(0, "hoversim sample ring.json --at 20,-20 --at 0,0 | tr -s ' '").out;
    assert_contains(text, " x_m z_m height_m ");
    assert_contains(text, "\n 20 -20 2 0 1 0 0 ground\n 0 0 ");
}

static void a_grid_reaches_its_far_edges_with_x_fastest(void **state)
{
    (void)state;
    const cJSON *list = samples("open-sea --grid 0,5,0.3,5.1,0.1");
    assert_int_equal(cJSON_GetArraySize(list), 4 * 2);
    assert_near(number_of(cJSON_GetArrayItem(list, 3), "x"), 0.3, 0);
    assert_near(number_of(cJSON_GetArrayItem(list, 4), "z"), 5.1, 0);
}

static void bad_points_and_huge_grids_are_refused(void **state)
{
    (void)state;
    assert_refused("sample", "wanted --at X,Z or --grid");
    assert_refused("sample --at 1", "--at: wanted X,Z");
    assert_refused("sample --at 1,2,3", "found \"1,2,3\"");
    assert_refused("sample --at inf,0", "found \"inf,0\"");
    assert_refused("sample --at 0,10001", "within 10000 m");
    assert_refused("sample --grid 0,0,1,1,0", "STEP above 0");
    assert_refused("sample --grid 1,0,0,1,1", "X0 <= X1");
    assert_refused("sample --grid -1e4,-1e4,1e4,1e4,1", "at most 25000000 points, found 20001 by");
    assert_refused("sample --grid 0,0,1,1,1e-320", "at most 25000000 points");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(samples_read_back_as_the_bits_that_the_library_gives),
        tool_test(points_keep_their_order_and_may_be_negative),
        tool_test(a_grid_reaches_its_far_edges_with_x_fastest),
        tool_test(bad_points_and_huge_grids_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
