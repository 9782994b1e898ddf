/* Seeded runs of random calls with hostile arguments. Each call is refused and changes nothing, or
 * is taken and leaves a state that is finite and within every range. */
#include "base/float_mode.h"
#include "surface/moving_fixture.h"
#include "world/call_fuzzer.h"

#define RUNS 16
#define CALLS 2500

static uint32_t commands_taken[HSIM_COMMAND_KIND_COUNT];

/* Returns whether the call was taken. */
static bool make_a_call(CallFuzzer *fuzzer)
{
    fuzzer->gave_null = fuzzer->gave_non_finite = fuzzer->gave_stale_id = false;
    const uint64_t hash = hsim_world_hash(fuzzer->world);
    HsimWorld *world = or_null(fuzzer, fuzzer->world);
    const bool reads = one_in(fuzzer, 3);
    const HsimStatus status =
        reads ? read_something(fuzzer, world) : change_something(fuzzer, world);
    if (fuzzer->gave_null || fuzzer->gave_non_finite || fuzzer->gave_stale_id)
        assert_int_not_equal(status, HSIM_OK);
    if (status != HSIM_OK || reads)
        assert_int_equal(hsim_world_hash(fuzzer->world), hash);
    return status == HSIM_OK;
}

static void advance_the_clock(CallFuzzer *fuzzer)
{
    const uint32_t ticks = hsim_clock_advance(&fuzzer->clock, some_number(fuzzer, -0.1f, 0.4f));
    assert_in_range(ticks, 0, fuzzer->clock.max_ticks);
    assert_between(fuzzer->clock.blend, 0, 1);
}

/* The water around each bike and all that else it sees, which show any scratch that is stale. */
static void assert_look_alike(const HsimWorld *world, const HsimWorld *copy)
{
    const uint32_t count = hsim_world_bikes(world, NULL, 0);
    HsimObservation seen[2][MAX_BIKES];
    assert_ok(hsim_world_observe(world, seen[0], count, NULL));
    assert_ok(hsim_world_observe(copy, seen[1], count, NULL));
    assert_memory_equal(seen[0], seen[1], count * sizeof **seen);
}

static void assert_plays_back(HsimRecorder *recorder, const HsimTrack *track, CallFuzzer *fuzzer)
{
    const void *bytes;
    size_t size;
    assert_ok(hsim_recorder_get_bytes(recorder, &bytes, &size, NULL));
    HsimReplay *replay = hsim_replay_open(bytes, size, NULL, &fuzzer->error);
    HsimPlayerDef def = hsim_player_def();
    def.track = track;
    if (!replay || hsim_replay_verify(replay, &def, NULL, NULL, 0, &fuzzer->error) != HSIM_OK)
        fail_msg("%s", fuzzer->error.message);
    HsimPlayer *player = hsim_player_create(replay, &def, NULL);
    const uint64_t last = hsim_replay_info(replay)->last_tick;
    for (int32_t seek = 0; seek < 8; seek++) {
        const uint64_t tick = random_below(&fuzzer->random, (uint32_t)(last + last / 4 + 1));
        assert_int_equal(hsim_player_seek(player, tick, NULL) == HSIM_OK, tick <= last);
    }
    assert_ok(hsim_player_seek(player, last, NULL));
    assert_int_equal(hsim_world_hash(hsim_player_world(player)), hsim_world_hash(fuzzer->world));
    hsim_player_destroy(player);
    hsim_replay_destroy(replay);
}

static void run_random_calls(const HsimTrack *track, uint32_t seed)
{
    CountingAllocator counter = {.fill = 0xA5};
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = MAX_BIKES;
    def.tick_rate = HSIM_MIN_TICK_RATE << seed / 4 % 4;
    def.seed = seed;
    def.max_events = seed;
    def.allocator = counting_allocator(&counter);
    CallFuzzer fuzzer = {.random = {.seed = seed},
                         .world = make_world(&def),
                         .clock = hsim_clock(def.tick_rate),
                         .commands_taken = commands_taken};
    HsimWorld *checker = make_world(&def);
    const size_t allocations = counter.allocations;
    const HsimRecorderDef recording = {.embed_track = !track, .keyframe_interval = 100};
    HsimRecorder *recorder = hsim_recorder_create(fuzzer.world, &recording, NULL);

    uint32_t taken = 0;
    for (uint32_t call = 0; call < CALLS; call++) {
        taken += make_a_call(&fuzzer);
        /* A copy checks every field against its range, which no NaN is in. */
        if (hsim_world_copy(checker, fuzzer.world, &fuzzer.error) != HSIM_OK)
            fail_msg("seed %u, call %u: %s", (unsigned)seed, (unsigned)call, fuzzer.error.message);
        assert_look_alike(fuzzer.world, checker);
        advance_the_clock(&fuzzer);
    }
    assert_plays_back(recorder, track, &fuzzer);
    hsim_recorder_destroy(recorder);
    assert_in_range(taken, CALLS / 3, CALLS - CALLS / 10);
    assert_int_equal(counter.allocations, allocations);
    hsim_world_destroy(checker);
    hsim_world_destroy(fuzzer.world);
}

static void any_call_is_refused_whole_or_leaves_a_valid_state(void **state)
{
    (void)state;
    HsimTrack *tracks[] = {make_builtin("lagoon"), make_builtin("harbour"), NULL,
                           make_moving_course()};
    for (uint32_t seed = 0; seed < RUNS; seed++)
        run_random_calls(tracks[seed % COUNT_OF(tracks)], seed);
    for (uint32_t kind = 0; kind < HSIM_COMMAND_KIND_COUNT; kind++)
        assert_true(commands_taken[kind] > 0);
    for (size_t i = 0; i < COUNT_OF(tracks); i++)
        hsim_track_destroy(tracks[i]);
}

static void so_it_is_for_a_host_that_traps_on_nan_overflow_and_division_by_zero(void **state)
{
    (void)state;
#if defined(__SSE2__)
    const FloatMode trapping = FLOAT_MODE_DEFAULT & ~0x680u;
    HsimTrack *track = make_builtin("lagoon");
    float_mode_write(trapping);
    for (uint32_t seed = RUNS; seed < 2 * RUNS; seed += 4)
        run_random_calls(track, seed);
    assert_int_equal(float_mode_read() & FLOAT_MODE_CONTROL_BITS, trapping);
    float_mode_write(FLOAT_MODE_DEFAULT);
    hsim_track_destroy(track);
#else
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_call_is_refused_whole_or_leaves_a_valid_state),
        cmocka_unit_test(so_it_is_for_a_host_that_traps_on_nan_overflow_and_division_by_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
