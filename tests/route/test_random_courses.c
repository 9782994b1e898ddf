/* The route, the AI and random drivers on seeded obstacle courses. They share one test because
 * planning a route is most of the work. `test_route_random_courses FIRST COUNT` tries other seeds.
 */
#include "race/race_fixture.h"
#include "race/random_drivers.h"
#include "route/obstacle_course.h"
#include "route/route_checks.h"

enum {
    BIKES = 6
};

static unsigned first_seed = 0;
#if defined(__SANITIZE_ADDRESS__)
static unsigned seed_count = 60;
#else
static unsigned seed_count = 200;
#endif

static void either_all_finish_or_the_blocked_leg_is_named(void **state)
{
    (void)state;
    uint32_t seen[OBSTACLE_COUNT] = {0}, faults = 0, rescues = 0, laps = 0;
    DrivingTally tally = {0};
    for (unsigned seed = first_seed; seed < first_seed + seed_count; seed++) {
        ObstacleCourse course;
        obstacle_course_make(&course, seed);
        for (uint32_t i = 0; i < OBSTACLE_COUNT; i++)
            seen[i] += course.has[i];
        HsimTrack *track = make_track(&course.def);
        char fault[HSIM_MESSAGE_SIZE] = "";
        if (course.has[OBSTACLE_SEALED]) {
            char leg[32];
            snprintf(leg, sizeof leg, "to gate %u is", course.sealed_gate);
            if (!blocked_notice(track, leg))
                snprintf(fault, sizeof fault, "gate %u is sealed, with no notice",
                         course.sealed_gate);
        } else if (blocked_notice(track, "")) {
            snprintf(fault, sizeof fault, "%s", blocked_notice(track, ""));
        } else if (!route_is_clear_of_walls(track)) {
            snprintf(fault, sizeof fault, "the route passes through a wall");
        } else {
            const RaceOutcome outcome = run_race(
                track, (RaceFixture){.bikes = BIKES,
                                     .level = (HsimAiLevel)(seed % HSIM_AI_LEVEL_COUNT),
                                     .bike_class = (HsimBikeClass)(seed % HSIM_BIKE_CLASS_COUNT),
                                     .seed = seed});
            if (outcome.finishers < BIKES)
                snprintf(fault, sizeof fault, "%u finished", outcome.finishers);
            rescues += outcome.events[HSIM_EVENT_RESCUE];
            laps += BIKES;
        }
        if (fault[0] != '\0')
            print_message("seed %u: %s\n", seed, fault);
        faults += fault[0] != '\0';
        drive_at_random(track, seed, &tally);
        hsim_track_destroy(track);
    }
    print_message("%u rescues in %u laps\n", rescues, laps);
    assert_int_equal(faults, 0);
    assert_true(10 * rescues < laps);
    assert_driven_widely(&tally, seed_count);
    for (uint32_t i = 0; i < OBSTACLE_COUNT; i++)
        assert_true(20 * seen[i] >= seed_count);
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        first_seed = (unsigned)strtoul(argv[1], NULL, 10);
        seed_count = (unsigned)strtoul(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_all_finish_or_the_blocked_leg_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
