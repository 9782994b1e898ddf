#include "race/scripted_bikes.h"

static HsimPad pad_at(float y, float half_depth)
{
    return (HsimPad){{0.0f, y, 50.0f}, {.w = 1.0f}, {5.0f, 6.0f, half_depth}, 1.5f};
}

/* Rides at a height of `y` across z = 50, from `start`, and returns how many pads it entered. */
static uint32_t count_pads_crossed(const ScriptedBikes *race, float y, float start)
{
    scripted_put(race, 0, (HsimVec3){0.0f, y, start}, (HsimVec3){0.0f, 0.0f, 30.0f});
    assert_ok(hsim_world_step(race->world, 12));
    assert_true(state_of(race->world, race->bikes[0]).position.z > 52.0f);
    return count_events(race->world, HSIM_EVENT_PAD);
}

static void the_strongest_of_overlapping_pads_counts(void **state)
{
    (void)state;
    ScriptedBikes race = scripted_load("pad-overlap", NULL);
    assert_ok(hsim_bike_set_intent(race.world, race.bikes[0], &(HsimControlIntent){.throttle = 1}));
    float top_speed = 0.0f;
    for (uint32_t tick = 0; tick < 1200; tick++) {
        assert_ok(hsim_world_step(race.world, 1));
        top_speed = max_f(top_speed, state_of(race.world, race.bikes[0]).speed);
        if (count_events(race.world, HSIM_EVENT_PAD))
            assert_int_equal(nth_event(race.world, HSIM_EVENT_PAD, 0).index, 1);
    }
    assert_true(top_speed > 40.0f);
    scripted_end(&race);
}

static void a_thin_pad_counts_once_at_30_hz(void **state)
{
    (void)state;
    const HsimPad pad = pad_at(0.0f, 0.05f);
    HsimTrackDef course = square_course();
    course.pads = &pad;
    course.pad_count = 1;
    ScriptedBikes race = scripted_race(make_track(&course), 1, NULL, 30);
    for (uint32_t phase = 0; phase < 20; phase++)
        assert_int_equal(count_pads_crossed(&race, 1.2f, 46.0f + 0.05f * (float)phase), 1);
    scripted_end(&race);
}

static void a_pad_works_only_on_its_own_side_of_a_deck(void **state)
{
    (void)state;
    static const float HEIGHTS[] = {4.0f, 4.0f, 4.0f, 4.0f};
    const HsimProp slab = {.shape = HSIM_PROP_BOX,
                           .position = {0.0f, 3.75f, 50.0f},
                           .rotation = {.w = 1.0f},
                           .size = {10.0f, 0.25f, 10.0f}};
    const HsimTerrain sheet = {.origin_x = -10.0f,
                               .origin_z = 40.0f,
                               .cell_x = 20.0f,
                               .cell_z = 20.0f,
                               .columns = 2,
                               .rows = 2,
                               .heights = HEIGHTS};
    for (uint32_t i = 0; i < 4; i++) {
        const bool on_deck = i % 2;
        const HsimPad pad = pad_at(on_deck ? 4.0f : 0.0f, 1.0f);
        HsimTrackDef course = square_course();
        course.pads = &pad;
        course.pad_count = 1;
        course.props = &slab;
        course.terrains = &sheet;
        *(i < 2 ? &course.prop_count : &course.terrain_count) = 1;
        ScriptedBikes race = scripted_start(&course, 1, NULL);
        assert_int_equal(count_pads_crossed(&race, 1.2f, 47.0f), !on_deck);
        assert_int_equal(count_pads_crossed(&race, 5.2f, 47.0f), on_deck);
        scripted_end(&race);
    }
}

static void a_pad_that_is_sunk_into_a_solid_road_works_on_top(void **state)
{
    (void)state;
    const HsimPad pad = pad_at(0.0f, 1.0f);
    HsimProp road = block_at(0, 50, 10, 10);
    road.size.y = 3.0f;
    HsimTrackDef course = square_course();
    course.pads = &pad;
    course.props = &road;
    course.pad_count = course.prop_count = 1;
    ScriptedBikes race = scripted_start(&course, 1, NULL);
    assert_int_equal(count_pads_crossed(&race, 4.2f, 47.0f), 1);
    scripted_end(&race);
}

static void a_pad_belongs_to_the_side_of_a_slab_that_its_centre_is_on(void **state)
{
    (void)state;
    const HsimProp slab = {.shape = HSIM_PROP_BOX,
                           .position = {0.0f, 3.75f, 50.0f},
                           .rotation = {.w = 1.0f},
                           .size = {10.0f, 0.25f, 10.0f}};
    const float centres[] = {1.0f, 2.0f, 2.9f, 3.6f, 4.0f, 5.0f};
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        const HsimPad pad = pad_at(centres[i], 1.0f);
        HsimTrackDef course = square_course();
        course.pads = &pad;
        course.props = &slab;
        course.pad_count = course.prop_count = 1;
        ScriptedBikes race = scripted_start(&course, 1, NULL);
        assert_int_equal(count_pads_crossed(&race, 1.2f, 47.0f), centres[i] < 3.0f);
        assert_int_equal(count_pads_crossed(&race, 5.2f, 47.0f), centres[i] > 3.0f);
        scripted_end(&race);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_strongest_of_overlapping_pads_counts),
        cmocka_unit_test(a_thin_pad_counts_once_at_30_hz),
        cmocka_unit_test(a_pad_works_only_on_its_own_side_of_a_deck),
        cmocka_unit_test(a_pad_that_is_sunk_into_a_solid_road_works_on_top),
        cmocka_unit_test(a_pad_belongs_to_the_side_of_a_slab_that_its_centre_is_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
