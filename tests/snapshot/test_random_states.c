/* A range that is too tight would make a world refuse its own save. */
#include "replay/scenario.h"

#define SLOTS 5
#define RUNS 24
#define RUN_TICKS 1000

/* Either end as often as anywhere between. */
static float wild(Random *random, float low, float high)
{
    const uint32_t choice = random_below(random, 3);
    return choice == 0 ? low : choice == 1 ? high : random_between(random, low, high);
}

static HsimVec3 wild_vector(Random *random, float limit)
{
    HsimVec3 vector;
    vector.x = wild(random, -limit, limit);
    vector.y = wild(random, -limit, limit);
    vector.z = wild(random, -limit, limit);
    return vector;
}

static HsimBikeDef wild_bike(Random *random)
{
    HsimBikeDef def = hsim_bike_def((HsimBikeClass)random_below(random, HSIM_BIKE_CLASS_COUNT));
    const struct {
        float *value;
        float low, high;
    } ranges[] = {
        {&def.stats.mass, 1, 100000},
        {&def.stats.hover_height, 0.1f, 3.5f},
        {&def.stats.hover_spring, 0, 400},
        {&def.stats.hover_damper, 0, 100},
        {&def.stats.acceleration, 0, 200},
        {&def.stats.top_speed, 1, 200},
        {&def.stats.turn_torque, 0, 50},
        {&def.stats.lateral_drag, 0, 100},
        {&def.stats.surface_follow, 0, 2},
        {&def.stats.boost, 1, HSIM_MAX_BOOST},
        {&def.footprint.half_length, 0.05f, 10},
        {&def.footprint.half_width, 0.05f, 10},
        {&def.footprint.reach_time, 0, 1},
        {&def.footprint.reach_max, 0, 10},
        {&def.footprint.filter_time, 0, 10},
        {&def.pose.yaw, -1000, 1000},
        {&def.pose.pitch, -1000, 1000},
        {&def.pose.roll, -1000, 1000},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (random_below(random, 2))
            *ranges[i].value = wild(random, ranges[i].low, ranges[i].high);
    }
    static const float REACHES_M[] = {1.0f, 5.0f, 100.0f, HSIM_WORLD_LIMIT_M};
    def.pose.position = wild_vector(random, REACHES_M[random_below(random, COUNT_OF(REACHES_M))]);
    def.velocity = wild_vector(random, random_below(random, 2) ? 20.0f : HSIM_MAX_SPEED_M_S);
    def.footprint.mode = (HsimFootprintMode)random_below(random, 2);
    def.tags = random_below(random, 4);
    def.moves = random_below(random, HSIM_ALL_MOVES + 1);
    return def;
}

static HsimCommand wild_command(Random *random, HsimCommandKind kind)
{
    const HsimBikeDef def = wild_bike(random);
    HsimCommand command = {.kind = kind, .as.def = def};
    switch (kind) {
    case HSIM_COMMAND_SET_INTENT:
        for (size_t i = 0; i < sizeof command.as.intent.bytes; i++)
            command.as.intent.bytes[i] = (uint8_t)random_below(random, 256);
        break;
    case HSIM_COMMAND_SET_POSE:
        command.as.pose = def.pose;
        break;
    case HSIM_COMMAND_SET_VELOCITY:
    case HSIM_COMMAND_PUSH:
        command.as.velocity = def.velocity;
        break;
    case HSIM_COMMAND_SET_METER:
        command.as.meter = wild(random, 0, 1);
        break;
    case HSIM_COMMAND_BOOST:
        command.as.boost.multiplier = wild(random, 1, HSIM_MAX_BOOST);
        command.as.boost.duration = wild(random, 0, 60);
        break;
    case HSIM_COMMAND_SET_STATS:
        command.as.stats = def.stats;
        break;
    case HSIM_COMMAND_SET_FOOTPRINT:
        command.as.footprint = def.footprint;
        break;
    case HSIM_COMMAND_SET_MOVES:
        command.as.moves = def.moves;
        break;
    case HSIM_COMMAND_SET_TAG:
        command.as.tag.tags = def.tags;
        command.as.tag.on = random_below(random, 2);
        break;
    case HSIM_COMMAND_AUTO_PLAY:
        command.as.ai_level = (HsimAiLevel)random_below(random, HSIM_AI_LEVEL_COUNT);
        break;
    case HSIM_COMMAND_SET_SEA_STATE:
        command.as.sea.state.beaufort = wild(random, 0, 12);
        command.as.sea.state.swell_scale = wild(random, 0, 8);
        command.as.sea.state.chop_scale = wild(random, 0, 6);
        command.as.sea.state.steepness = wild(random, 0, 1.5f);
        command.as.sea.transition = wild(random, 0, random_below(random, 2) ? 1 : 3600);
        break;
    case HSIM_COMMAND_START_RACE:
        command.as.race = hsim_race_def();
        command.as.race.laps = random_below(random, 2) ? 1 : HSIM_MAX_LAPS;
        command.as.race.countdown = wild(random, 0, random_below(random, 8) ? 0.2f : 60);
        command.as.race.time_limit = wild(random, 0, 2);
        command.as.race.rescue = random_below(random, 2);
        command.as.race.rubber_band = random_below(random, 2);
        break;
    default:
        break;
    }
    return command;
}

