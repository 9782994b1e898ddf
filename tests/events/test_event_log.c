/* Which events a full list keeps. */
#include "events/event_log.h"
#include "support/support.h"

#define BIKES 64

static void a_full_list_drops_the_newest_of_the_least_important(void **state)
{
    (void)state;
    static const struct {
        HsimEventKind added, kept[2];
    } STEPS[] = {
        {HSIM_EVENT_LANDING, {HSIM_EVENT_BIKE_CONTACT, HSIM_EVENT_LANDING}},
        {HSIM_EVENT_GATE, {HSIM_EVENT_LANDING, HSIM_EVENT_GATE}},
        {HSIM_EVENT_PAD, {HSIM_EVENT_LANDING, HSIM_EVENT_GATE}},
        {HSIM_EVENT_LAP, {HSIM_EVENT_GATE, HSIM_EVENT_LAP}},
        {HSIM_EVENT_FINISH, {HSIM_EVENT_GATE, HSIM_EVENT_FINISH}},
        {HSIM_EVENT_FINISH, {HSIM_EVENT_FINISH, HSIM_EVENT_FINISH}},
        {HSIM_EVENT_RACE_END, {HSIM_EVENT_FINISH, HSIM_EVENT_RACE_END}},
    };
    HsimEvent items[2];
    EventLog log = {.items = items, .capacity = COUNT_OF(items)};
    hsim_event_log_add(&log, (HsimEvent){.kind = HSIM_EVENT_BIKE_CONTACT});
    hsim_event_log_add(&log, (HsimEvent){.kind = HSIM_EVENT_GROUND_CONTACT});
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        hsim_event_log_add(&log, (HsimEvent){.kind = STEPS[i].added});
        assert_int_equal(log.dropped, i + 1);
        assert_int_equal(items[0].kind, STEPS[i].kept[0]);
        assert_int_equal(items[1].kind, STEPS[i].kept[1]);
    }
}

static void one_long_step_keeps_every_finish_and_the_end_of_the_race(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = BIKES;
    def.max_events = BIKES + 1;
    def.tick_rate = HSIM_MIN_TICK_RATE;
    def.wakes = def.bike_contacts = false;
    HsimWorld *world = make_world(&def);
    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    racer.tags |= HSIM_TAG_AI;
    for (uint32_t i = 0; i < BIKES; i++)
        add_bike(world, &racer);
    HsimRaceDef race = hsim_race_def();
    race.laps = 1;
    assert_ok(hsim_race_start(world, &race, NULL));

    assert_ok(hsim_world_step(world, 150 * def.tick_rate));

    const HsimEvents events = hsim_world_events(world);
    assert_true(events.dropped > BIKES);
    assert_int_equal(events.count, BIKES + 1);
    for (uint32_t i = 0; i < BIKES; i++) {
        assert_int_equal(events.items[i].kind, HSIM_EVENT_FINISH);
        assert_int_equal(events.items[i].index, i + 1);
    }
    assert_int_equal(events.items[BIKES].kind, HSIM_EVENT_RACE_END);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_list_drops_the_newest_of_the_least_important),
        cmocka_unit_test(one_long_step_keeps_every_finish_and_the_end_of_the_race),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
