#include "cli/shell.h"

typedef struct PathExtent {
    double left, top, right, bottom;
    int points;
} PathExtent;

static const char *after(const char *text, const char *part)
{
    assert_contains(text, part);
    return strstr(text, part) + strlen(part);
}

/* Of the next path in `svg`, whose steps are all relative. */
static PathExtent path_extent(const char *svg)
{
    PathExtent extent = {INFINITY, INFINITY, -INFINITY, -INFINITY, 0};
    double x = 0, y = 0;
    for (char *at = (char *)after(svg, "<path d='M0 0"); *at != '\''; extent.points++) {
        x += strtod(at + (*at == 'm'), &at);
        y += strtod(at, &at);
        extent = (PathExtent){fmin(extent.left, x), fmin(extent.top, y), fmax(extent.right, x),
                              fmax(extent.bottom, y), extent.points};
    }
    return extent;
}

/* The middle of the line of the next gate in `svg`. Returns what follows it. */
static const char *read_gate(const char *svg, double *x, double *y)
{
    char *at = (char *)after(svg, "<path d='M");
    const double left_x = strtod(at, &at), left_y = strtod(at, &at);
    *x = (left_x + strtod(at + 1, &at)) / 2;
    *y = (left_y + strtod(at, &at)) / 2;
    return after(at, "</text>");
}

static void the_map_is_to_scale_with_x_to_the_right_and_z_down(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", BLOCK);
    const char *svg = run(0, "hoversim race ring.json --plot -").out;

    /* Gate 0 is at (60, 0) and gate 1 at (0, 60). */
    double x0, y0, x1, y1;
    read_gate(read_gate(after(svg, "class='gates'"), &x0, &y0), &x1, &y1);
    const double scale = (x0 - x1) / 60;
    assert_between(scale, 2, 6);
    assert_near(y1 - y0, 60 * scale, 0.3);

    const PathExtent block = path_extent(after(svg, "class='land'"));
    assert_near(block.left, x1 + 10 * scale, 0.5);
    assert_near(block.right, x1 + 30 * scale, 0.5);
    assert_near(block.top, y0 - 25 * scale, 0.5);
    assert_near(block.bottom, y0 - 15 * scale, 0.5);
    assert_between(block.points, 5, 13);

    char *label;
    const double bar = strtod(after(svg, "v5h-"), NULL);
    assert_near(bar, strtod(after(after(svg, "v5h-"), "middle'>"), &label) * scale, 0.3);
    assert_memory_equal(label, " m<", 3);
}

static void the_chart_holds_the_paths_the_results_and_both_timelines(void **state)
{
    (void)state;
    const Printed printed = run(0, "hoversim race --plot -");
    static const char *const PARTS[] = {">Results<", ">Lap times",  ">Speed, m/s<", ">Ride height",
                                        ">lap 3<",   ">boost pad<", ">shallows<",   ">1st: bike "};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        assert_contains(printed.out, PARTS[i]);
    char winning_time[16];
    assert_int_equal(sscanf(after(printed.err, "standard"), "%15s", winning_time), 1);
    assert_contains(printed.out, winning_time);
    assert_int_equal(count_of(printed.out, "stroke='#190c7a'"), 8); /* Each began slowly. */
    assert_true(strlen(printed.out) < 200000);
}

static void a_chart_is_bounded_for_the_longest_race_and_the_fullest_grid(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", "");
    const char *svg =
        run(0, "hoversim race ring.json --bikes 1 --laps 200 --tick-rate 30 --plot -").out;
    assert_contains(svg, "paths of the first");
    assert_contains(svg, ">lap 200<");
    assert_true(strlen(svg) < 150000);
    svg = run(0, "hoversim race open-sea --bikes 256 --ticks 300 --plot -").out;
    assert_contains(svg, "and 247 more");
}

static void a_race_of_no_ticks_still_gives_a_chart(void **state)
{
    (void)state;
    const char *svg = run(0, "hoversim race open-sea --ticks 0 --plot -").out;
    assert_contains(svg, "</svg>\n");
    assert_null(strstr(svg, "nan"));
    assert_null(strstr(svg, "inf"));
}

static void floats_and_platforms_are_drawn_apart_from_the_land(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", BUOY_AND_DOOR);
    const char *svg = run(0, "hoversim race ring.json --bikes 1 --plot -").out;
    double x0, y0, x1, y1;
    read_gate(read_gate(after(svg, "class='gates'"), &x0, &y0), &x1, &y1);
    const double scale = (x0 - x1) / 60;

    const char *buoy = after(svg, "class='moving'");
    assert_near(strtod(after(buoy, "cx='"), NULL), x1 + 20 * scale, 0.3);
    assert_near(strtod(after(buoy, "cy='"), NULL), y0 + 5 * scale, 0.3);
    /* The door is thinner than a cell of the map. Its layer follows that of the floats. */
    const PathExtent door = path_extent(after(svg, "#d9a566"));
    assert_near(door.left, x1 - 28 * scale, 3);
    assert_near(door.right, x1 - 12 * scale, 3);
    assert_near(door.top, y0 + 10 * scale, 3);
    assert_contains(svg, ">buoy<");
    assert_contains(svg, ">platform<");
    assert_null(strstr(svg, ">land<"));
    assert_null(strstr(svg, ">wall<"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(floats_and_platforms_are_drawn_apart_from_the_land),
        tool_test(the_map_is_to_scale_with_x_to_the_right_and_z_down),
        tool_test(the_chart_holds_the_paths_the_results_and_both_timelines),
        tool_test(a_chart_is_bounded_for_the_longest_race_and_the_fullest_grid),
        tool_test(a_race_of_no_ticks_still_gives_a_chart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
