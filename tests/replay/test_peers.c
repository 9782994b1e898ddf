/* Comparing the recordings of two peers, which are seldom made in quite the same way. */
#include "replay/scenario.h"

#define SEED 61

typedef struct RecordingPeer {
    HsimWorld *world;
    HsimRecorder *recorder;
    HsimBikeId bike;
} RecordingPeer;

typedef struct PeerPair {
    HsimTrack *track;
    RecordingPeer host, guest;
} PeerPair;

static void begin_recording(RecordingPeer *peer)
{
    peer->recorder = make_recorder(peer->world, 50);
    hsim_world_bikes(peer->world, &peer->bike, 1);
}

/* The guest's world was made with other settings, and took the host's state at tick 30. */
static int set_up(void **state)
{
    static PeerPair peers;
    peers.track = make_builtin("open-sea");
    HsimWorldDef def = hsim_world_def();
    def.track = peers.track;
    def.wakes = false;
    peers.host.world = scenario_world(peers.track, SEED);
    peers.guest.world = make_world(&def);
    assert_ok(hsim_world_step(peers.host.world, 30));
    assert_ok(hsim_world_copy(peers.guest.world, peers.host.world, NULL));
    begin_recording(&peers.host);
    begin_recording(&peers.guest);
    *state = &peers;
    return 0;
}

static int tear_down(void **state)
{
    const PeerPair *peers = *state;
    hsim_recorder_destroy(peers->host.recorder);
    hsim_recorder_destroy(peers->guest.recorder);
    hsim_world_destroy(peers->host.world);
    hsim_world_destroy(peers->guest.world);
    hsim_track_destroy(peers->track);
    return 0;
}

static void step_both(const PeerPair *peers, uint32_t ticks)
{
    assert_ok(hsim_world_step(peers->host.world, ticks));
    assert_ok(hsim_world_step(peers->guest.world, ticks));
}

static void push(const RecordingPeer *peer, float speed)
{
    assert_ok(hsim_bike_push(peer->world, peer->bike, (HsimVec3){0.0f, speed, 0.0f}, NULL));
}

/* `blamed` takes the guest's input that differs, if it has one. */
static HsimReplayDiff compare(const PeerPair *peers, HsimReplayInput *blamed)
{
    HsimReplay *host = replay_of(peers->host.recorder);
    HsimReplay *guest = replay_of(peers->guest.recorder);
    assert_int_equal(hsim_replay_info(guest)->seed, SEED);
    HsimReplayDiff diff;
    assert_ok(hsim_replay_diff(host, guest, &diff, NULL, 0, NULL));
    if (blamed) {
        assert_ok(hsim_replay_get_input(guest, diff.second_input, blamed));
        assert_int_equal(diff.first_input, hsim_replay_info(host)->input_count);
    }
    hsim_replay_destroy(guest);
    hsim_replay_destroy(host);
    return diff;
}

static void a_guest_that_took_the_hosts_state_records_the_same_race(void **state)
{
    step_both(*state, 40);
    assert_true(compare(*state, NULL).same);
}

static void only_an_input_that_led_to_the_desync_is_blamed(void **state)
{
    const PeerPair *peers = *state;
    assert_ok(hsim_bike_set_tag(peers->guest.world, peers->guest.bike, 0, true));
    step_both(peers, 10);
    const HsimReplayDiff harmless = compare(peers, NULL);
    assert_true(harmless.inputs_differ && !harmless.states.found);

    push(&peers->guest, 1.0f);
    step_both(peers, 5);
    push(&peers->host, 2.0f);
    step_both(peers, 5);

    HsimReplayInput blamed;
    const HsimReplayDiff diff = compare(peers, &blamed);
    assert_true(diff.inputs_differ);
    assert_int_equal(diff.states.tick, 41);
    assert_true(blamed.tick == 40 && blamed.command.kind == HSIM_COMMAND_PUSH);
}

static void fields_are_compared_only_at_a_tick_that_both_kept(void **state)
{
    PeerPair *peers = *state;
    step_both(peers, 7);
    hsim_recorder_destroy(peers->guest.recorder);
    begin_recording(&peers->guest);
    push(&peers->guest, 1.0f);
    step_both(peers, 5);
    assert_ok(hsim_world_step(peers->guest.world, 3));
    const HsimDivergence early = compare(peers, NULL).states;
    assert_true(early.found && !early.has_keyframe && early.difference_count == 0);

    step_both(peers, 20);
    const HsimDivergence late = compare(peers, NULL).states;
    assert_true(late.has_keyframe && late.keyframe_tick == 50 && late.difference_count > 0);
}

#define peers_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        peers_test(a_guest_that_took_the_hosts_state_records_the_same_race),
        peers_test(only_an_input_that_led_to_the_desync_is_blamed),
        peers_test(fields_are_compared_only_at_a_tick_that_both_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
