/* How the ride holds up in whole races on the built-in tracks. */
#include "bike/ride_fixture.h"
#include "race/race_fixture.h"

enum {
    BIKES = 8
};

/* The bands are for means over six seeds. Rates above the default get one, to stay quick. */
static uint32_t seeds_at(uint32_t tick_rate)
{
    return tick_rate <= hsim_world_def().tick_rate ? 6 : 1;
}

/* Means for one bike in one race. */
typedef struct FieldAverages {
    double finish_time, submersions, mini_turbos;
} FieldAverages;

static void add_race(HsimWorld *world, uint32_t tick_rate, FieldAverages *averages)
{
    const double share = 1.0 / (BIKES * seeds_at(tick_rate));
    HsimBikeId bikes[BIKES];
    uint64_t last_submerged[BIKES] = {0};
    hsim_world_bikes(world, bikes, BIKES);
    const HsimRaceDef race = hsim_race_def();
    assert_ok(hsim_race_start(world, &race, NULL));
    while (hsim_race_in_progress(world)) {
        assert_ok(hsim_world_step(world, 1));
        averages->mini_turbos += share * count_events(world, HSIM_EVENT_MINI_TURBO);
        for (uint32_t i = 0; i < BIKES; i++) {
            if (!state_of(world, bikes[i]).submerged)
                continue;
            averages->submersions +=
                share * (hsim_world_tick(world) - last_submerged[i] > tick_rate / 2);
            last_submerged[i] = hsim_world_tick(world);
        }
    }
    for (uint32_t i = 0; i < BIKES; i++) {
        assert_true(progress_of(world, bikes[i]).finished);
        averages->finish_time += share * progress_of(world, bikes[i]).finish_time;
    }
}

static FieldAverages race_on_each_seed(const HsimTrack *track, HsimAiLevel level,
                                       uint32_t tick_rate)
{
    FieldAverages averages = {0};
    for (uint64_t seed = 1; seed <= seeds_at(tick_rate); seed++) {
        HsimWorld *world = race_fixture_world(
            track,
            (RaceFixture){.bikes = BIKES, .level = level, .seed = seed, .tick_rate = tick_rate});
        add_race(world, tick_rate, &averages);
        hsim_world_destroy(world);
    }
    return averages;
}

static void standard_stays_dry_and_hard_is_5_to_20_percent_quicker(void **state)
{
    static const char *const TRACKS[] = {"lagoon", "open-sea", "harbour"};
    const uint32_t tick_rate = *(const uint32_t *)*state;
#if defined(__SANITIZE_ADDRESS__)
    if (tick_rate != HSIM_MIN_TICK_RATE)
        skip(); /* The other rates run the same code, for longer. */
#endif
    for (size_t i = 0; i < COUNT_OF(TRACKS); i++) {
        HsimTrack *track = make_builtin(TRACKS[i]);
        const FieldAverages standard = race_on_each_seed(track, HSIM_AI_STANDARD, tick_rate);
        const FieldAverages hard = race_on_each_seed(track, HSIM_AI_HARD, tick_rate);
        assert_between(standard.submersions, 0, 2.5);
        assert_between(hard.finish_time / standard.finish_time, 0.80, 0.95);
        assert_between(hard.mini_turbos, 4, 15);
        hsim_track_destroy(track);
    }
}

/* The time from z = 48 to z = 200, which takes in the lagoon's ramp at x = 0. */
static double time_past_the_ramp(const HsimTrack *track, uint32_t tick_rate, uint32_t run, float x)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.tick_rate = tick_rate;
    def.seed = run;
    HsimWorld *world = make_world(&def);
    HsimSurfaceSample surface;
    assert_ok(hsim_surface_sample(world, (HsimVec3){x, 10, 48}, &surface));
    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    racer.pose.position = (HsimVec3){x, surface.height + RACER_HOVER_M, 48};
    racer.velocity.z = 25;
    const HsimBikeId bike = add_bike(world, &racer);
    assert_ok(hsim_bike_set_intent(world, bike, &(HsimControlIntent){.throttle = 1}));
    uint32_t ticks = 0;
    for (; state_of(world, bike).position.z < 200 && ticks < 10 * tick_rate; ticks++) {
        assert_ok(hsim_world_step(world, 1));
        assert_false(state_of(world, bike).submerged);
    }
    assert_true(x != 0 || state_of(world, bike).meter > 0);
    hsim_world_destroy(world);
    return (double)ticks / tick_rate;
}

static void taking_the_lagoons_ramp_costs_no_time(void **state)
{
    const uint32_t tick_rate = *(const uint32_t *)*state;
    HsimTrack *track = make_builtin("lagoon");
    double over = 0, beside = 0;
    for (uint32_t run = 1; run <= 20; run++) {
        over += time_past_the_ramp(track, tick_rate, run, 0) / 20;
        beside += time_past_the_ramp(track, tick_rate, run, -12) / 20;
    }
    assert_near(over, beside, 0.1);
    assert_near(beside, 5.92, 0.1);
    hsim_track_destroy(track);
}

static void the_hard_ai_holds_its_line_down_a_straight(void **state)
{
    const HsimGate gates[] = {gate_at(0, 0, 0, 20), gate_at(0, 300, 0, 20), gate_at(0, 600, 0, 20),
                              gate_at(0, 900, 0, 20), gate_at(-300, 450, PI_F, 20)};
    const HsimTrackDef course = course_of(gates, COUNT_OF(gates));
    HsimTrack *track = make_track(&course);
    HsimWorld *world = race_fixture_world(
        track,
        (RaceFixture){.bikes = 1, .level = HSIM_AI_HARD, .tick_rate = *(const uint32_t *)*state});
    const HsimRaceDef race = hsim_race_def();
    assert_ok(hsim_race_start(world, &race, NULL));
    HsimBikeId bike;
    hsim_world_bikes(world, &bike, 1);
    RunningStats yaw_rate = {0};
    for (HsimBikeState now = {0}; now.position.z < 700; now = state_of(world, bike)) {
        assert_true(hsim_race_in_progress(world));
        assert_ok(hsim_world_step(world, 1));
        if (now.position.z < 200)
            continue;
        assert_int_equal(now.drift_side, 0);
        stats_add(&yaw_rate, now.yaw_rate);
    }
    assert_between(stats_rms(&yaw_rate), 0, 0.1);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_EVERY_RATE(standard_stays_dry_and_hard_is_5_to_20_percent_quicker),
        AT_EVERY_RATE(taking_the_lagoons_ramp_costs_no_time),
        AT_EVERY_RATE(the_hard_ai_holds_its_line_down_a_straight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