static void assert_restorable(HsimWorld *twin, const HsimWorld *world, uint32_t run)
{
    HsimError error;
    if (hsim_world_copy(twin, world, &error) != HSIM_OK)
        fail_msg("run %u: %s", run, error.message);
}

/* However wild its state, a bike that was packed honestly is never refused. */
static void assert_packable(HsimWorld *twin, const HsimWorld *world, HsimBikeId bike)
{
    HsimPackedBike packed;
    HsimError error;
    if (hsim_bike_pack(world, bike, &packed) == HSIM_OK &&
        (hsim_world_copy(twin, world, &error) != HSIM_OK ||
         hsim_bike_correct(twin, bike, &packed, &error) != HSIM_OK))
        fail_msg("%s", error.message);
}

/* The twin is restored before every tick, and must end it as the world does. */
static void run_wild(const HsimTrack *track, uint32_t run, uint32_t *accepted)
{
    static const uint32_t RATES[] = {30, 60, 77, 240};
    Random random = {run, 0};
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = SLOTS;
    def.seed = run % 2 ? UINT64_MAX - run : 0;
    def.tick_rate = RATES[random_below(&random, COUNT_OF(RATES))];
    def.start_tick = random_below(&random, 2) ? 0 : HSIM_MAX_TICK - RUN_TICKS;
    HsimWorld *world = make_world(&def);
    HsimWorld *twin = make_world(&def);
    HsimRecorder *recorder = make_recorder(world, 0);

    for (uint32_t tick = 0; tick < RUN_TICKS; tick++) {
        HsimBikeId bikes[SLOTS] = {0};
        const uint32_t count = hsim_world_bikes(world, bikes, SLOTS);
        const uint32_t draw = random_below(&random, 6 * HSIM_COMMAND_RESET);
        HsimCommand command =
            wild_command(&random, draw < HSIM_COMMAND_RESET       ? (HsimCommandKind)draw
                                  : count < 3                     ? HSIM_COMMAND_ADD_BIKE
                                  : draw < 2 * HSIM_COMMAND_RESET ? HSIM_COMMAND_SET_INTENT
                                                                  : HSIM_COMMAND_KIND_COUNT);
        command.bike = bikes[random_below(&random, count ? count : 1)];
        if (hsim_world_apply(world, &command, NULL) == HSIM_OK)
            accepted[command.kind]++;
        assert_packable(twin, world, command.bike);
        assert_restorable(twin, world, run);
        assert_ok(hsim_world_step(world, 1));
        assert_ok(hsim_world_step(twin, 1));
        assert_int_equal(hsim_world_hash(twin), hsim_world_hash(world));
    }
    assert_restorable(twin, world, run);
    HsimReplay *replay = replay_of(recorder);
    assert_verifies(replay);
    hsim_replay_destroy(replay);
    hsim_recorder_destroy(recorder);
    hsim_world_destroy(twin);
    hsim_world_destroy(world);
}

static void every_state_of_a_wild_run_restores_and_replays(void **state)
{
    (void)state;
    HsimTrack *tracks[] = {make_builtin("lagoon"), make_builtin("harbour"),
                           make_builtin("open-sea"), NULL};
    uint32_t accepted[HSIM_COMMAND_KIND_COUNT] = {0};
    for (uint32_t run = 0; run < RUNS; run++)
        run_wild(tracks[run / 2 % COUNT_OF(tracks)], run, accepted);
    for (uint32_t kind = 0; kind < HSIM_COMMAND_RESET; kind++)
        assert_true(accepted[kind] > RUNS);
    for (size_t i = 0; i < COUNT_OF(tracks); i++)
        hsim_track_destroy(tracks[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_state_of_a_wild_run_restores_and_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
