#include "replay/scenario.h"

#include "base/hash.h"

#define SLOTS 8
#define DRIFT_TICKS 40

void scenario_start(HsimWorld *world)
{
    for (uint32_t i = 0; i < SCENARIO_BIKES; i++) {
        HsimBikeDef def = hsim_bike_def((HsimBikeClass)(i % HSIM_BIKE_CLASS_COUNT));
        def.tags |= i % 2 ? HSIM_TAG_AI : 0u;
        add_bike(world, &def);
    }
    HsimRaceDef race = hsim_race_def();
    race.countdown = 0.5f;
    assert_ok(hsim_race_start(world, &race, NULL));
}

HsimWorld *scenario_world(const HsimTrack *track, uint64_t seed)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.seed = seed;
    HsimWorld *world = make_world(&def);
    scenario_start(world);
    return world;
}

static void drive(HsimWorld *world, HsimBikeId bike, Random *random)
{
    HsimControlIntent intent;
    assert_ok(hsim_bike_suggest_intent(world, bike, HSIM_AI_HARD, &intent));
    const uint64_t period = hsim_world_tick(world) / DRIFT_TICKS + bike;
    intent.steer += random_between(random, -0.2f, 0.2f);
    intent.pitch += random_between(random, -0.2f, 0.2f);
    intent.boost = period % 3 == 0;
    intent.host_buttons = (uint8_t)random_below(random, 64);
    if (period % 7 == 0) {
        intent.drift = true;
        intent.steer = 0.6f;
    }
    assert_ok(hsim_bike_set_intent(world, bike, &intent));
}

/* Adds a bike that runs into `bike` from behind. */
static void add_colliding_bike(HsimWorld *world, HsimBikeId bike)
{
    HsimBikeDef def;
    assert_ok(hsim_bike_get_def(world, bike, &def));
    def.pose.position.x -= 2.0f;
    def.velocity.x += 12.0f;
    add_bike(world, &def);
}

static void issue_random_command(HsimWorld *world, HsimBikeId bike, uint32_t bike_count,
                                 Random *random)
{
    HsimBikeDef def;
    assert_ok(hsim_bike_get_def(world, bike, &def));
    const float share = random_between(random, 0.0f, 1.0f);
    const HsimSeaState sea = {2.0f + 4.0f * share, 1.0f, 1.0f, 0.4f};
    def.stats.top_speed += share;
    def.footprint.half_width += 0.01f;
    def.pose.position.y += share;
    switch (random_below(random, 14)) {
    case 0:
    case 1:
        if (bike_count < SLOTS)
            add_colliding_bike(world, bike);
        break;
    case 2:
    case 3:
        if (bike_count > SCENARIO_BIKES - 1)
            assert_ok(hsim_bike_remove(world, bike));
        break;
    case 4:
        assert_ok(hsim_world_set_sea_state(world, &sea, 2.0f * share, NULL));
        break;
    case 5:
        assert_ok(hsim_bike_boost(world, bike, 1.0f + share, 1.0f, NULL));
        break;
    case 6:
        assert_ok(hsim_bike_set_meter(world, bike, share, NULL));
        break;
    case 7:
        assert_ok(hsim_bike_push(world, bike, (HsimVec3){share, 6.0f, -share}, NULL));
        break;
    case 8:
        assert_ok(hsim_bike_set_pose(world, bike, &def.pose, NULL));
        assert_ok(hsim_bike_set_velocity(world, bike, def.velocity, NULL));
        break;
    case 9:
        assert_ok(hsim_bike_set_stats(world, bike, &def.stats, NULL));
        break;
    case 10:
        assert_ok(hsim_bike_set_footprint(world, bike, &def.footprint, NULL));
        break;
    case 11:
        assert_ok(hsim_bike_respawn(world, bike));
        break;
    case 12:
        assert_ok(hsim_bike_auto_play(world, bike, HSIM_AI_CASUAL));
        break;
    default:
        assert_ok(hsim_bike_set_tag(world, bike, HSIM_TAG_AI, false));
    }
}

void scenario_command(HsimWorld *world, uint64_t seed)
{
    Random random = {seed, hsim_world_tick(world) * 64};
    HsimBikeId bikes[SLOTS];
    const uint32_t count = hsim_world_bikes(world, bikes, SLOTS);
    for (uint32_t i = 0; i < count; i++) {
        if (!(state_of(world, bikes[i]).tags & HSIM_TAG_AI))
            drive(world, bikes[i], &random);
    }
    if (count > 0 && random_below(&random, 10) == 0)
        issue_random_command(world, bikes[random_below(&random, count)], count, &random);
}

uint64_t scenario_run(HsimWorld *world, uint64_t seed, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i++) {
        scenario_command(world, seed);
        assert_ok(hsim_world_step(world, 1));
    }
    return hsim_world_hash(world);
}

