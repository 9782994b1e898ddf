/* Hours of simulated time. Too slow to repeat under a sanitizer or without optimisation. */
#include "reference/reference.h"
#include "support/support.h"

#define TICKS_PER_MINUTE (60 * 60)

static void skip_unless_fast(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__)
    skip();
#endif
}

static void a_bike_that_rides_straight_on_for_an_hour_stops_at_the_limit(void **state)
{
    (void)state;
    skip_unless_fast();
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId bike = add_bike(world, &racer);
    assert_ok(hsim_bike_set_intent(world, bike, &(HsimControlIntent){.throttle = 1}));
    assert_ok(hsim_world_step(world, 60 * TICKS_PER_MINUTE));

    const HsimBikeState end = state_of(world, bike);
    assert_near(end.position.z, HSIM_WORLD_LIMIT_M, 0);
    assert_near(end.speed, 0, 0.5);
    assert_near(end.position.y - hsim_water_height(world, end.position.x, end.position.z), 1.2,
                0.4);
    const HsimEvents events = hsim_world_events(world);
    uint32_t arrivals = 0;
    for (uint32_t i = 0; i < events.count; i++)
        arrivals += events.items[i].kind == HSIM_EVENT_WORLD_LIMIT;
    assert_int_equal(arrivals, 1);
    hsim_world_destroy(world);
}

/* Making the copy also checks every field against its range. */
static void assert_a_copy_has_the_same_future(HsimWorld *world, HsimWorld *copy)
{
    assert_ok(hsim_world_copy(copy, world, NULL));
    assert_ok(hsim_world_step(world, 600));
    assert_ok(hsim_world_step(copy, 600));
    assert_int_equal(hsim_world_hash(copy), hsim_world_hash(world));
}

/* Well away from any wake. */
static void assert_the_sea_is_exact(const HsimWorld *world, const HsimTrack *track)
{
    const RefSea sea = {.def = &hsim_track_info(track)->def.sea,
                        .seconds = (double)hsim_world_tick(world) / 60};
    assert_near(hsim_water_height(world, 3000, -4000), ref_height(&sea, 3000, -4000), 1e-4);
}

static double mean_last_lap(const HsimWorld *world)
{
    HsimRaceProgress standings[8];
    const uint32_t count = hsim_race_standings(world, standings, COUNT_OF(standings));
    assert_int_equal(count, COUNT_OF(standings));
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += standings[i].last_lap;
    return sum / count;
}

static void eight_bikes_lap_for_a_day_as_exactly_as_at_the_start(void **state)
{
    (void)state;
    skip_unless_fast();
    CountingAllocator counter = {0};
    HsimTrack *track = make_builtin("open-sea");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.allocator = counting_allocator(&counter);
    HsimWorld *world = make_world(&def);
    HsimWorld *copy = make_world(&def);
    const size_t allocations = counter.allocations;

    double first_lap_s = 0;
    for (uint32_t hour = 0; hour < 24; hour++) {
        /* A day holds more laps than a race may have. */
        if (hour % 6 == 0)
            start_mixed_race(world, HSIM_MAX_LAPS);
        assert_ok(hsim_world_step(world, 60 * TICKS_PER_MINUTE));
        assert_true(hsim_race_in_progress(world));
        assert_a_copy_has_the_same_future(world, copy);
        assert_the_sea_is_exact(world, track);
        if (hour == 0)
            first_lap_s = mean_last_lap(world);
        assert_near(mean_last_lap(world), first_lap_s, 0.05 * first_lap_s);
    }
    assert_between(first_lap_s, 25, 70);
    assert_int_equal(counter.allocations, allocations);
    hsim_world_destroy(copy);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bike_that_rides_straight_on_for_an_hour_stops_at_the_limit),
        cmocka_unit_test(eight_bikes_lap_for_a_day_as_exactly_as_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
