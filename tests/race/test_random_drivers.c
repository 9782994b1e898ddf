/* Whatever a driver does on a course of walls, decks and gaps, it earns only what it rides. */
#include "race/scripted_bikes.h"
#include "route/obstacle_course.h"

enum {
#if defined(__SANITIZE_ADDRESS__)
    COURSES = 20,
#else
    COURSES = 200,
#endif
    BIKES = 3,
    TICK_RATE = 30,
    TICKS = 30 * TICK_RATE,
    TICKS_PER_WHIM = 40
};

typedef struct DrivingTally {
    uint32_t rescues, respawns, gates, catch_ups;
} DrivingTally;

/* The bike is at rest on a floor of the course, and gained nothing by getting there. */
static void respawn(const ScriptedBikes *race, HsimBikeId bike)
{
    const double before = progress_of(race->world, bike).distance;
    assert_ok(hsim_bike_respawn(race->world, bike));
    assert_between(progress_of(race->world, bike).distance - before, -HUGE_VAL, 0.001);
    const HsimVec3 place = state_of(race->world, bike).position;
    HsimSurfaceSample floor;
    assert_ok(hsim_surface_sample(race->world, place, &floor));
    assert_near(place.y - floor.height, 1.2, 0.01);
}

/* Spells of the AI carry a bike to the later obstacles. */
static void act_on_a_whim(const ScriptedBikes *race, HsimBikeId bike, Random *random,
                          DrivingTally *tally)
{
    const uint32_t whim = random_below(random, 20);
    if (whim == 0) {
        respawn(race, bike);
        tally->respawns++;
    } else if (whim < 8) {
        assert_ok(hsim_bike_auto_play(race->world, bike, HSIM_AI_HARD));
    } else if (whim < 14) {
        const HsimControlIntent intent = {.throttle = whim == 8 ? -1.0f : 1.0f,
                                          .steer = random_between(random, -0.5f, 0.5f)};
        assert_ok(hsim_bike_set_tag(race->world, bike, HSIM_TAG_AI, false));
        assert_ok(hsim_bike_set_intent(race->world, bike, &intent));
    }
}

static void drive_course(uint64_t seed, DrivingTally *tally)
{
    ObstacleCourse course;
    obstacle_course_make(&course, seed);
    const HsimRaceDef def = {.laps = 3, .rescue = true};
    ScriptedBikes race = scripted_race(make_track(&course.def), BIKES, &def, TICK_RATE);
    Random random = {.seed = seed};
    const float length = hsim_track_info(race.track)->lap_length;
    for (uint32_t i = 1; i < BIKES; i++) {
        const HsimRaceEntry entry = {.distance = (double)random_between(&random, 0.0f, length)};
        assert_ok(hsim_race_enter(race.world, race.bikes[i], &entry, NULL));
    }
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < BIKES && tick % TICKS_PER_WHIM == 0; i++)
            act_on_a_whim(&race, race.bikes[i], &random, tally);
        tally->catch_ups += step_checking_progress(&race) > 2.0;
        tally->rescues += count_events(race.world, HSIM_EVENT_RESCUE);
        tally->gates += count_events(race.world, HSIM_EVENT_GATE);
    }
    scripted_end(&race);
}

static void distance_follows_the_bike_and_no_rescue_gains_any(void **state)
{
    (void)state;
    DrivingTally tally = {0};
    for (uint64_t seed = 0; seed < COURSES; seed++)
        drive_course(seed, &tally);
    assert_true(tally.rescues > COURSES / 10 && tally.respawns > COURSES && tally.gates > COURSES &&
                tally.catch_ups > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_follows_the_bike_and_no_rescue_gains_any),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