void coverage_add(ScenarioCoverage *seen, const HsimWorld *world)
{
    HsimBikeId bikes[SLOTS];
    const uint32_t count = hsim_world_bikes(world, bikes, SLOTS);
    for (uint32_t i = 0; i < count; i++) {
        const HsimBikeState state = state_of(world, bikes[i]);
        HsimTrail trail;
        assert_ok(hsim_bike_get_trail(world, bikes[i], &trail));
        seen->wakes += trail.point_count == HSIM_TRAIL_POINTS;
        seen->drifts += state.drift_side != 0;
        seen->boosts += state.boosting;
    }
    const HsimEvents events = hsim_world_events(world);
    for (uint32_t i = 0; i < events.count; i++) {
        seen->contacts += events.items[i].kind == HSIM_EVENT_BIKE_CONTACT;
        seen->gates += events.items[i].kind == HSIM_EVENT_GATE;
    }
    HsimSeaState sea;
    assert_ok(hsim_world_get_sea_state(world, &sea));
    if (seen->bike_count > 0) {
        seen->sea_changes += sea.beaufort != seen->beaufort;
        seen->additions += count > seen->bike_count;
        seen->removals += count < seen->bike_count;
    }
    seen->beaufort = sea.beaufort;
    seen->bike_count = count;
}

void assert_full_coverage(const ScenarioCoverage *seen)
{
    assert_true(seen->wakes > 0);
    assert_true(seen->drifts > 0);
    assert_true(seen->boosts > 0);
    assert_true(seen->contacts > 0);
    assert_true(seen->gates > 0);
    assert_true(seen->sea_changes > 0);
    assert_true(seen->additions > 0);
    assert_true(seen->removals > 0);
}

Bytes copy_bytes(const void *data, size_t size)
{
    return (Bytes){memcpy(malloc(size ? size : 1), data, size), size};
}

Bytes save_of(const HsimWorld *world)
{
    const size_t size = hsim_world_save_size(world);
    const Bytes save = {malloc(size), size};
    assert_ok(hsim_world_save(world, save.data, size, NULL));
    return save;
}

Bytes light_save_of(const HsimWorld *world)
{
    const size_t size = hsim_world_save_light_size(world);
    const Bytes save = {malloc(size), size};
    assert_ok(hsim_world_save_light(world, save.data, size, NULL));
    return save;
}

Bytes recording_of(HsimRecorder *recorder)
{
    const void *data = NULL;
    size_t size = 0;
    assert_ok(hsim_recorder_get_bytes(recorder, &data, &size, NULL));
    return copy_bytes(data, size);
}

void reseal(Bytes file)
{
    const uint64_t checksum = hash_bytes(file.data + 16, file.size - 16);
    memcpy(file.data + 8, &checksum, sizeof checksum);
}

void restore(HsimWorld *world, Bytes save)
{
    HsimError error;
    if (hsim_world_restore(world, save.data, save.size, &error) != HSIM_OK)
        fail_msg("%s", error.message);
}

HsimRecorder *make_recorder(HsimWorld *world, uint32_t keyframe_interval)
{
    HsimError error;
    HsimRecorderDef def = hsim_recorder_def();
    def.keyframe_interval = keyframe_interval;
    HsimRecorder *recorder = hsim_recorder_create(world, &def, &error);
    if (!recorder)
        fail_msg("%s", error.message);
    return recorder;
}

HsimReplay *open_replay(Bytes file)
{
    HsimError error;
    HsimReplay *replay = hsim_replay_open(file.data, file.size, NULL, &error);
    if (!replay)
        fail_msg("%s", error.message);
    return replay;
}

HsimReplay *replay_of(HsimRecorder *recorder)
{
    const Bytes file = recording_of(recorder);
    HsimReplay *replay = open_replay(file);
    free(file.data);
    return replay;
}

void assert_verifies(const HsimReplay *replay)
{
    HsimError error;
    if (hsim_replay_verify(replay, NULL, NULL, NULL, 0, &error) != HSIM_OK)
        fail_msg("%s", error.message);
}

uint32_t count_inputs(const HsimReplay *replay, HsimCommandKind kind)
{
    uint32_t count = 0;
    HsimReplayInput input;
    for (uint32_t i = 0; hsim_replay_get_input(replay, i, &input) == HSIM_OK; i++)
        count += input.command.kind == kind;
    return count;
}

void assert_recorded(HsimRecorder *recorder, const HsimWorld *world, uint64_t ticks,
                     uint32_t restores)
{
    HsimReplay *replay = replay_of(recorder);
    const HsimReplayInfo *info = hsim_replay_info(replay);
    assert_int_equal(info->last_tick - info->first_tick, ticks);
    assert_int_equal(info->hash, hsim_world_hash(world));
    assert_int_equal(count_inputs(replay, HSIM_COMMAND_RESTORE), restores);
    assert_verifies(replay);
    hsim_replay_destroy(replay);
}

Bytes section_of(Bytes file, const char *tag)
{
    uint32_t size = 0;
    for (size_t at = 32; at < file.size; at += 8 + size) {
        memcpy(&size, file.data + at + 4, sizeof size);
        if (memcmp(file.data + at, tag, 4) == 0)
            return (Bytes){file.data + at + 8, size};
    }
    fail_msg("no %s section", tag);
    return file;
}
