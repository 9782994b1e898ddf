/* `show --trace` and `--plot`, on the replays of the tool and on those of a host. */
#include "cli/shell.h"

typedef struct HostRecording {
    HsimTrack *track;
    HsimWorld *world;
    HsimRecorder *recorder;
} HostRecording;

/* With no `track`, the world is open sea with no course. */
static HostRecording begin_recording(const char *track, uint32_t max_bikes)
{
    HostRecording host = {.track = track ? hsim_track_load(track, NULL, NULL) : NULL};
    HsimWorldDef def = hsim_world_def();
    def.track = host.track;
    def.max_bikes = max_bikes;
    host.world = make_world(&def);
    HsimRecorderDef recorder = hsim_recorder_def();
    recorder.rollback_window = HSIM_NO_ROLLBACK;
    host.recorder = hsim_recorder_create(host.world, &recorder, NULL);
    return host;
}

/* Writes host.replay, and its trace as host.csv. Returns its chart. */
static const char *end_recording(HostRecording host)
{
    const void *bytes;
    size_t size;
    assert_ok(hsim_recorder_get_bytes(host.recorder, &bytes, &size, NULL));
    FILE *file = fopen("host.replay", "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
    hsim_recorder_destroy(host.recorder);
    hsim_world_destroy(host.world);
    hsim_track_destroy(host.track);

    const char *svg = run(0, "hoversim show host.replay --trace host.csv --plot -").out;
    assert_contains(svg, "</svg>\n");
    assert_null(strstr(svg, "nan"));
    assert_null(strstr(svg, "inf"));
    return svg;
}

static HsimBikeId add_ai_bike(HsimWorld *world, HsimBikeClass bike_class)
{
    HsimBikeDef def = hsim_bike_def(bike_class);
    def.tags |= HSIM_TAG_AI;
    return add_bike(world, &def);
}

static void start_at_once(HsimWorld *world, uint32_t laps)
{
    HsimRaceDef race = hsim_race_def();
    race.countdown = 0.0f;
    race.laps = laps;
    assert_ok(hsim_race_start(world, &race, NULL));
}

static void ride_to_the_finish(HsimWorld *world)
{
    while (hsim_race_in_progress(world))
        hsim_world_step(world, 1);
}

/* Prints `values` for each row of host.csv that meets `condition`. Both are awk, in which c("lap")
 * is that column's cell. */
static const char *query(const char *condition, const char *values)
{
    return run(0,
               "awk -F, 'function c(name) { return $column[name] } "
               "NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; n = NF; next } "
               "NF != n { exit 1 } %s { print %s }' host.csv",
               condition, values)
        .out;
}

static double query_number(const char *condition, const char *value)
{
    return strtod(query(condition, value), NULL);
}

static void a_race_and_its_replay_give_the_same_files(void **state)
{
    (void)state;
    write_ring("ring.json", "", BLOCK BUOY_AND_DOOR);
    write_text("bike.json", "{\"class\": \"scout\", \"stats\": {\"mass\": 300}}");
    write_text("cues.json", "[{\"bike\": 1, \"seconds\": 4, \"throttle\": 1, \"steer\": 0.1}]");
    static const char *const RACES[] = {
        "ring.json --bikes 3 --laps 2 --class stunt,bike.json --ai all --seed 5 --tick-rate 30",
        "ring.json --bikes 2 --script cues.json --beaufort 6.5 --time-limit 5",
        "open-sea --bikes 256 --ticks 100 --tick-rate 30",
        "open-sea --ticks 1",
        "open-sea --ticks 0",
    };
    for (size_t i = 0; i < COUNT_OF(RACES); i++) {
        run(0, "hoversim race %s --record r.replay --trace race.csv --plot race.svg", RACES[i]);
        assert_contains(run(0, "hoversim show r.replay --trace show.csv --plot show.svg").out,
                        "A replay from hoversim");
        run(0, "cmp race.csv show.csv && cmp race.svg show.svg");
    }
}

static void the_trace_holds_bursts_drift_charge_and_events(void **state)
{
    (void)state;
    HostRecording host = begin_recording(NULL, 1);
    HsimBikeDef def = hsim_bike_def(HSIM_BIKE_RACER);
    def.velocity.z = 20.0f;
    const HsimBikeId bike = add_bike(host.world, &def);
    hsim_world_step(host.world, 30);
    hsim_bike_set_intent(host.world, bike,
                         &(HsimControlIntent){.throttle = 1.0f, .steer = 1.0f, .drift = true});
    while (state_of(host.world, bike).drift_tier == 0)
        hsim_world_step(host.world, 1);
    const float charge = state_of(host.world, bike).drift_charge;
    hsim_bike_set_intent(host.world, bike, &(HsimControlIntent){.throttle = 1.0f});
    hsim_world_step(host.world, 1);
    const HsimBikeState fired = state_of(host.world, bike);
    end_recording(host);

    assert_near(query_number("c(\"drift_tier\") == 1", "c(\"drift_charge_rad\")"), charge, 1e-4);
    assert_int_equal(count_of(query("c(\"events\") ~ /drift_start/", "$1"), "\n"), 1);
    static const char TURBO[] = "c(\"events\") ~ /mini_turbo/";
    assert_true(fired.burst_multiplier > 1.0f);
    assert_near(query_number(TURBO, "c(\"burst_multiplier\")"), fired.burst_multiplier, 1e-4);
    assert_near(query_number(TURBO, "c(\"burst_time_s\")"), fired.burst_time, 1e-4);
}

static void bikes_may_come_and_go_with_no_race_and_no_course(void **state)
{
    (void)state;
    HostRecording host = begin_recording(NULL, 4);
    hsim_world_step(host.world, 10);
    HsimBikeDef def = hsim_bike_def(HSIM_BIKE_SCOUT);
    const HsimBikeId first = add_bike(host.world, &def);
    def.pose.position.x = 30.0f;
    const HsimBikeId second = add_bike(host.world, &def);
    hsim_world_step(host.world, 20);
    hsim_bike_remove(host.world, first);
    hsim_world_step(host.world, 30);
    def.pose.position.x = -30.0f;
    def.stats.mass += 1.0f;
    const HsimBikeId third = add_bike(host.world, &def);
    hsim_bike_remove(host.world, second);
    hsim_world_step(host.world, 60);

    const char *svg = end_recording(host);
    static const char *const PARTS[] = {"2 bikes, no race", ">custom, host<", ">not racing<",
                                        ">scout, host<",    ">left<",         ">bike 0<"};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        assert_contains(svg, PARTS[i]);
    assert_null(strstr(svg, ">start<"));
    assert_int_equal(count_of(query("1", "$1"), "\n"), 2 * 20 + 30 + 60);
    assert_int_equal(query_number("$1 == 30 && c(\"bike\") == 0", "c(\"bike_id\")"), first);
    assert_int_equal(query_number("$1 == 61 && c(\"bike\") == 0", "c(\"bike_id\")"), third);
    assert_string_equal(query("$1 == 120", "c(\"time_s\") \"/\" c(\"place\")"), "2/\n");
}

static void a_replay_with_no_bike_gives_a_header_and_a_chart(void **state)
{
    (void)state;
    const HostRecording host = begin_recording(NULL, 1);
    hsim_world_step(host.world, 5);
    assert_contains(end_recording(host), "0 bikes, no race");
    assert_int_equal(count_of(run(0, "cat host.csv").out, "\n"), 1);
}

static void a_restore_undoes_laps_and_a_last_reset_loses_no_finish(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", "");
    const HostRecording host = begin_recording("ring.json", 1);
    add_ai_bike(host.world, HSIM_BIKE_CRUISER);
    start_at_once(host.world, 1);
    hsim_world_step(host.world, 50);
    hsim_world_reset(host.world);
    add_ai_bike(host.world, HSIM_BIKE_STUNT);
    start_at_once(host.world, 1);
    const size_t size = hsim_world_save_size(host.world);
    void *save = malloc(size);
    assert_ok(hsim_world_save(host.world, save, size, NULL));
    ride_to_the_finish(host.world);
    assert_ok(hsim_world_restore(host.world, save, size, NULL));
    ride_to_the_finish(host.world);
    const int race_ticks = (int)hsim_world_tick(host.world);
    hsim_world_reset(host.world);
    free(save);

    const char *svg = end_recording(host);
    assert_contains(svg, ">Results<");
    assert_contains(svg, ">stunt, standard<");
    assert_int_equal(count_of(svg, ">lap 1<"), 1);
    char finishes[128];
    snprintf(finishes, sizeof finishes,
             "%d gate lap finish race_end\n%d gate lap finish race_end\n", 50 + race_ticks,
             50 + 2 * race_ticks);
    assert_string_equal(query("c(\"finished\") == 1", "$1, c(\"events\")"), finishes);
}

static void a_bike_may_enter_part_of_the_way_round(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", "");
    const HostRecording host = begin_recording("ring.json", 2);
    const HsimBikeId early = add_ai_bike(host.world, HSIM_BIKE_RACER);
    start_at_once(host.world, 3);
    hsim_world_step(host.world, 60);
    const HsimRaceEntry entry = {.distance = 2.5 * hsim_track_info(host.track)->lap_length};
    assert_ok(hsim_race_enter(host.world, add_ai_bike(host.world, HSIM_BIKE_SCOUT), &entry, NULL));
    hsim_bike_set_tag(host.world, early, HSIM_TAG_RACING, false);
    ride_to_the_finish(host.world);

    const char *svg = end_recording(host);
    assert_contains(svg, ">1st: bike 1<");
    assert_contains(svg, ">not racing<");
    assert_contains(svg, ">lap 3<");
    assert_null(strstr(svg, ">Lap times")); /* Half a lap is not a lap time. */
    assert_string_equal(
        query("$1 == 120 && c(\"bike\") == 1", "c(\"time_s\"), c(\"bike_time_s\"), c(\"lap\")"),
        "2 1 3\n");
}

static void the_hosts_bike_is_charted_wherever_it_comes(void **state)
{
    (void)state;
    write_ring("ring.json", "Ring", "");
    const HostRecording host = begin_recording("ring.json", 12);
    const HsimBikeDef idle = hsim_bike_def(HSIM_BIKE_STUNT);
    add_bike(host.world, &idle);
    for (int i = 1; i < 12; i++)
        add_ai_bike(host.world, HSIM_BIKE_RACER);
    start_at_once(host.world, 1);
    hsim_world_step(host.world, 300);

    const char *svg = end_recording(host);
    assert_contains(svg, ">2nd: bike ");
    assert_null(strstr(svg, ">3rd: bike "));
    assert_contains(svg, ">12th: bike 0<");
    assert_int_equal(count_of(svg, ">stunt, host<"), 1);
    assert_int_equal(count_of(svg, ">racer, standard<"), 8);
    assert_contains(svg, ">and 3 more;");
    assert_int_equal(count_of(svg, "class='paths'"), 2);
}

static void what_cannot_be_played_is_refused_and_leaves_no_file(void **state)
{
    (void)state;
    run(0, "hoversim race harbour --ticks 9 --record r.replay --no-embed-track --save r.save");
    run(0, "cp '%s' old.replay", source_path("tests/snapshot/release1/lagoon.replay").text);
    assert_refused("show old.replay --plot out", "hoversim rerecord");
    assert_refused("show r.replay --plot out", "(--track names it)");
    assert_refused("show r.replay --trace out --track lagoon", "another track");
    assert_refused("show r.save --trace out", "--trace: wanted a replay, found a save");
    assert_refused("show r.replay --plot out --tick 3", "--plot and --tick");
    assert_refused("show r.replay --plot - --json", "--plot and --json");
    assert_refused("show r.replay --plot r.replay", "r.replay");
    run(1, "ls -A | grep 'out\\|hoversim'");
    parse_object(run(0, "hoversim show r.replay --track harbour --plot out --json").out);
    run(0, "grep -q Harbour out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tool_test(a_race_and_its_replay_give_the_same_files),
        tool_test(the_trace_holds_bursts_drift_charge_and_events),
        tool_test(bikes_may_come_and_go_with_no_race_and_no_course),
        tool_test(a_replay_with_no_bike_gives_a_header_and_a_chart),
        tool_test(a_restore_undoes_laps_and_a_last_reset_loses_no_finish),
        tool_test(a_bike_may_enter_part_of_the_way_round),
        tool_test(the_hosts_bike_is_charted_wherever_it_comes),
        tool_test(what_cannot_be_played_is_refused_and_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
