#include "race/random_drivers.h"

#include "race/scripted_bikes.h"

enum {
    BIKES = 3,
    TICK_RATE = 30,
    TICKS = 30 * TICK_RATE,
    TICKS_PER_CHOICE = 40
};

/* m from gate 0 to a bike, by where it stands, which may differ from what it has been credited. */
static double ground_of(const ScriptedBikes *race, HsimBikeId bike)
{
    HsimRouteLocation location;
    assert_ok(hsim_route_locate_bike(race->world, bike, &location));
    return location.distance;
}

/* A bike that has been put back is on the route, on its level, and no farther on than `before`. */
static void assert_put_back(const ScriptedBikes *race, HsimBikeId bike, double before)
{
    const double length = (double)hsim_track_info(race->track)->lap_length;
    HsimRouteLocation location;
    assert_ok(hsim_route_locate_bike(race->world, bike, &location));
    const double gain = remainder(location.distance - before, length);
    assert_between(gain, -HUGE_VAL, 0.01);
    assert_near(location.offset, 0.0, 8.01);

    const HsimVec3 place = state_of(race->world, bike).position;
    HsimSurfaceSample floor;
    assert_ok(hsim_surface_sample(race->world, place, &floor));
    assert_near(place.y - floor.height, 1.2, 0.01);
    assert_near(location.height, 1.2, 2.0);
}

static void respawn(const ScriptedBikes *race, HsimBikeId bike)
{
    const double distance = progress_of(race->world, bike).distance, ground = ground_of(race, bike);
    assert_ok(hsim_bike_respawn(race->world, bike));
    assert_between(progress_of(race->world, bike).distance - distance, -HUGE_VAL, 0.001);
    assert_put_back(race, bike, ground);
}

/* Spells of the AI carry a bike to the later obstacles. */
static void choose_action(const ScriptedBikes *race, HsimBikeId bike, Random *random,
                          DrivingTally *tally)
{
    const uint32_t choice = random_below(random, 20);
    if (choice == 0) {
        respawn(race, bike);
        tally->respawns++;
    } else if (choice < 8) {
        assert_ok(hsim_bike_auto_play(race->world, bike, HSIM_AI_HARD));
    } else if (choice < 14) {
        const HsimControlIntent intent = {.throttle = choice == 8 ? -1.0f : 1.0f,
                                          .steer = random_between(random, -0.5f, 0.5f)};
        assert_ok(hsim_bike_set_tag(race->world, bike, HSIM_TAG_AI, false));
        assert_ok(hsim_bike_set_intent(race->world, bike, &intent));
    }
}

static void step(const ScriptedBikes *race, DrivingTally *tally)
{
    double ground[BIKES];
    for (uint32_t i = 0; i < BIKES; i++) {
        ground[i] = ground_of(race, race->bikes[i]);
        tally->short_cuts += ground[i] > progress_of(race->world, race->bikes[i]).distance + 20.0;
        /* It rides for this tick before any rescue. */
        ground[i] += (double)state_of(race->world, race->bikes[i]).speed / TICK_RATE + 0.05;
    }
    step_checking_progress(race);
    tally->gates += count_events(race->world, HSIM_EVENT_GATE);
    for (uint32_t i = 0; i < BIKES; i++) {
        if (was_rescued(race->world, race->bikes[i])) {
            assert_put_back(race, race->bikes[i], ground[i]);
            tally->rescues++;
        }
    }
}

void drive_at_random(HsimTrack *track, uint64_t seed, DrivingTally *tally)
{
    const HsimRaceDef def = {.laps = 3, .rescue = true};
    const ScriptedBikes race = scripted_race(track, BIKES, &def, TICK_RATE);
    Random random = {.seed = seed};
    const float length = hsim_track_info(track)->lap_length;
    for (uint32_t i = 1; i < BIKES; i++) {
        const HsimRaceEntry entry = {.distance = (double)random_between(&random, 0.0f, length)};
        assert_ok(hsim_race_enter(race.world, race.bikes[i], &entry, NULL));
    }
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < BIKES && tick % TICKS_PER_CHOICE == 0; i++)
            choose_action(&race, race.bikes[i], &random, tally);
        step(&race, tally);
    }
    hsim_world_destroy(race.world);
}

void assert_driven_widely(const DrivingTally *tally, uint32_t runs)
{
    assert_true(tally->rescues > runs / 10 && tally->respawns > runs && tally->gates > runs &&
                tally->short_cuts > 0);
}
