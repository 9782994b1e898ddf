/* Seeded storms of calls with hostile arguments. Each call is refused and changes nothing, or is
 * taken and leaves a state that is finite and within every range. */
#include "base/float_mode.h"
#include "support/support.h"

#define STORMS 12
#define CALLS 2500
#define MAX_BIKES 6
#define POINTS 19
#define SAVE_ROOM 8192

typedef struct Storm {
    Random random;
    HsimWorld *world;
    HsimBikeId ids[16];      /* Live, stale and zero. */
    uint8_t save[SAVE_ROOM]; /* Of either kind, from earlier on. */
    size_t save_size;
    HsimClock clock;
    HsimError error;
    /* Set by the makers of arguments below. */
    bool gave_null, gave_non_finite, gave_stale_id;
} Storm;

static bool one_in(Storm *storm, uint32_t count)
{
    return random_below(&storm->random, count) == 0;
}

/* Mostly in range, often at its ends, and now and then far outside. */
static float number(Storm *storm, float low, float high)
{
    static const float HOSTILE[] = {NAN,    INFINITY, -INFINITY, 1e30f,  -1e30f,
                                    1e-42f, -0.0f,    FLT_MAX,   FLT_MIN};
    if (one_in(storm, 40)) {
        const float value = HOSTILE[random_below(&storm->random, COUNT_OF(HOSTILE))];
        storm->gave_non_finite |= !isfinite(value);
        return value;
    }
    if (one_in(storm, 5))
        return one_in(storm, 2) ? low : high;
    return random_between(&storm->random, low, high);
}

/* Fills floats in order, since the order of an initialiser's side effects is not defined. */
static void fill(Storm *storm, void *floats, const float (*ranges)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float value = number(storm, ranges[i][0], ranges[i][1]);
        memcpy((char *)floats + i * sizeof value, &value, sizeof value);
    }
}

#define FILL(storm, object, ...)                                                                   \
    fill(storm, object, (const float[][2]){__VA_ARGS__},                                           \
         COUNT_OF(((const float[][2]){__VA_ARGS__})))

static HsimVec3 vector(Storm *storm, float usual, float limit)
{
    const float size = one_in(storm, 8) ? limit : usual;
    HsimVec3 v;
    FILL(storm, &v, {-size, size}, {-size, size}, {-size, size});
    return v;
}

static HsimVec3 place(Storm *storm)
{
    HsimVec3 at = vector(storm, 150, HSIM_WORLD_LIMIT_M);
    at.y /= one_in(storm, 6) ? 1.0f : 40.0f;
    return at;
}

static void *or_null(Storm *storm, void *pointer)
{
    if (!one_in(storm, 60))
        return pointer;
    storm->gave_null = true;
    return NULL;
}

static HsimBikeId some_id(Storm *storm)
{
    HsimBikeId live[MAX_BIKES];
    const uint32_t count = hsim_world_bikes(storm->world, live, MAX_BIKES);
    if (count > 0 && !one_in(storm, 10))
        return live[random_below(&storm->random, count)];
    const HsimBikeId id = one_in(storm, 3)
                              ? random_below(&storm->random, UINT32_MAX)
                              : storm->ids[random_below(&storm->random, COUNT_OF(storm->ids))];
    bool is_live = false;
    for (uint32_t i = 0; i < count; i++)
        is_live |= live[i] == id;
    storm->gave_stale_id = !is_live;
    return id;
}

static HsimPose pose(Storm *storm)
{
    HsimPose made = {.position = place(storm)};
    FILL(storm, &made.yaw, {-1000, 1000}, {-4, 4}, {-4, 4});
    return made;
}

static HsimBikeStats stats(Storm *storm)
{
    HsimBikeStats made;
    FILL(storm, &made, {1, 1e5f}, {0.1f, 3.5f}, {0, 400}, {0, 100}, {0, 200}, {1, 200}, {0, 50},
         {0, 100}, {0, 2}, {1, HSIM_MAX_BOOST});
    return made;
}

static HsimFootprint footprint(Storm *storm)
{
    HsimFootprint made = {.mode = (HsimFootprintMode)(random_below(&storm->random, 21) / 10)};
    FILL(storm, &made, {0.05f, 10}, {0.05f, 10}, {0, 1}, {0, 10}, {0, 10});
    return made;
}

static HsimControlIntent intent(Storm *storm)
{
    HsimControlIntent made = {.boost = one_in(storm, 2)};
    made.drift = one_in(storm, 2);
    FILL(storm, &made, {-1, 3}, {-2, 2}, {-2, 2}, {-3, 1});
    return made;
}

static HsimStatus add(Storm *storm, HsimWorld *world)
{
    HsimBikeDef def = hsim_bike_def((HsimBikeClass)random_below(&storm->random, 6));
    def.tags = random_below(&storm->random, 5);
    if (one_in(storm, 2))
        def.pose = pose(storm);
    if (one_in(storm, 3))
        def.stats = stats(storm);
    const HsimBikeId id = hsim_bike_add(world, or_null(storm, &def), &storm->error);
    storm->ids[random_below(&storm->random, COUNT_OF(storm->ids))] = id;
    return id ? HSIM_OK : storm->error.status;
}

static HsimStatus change_a_bike(Storm *storm, HsimWorld *world)
{
    const HsimBikeId id = some_id(storm);
    HsimCommand c;
    switch (random_below(&storm->random, 13)) {
    case 0:
        return hsim_bike_remove(world, id);
    case 1:
        return hsim_bike_respawn(world, id);
    case 2:
        c.as.pose = pose(storm);
        return hsim_bike_set_pose(world, id, or_null(storm, &c.as.pose), &storm->error);
    case 3:
        return hsim_bike_set_velocity(world, id, vector(storm, 40, 500), &storm->error);
    case 4:
        return hsim_bike_push(world, id, vector(storm, 40, 500), &storm->error);
    case 5:
        return hsim_bike_set_meter(world, id, number(storm, 0, 1), &storm->error);
    case 6:
        FILL(storm, &c.as.boost, {1, HSIM_MAX_BOOST}, {0, 60});
        return hsim_bike_boost(world, id, c.as.boost.multiplier, c.as.boost.duration, NULL);
    case 7:
        c.as.stats = stats(storm);
        return hsim_bike_set_stats(world, id, or_null(storm, &c.as.stats), &storm->error);
    case 8:
        c.as.footprint = footprint(storm);
        return hsim_bike_set_footprint(world, id, or_null(storm, &c.as.footprint), &storm->error);
    case 9:
        c.as.tag.on = !one_in(storm, 3);
        return hsim_bike_set_tag(world, id, random_below(&storm->random, 5), c.as.tag.on);
    case 10:
        return hsim_bike_auto_play(world, id, (HsimAiLevel)random_below(&storm->random, 4));
    default: {
        HsimControlIntent made = intent(storm);
        return hsim_bike_set_intent(world, id, or_null(storm, &made));
    }
    }
}

static HsimStatus change_the_world(Storm *storm, HsimWorld *world)
{
    HsimCommand c = {.kind = HSIM_COMMAND_KIND_COUNT};
    switch (random_below(&storm->random, 5)) {
    case 0:
        FILL(storm, &c.as.sea, {0, 12}, {0, 8}, {0, 6}, {0, 1.5f}, {0, 2});
        return hsim_world_set_sea_state(world, or_null(storm, &c.as.sea.state), c.as.sea.transition,
                                        &storm->error);
    case 1:
        c.as.race = hsim_race_def();
        c.as.race.laps = random_below(&storm->random, 1100);
        FILL(storm, &c.as.race.countdown, {0, 1}, {0, 20});
        return hsim_race_start(world, or_null(storm, &c.as.race), &storm->error);
    case 2: {
        HsimControlIntent intents[MAX_BIKES + 1];
        const uint32_t count = hsim_world_bikes(world, NULL, 0) + one_in(storm, 8);
        for (uint32_t i = 0; i < count; i++)
            intents[i] = intent(storm);
        return hsim_world_set_intents(world, count ? or_null(storm, intents) : NULL, count, NULL);
    }
    case 3:
        return one_in(storm, 10) ? hsim_world_reset(world)
                                 : hsim_world_apply(world, or_null(storm, &c), &storm->error);
    default:
        return add(storm, world);
    }
}

static HsimStatus if_finite(HsimStatus status, const void *floats, size_t size)
{
    for (size_t at = 0; status == HSIM_OK && at < size; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)floats + at, sizeof value);
        assert_true(isfinite(value));
    }
    return status;
}

static HsimStatus sample(Storm *storm, const HsimWorld *world)
{
    const uint32_t kind = random_below(&storm->random, 5);
    const size_t count = one_in(storm, 2) ? 1 : random_below(&storm->random, POINTS);
    float x[POINTS], z[POINTS];
    HsimVec3 points[POINTS];
    HsimFootprintQuery queries[POINTS];
    HsimRay rays[POINTS];
    for (size_t i = 0; i < count; i++) {
        if (kind < 2) {
            x[i] = number(storm, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M);
            z[i] = number(storm, -100, 100);
            continue;
        }
        points[i] = place(storm);
        if (kind == 3) {
            queries[i] = (HsimFootprintQuery){.footprint = footprint(storm), .position = points[i]};
            FILL(storm, &queries[i].yaw, {-9, 9}, {0, 700}, {-100, 100}, {-1, 1});
        } else if (kind == 4) {
            rays[i].origin = points[i];
            FILL(storm, &rays[i].direction, {-1, 1}, {-1, 1}, {-1, 1});
            rays[i].max_distance =
                one_in(storm, 4) ? INFINITY : random_between(&storm->random, -9, 900);
        }
    }
    union {
        float heights[POINTS];
        HsimWaterSample water[POINTS];
        HsimSurfaceSample surface[POINTS];
        HsimFootprintSample footprints[POINTS];
        HsimRayHit hits[POINTS];
    } results;
    memset(&results, 0, sizeof results);
    void *out = count ? or_null(storm, &results) : NULL;
    const HsimStatus status = kind == 0   ? hsim_water_heights(world, x, z, out, count, NULL)
                              : kind == 1 ? hsim_water_samples(world, x, z, out, count, NULL)
                              : kind == 2 ? hsim_surface_samples(world, points, out, count, NULL)
                              : kind == 3 ? hsim_footprint_samples(world, queries, out, count, NULL)
                                          : hsim_ground_rays(world, rays, out, count, NULL);
    return kind == 2 || kind == 4 ? status : if_finite(status, &results, sizeof results);
}

static HsimStatus read_a_bike(Storm *storm, const HsimWorld *world)
{
    union {
        HsimBikeState state;
        HsimBikeDef def;
        HsimFootprintSample probes;
        HsimTrail trail;
        HsimControlIntent intent;
        HsimRaceProgress progress;
    } result;
    const HsimBikeId id = some_id(storm);
    void *out = or_null(storm, &result);
    switch (random_below(&storm->random, 7)) {
    case 0:
        return if_finite(hsim_bike_get_state(world, id, out), out,
                         offsetof(HsimBikeState, grounded));
    case 1:
        return if_finite(hsim_bike_get_def(world, id, out), out, sizeof result.def);
    case 2:
        return if_finite(hsim_bike_get_probes(world, id, out), out, sizeof result.probes);
    case 3:
        return if_finite(hsim_bike_get_trail(world, id, out), out, sizeof result.trail);
    case 4:
        return hsim_bike_get_intent(world, id, out);
    case 5:
        return hsim_race_get_progress(world, id, out);
    default:
        return if_finite(hsim_bike_suggest_intent(world, id, HSIM_AI_HARD, out), out,
                         offsetof(HsimControlIntent, boost));
    }
}

static HsimStatus observe(Storm *storm, const HsimWorld *world)
{
    HsimObservation seen[MAX_BIKES];
    const uint32_t count = hsim_world_bikes(world, NULL, 0);
    return if_finite(hsim_world_observe(world, seen, count, &storm->error), seen,
                     count * sizeof *seen);
}

static HsimStatus draw(Storm *storm, const HsimWorld *world)
{
    const float blend = number(storm, 0, 1);
    switch (random_below(&storm->random, 3)) {
    case 0: {
        HsimPose drawn;
        const HsimBikeId id = some_id(storm);
        return if_finite(hsim_bike_get_blended_pose(world, id, blend, or_null(storm, &drawn)),
                         &drawn, sizeof drawn);
    }
    case 1: {
        static HsimWaterBlock block;
        return if_finite(hsim_water_fill_block(world, blend, or_null(storm, &block), NULL), &block,
                         hsim_water_block_size(world));
    }
    default: {
        HsimGrid grid = {.columns = 1 + random_below(&storm->random, POINTS), .rows = 1};
        FILL(storm, &grid, {-HSIM_WORLD_LIMIT_M, 100}, {-100, 100}, {-30, 30}, {-30, 30});
        struct {
            float heights[POINTS];
            HsimVec3 normals[POINTS];
        } drawn = {0};
        const HsimGrid *given = or_null(storm, &grid);
        return if_finite(hsim_water_fill_grid(world, blend, given, or_null(storm, drawn.heights),
                                              drawn.normals, NULL),
                         &drawn, sizeof drawn);
    }
    }
}

static HsimStatus save(Storm *storm, const HsimWorld *world)
{
    const bool light = one_in(storm, 4);
    const size_t size = light ? hsim_world_save_light_size(world) : hsim_world_save_size(world);
    const size_t room = one_in(storm, 5) ? random_below(&storm->random, SAVE_ROOM) : SAVE_ROOM;
    const HsimStatus status = (light ? hsim_world_save_light : hsim_world_save)(
        world, or_null(storm, storm->save), room, NULL);
    if (status == HSIM_OK) {
        assert_true(size <= room);
        storm->save_size = size;
    }
    return status;
}

static HsimStatus restore(Storm *storm, HsimWorld *world)
{
    const size_t size =
        one_in(storm, 5) ? random_below(&storm->random, SAVE_ROOM) : storm->save_size;
    const HsimStatus status = hsim_world_restore(world, or_null(storm, storm->save), size, NULL);
    assert_true(status != HSIM_OK || size >= storm->save_size);
    return status;
}

static HsimStatus read_something(Storm *storm, const HsimWorld *world)
{
    static HsimStatus (*const READERS[])(Storm *, const HsimWorld *) = {
        observe, sample, sample, read_a_bike, read_a_bike, draw, draw, save};
    return READERS[random_below(&storm->random, COUNT_OF(READERS))](storm, world);
}

static HsimStatus change_something(Storm *storm, HsimWorld *world)
{
    const uint32_t pick = random_below(&storm->random, 46);
    return pick < 1    ? restore(storm, world)
           : pick < 10 ? change_the_world(storm, world)
           : pick < 16 ? add(storm, world)
           : pick < 34 ? change_a_bike(storm, world)
                       : hsim_world_step(world, random_below(&storm->random, 24));
}

/* Returns whether the call was taken. */
static bool make_a_call(Storm *storm)
{
    storm->gave_null = storm->gave_non_finite = storm->gave_stale_id = false;
    const uint64_t hash = hsim_world_hash(storm->world);
    HsimWorld *world = or_null(storm, storm->world);
    const bool reads = one_in(storm, 3);
    const HsimStatus status = reads ? read_something(storm, world) : change_something(storm, world);
    if (storm->gave_null || storm->gave_non_finite || storm->gave_stale_id)
        assert_int_not_equal(status, HSIM_OK);
    if (status != HSIM_OK || reads)
        assert_int_equal(hsim_world_hash(storm->world), hash);
    return status == HSIM_OK;
}

static void advance_the_clock(Storm *storm)
{
    const uint32_t ticks = hsim_clock_advance(&storm->clock, number(storm, -0.1f, 0.4f));
    assert_in_range(ticks, 0, storm->clock.max_ticks);
    assert_between(storm->clock.blend, 0, 1);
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

static void assert_plays_back(HsimRecorder *recorder, const HsimTrack *track, Storm *storm)
{
    const void *bytes;
    size_t size;
    assert_ok(hsim_recorder_get_bytes(recorder, &bytes, &size, NULL));
    HsimReplay *replay = hsim_replay_open(bytes, size, NULL, &storm->error);
    HsimPlayerDef def = hsim_player_def();
    def.track = track;
    if (!replay || hsim_replay_verify(replay, &def, NULL, NULL, 0, &storm->error) != HSIM_OK)
        fail_msg("%s", storm->error.message);
    HsimPlayer *player = hsim_player_create(replay, &def, NULL);
    const uint64_t last = hsim_replay_info(replay)->last_tick;
    for (int32_t seek = 0; seek < 8; seek++) {
        const uint64_t tick = random_below(&storm->random, (uint32_t)(last + last / 4 + 1));
        assert_int_equal(hsim_player_seek(player, tick, NULL) == HSIM_OK, tick <= last);
    }
    assert_ok(hsim_player_seek(player, last, NULL));
    assert_int_equal(hsim_world_hash(hsim_player_world(player)), hsim_world_hash(storm->world));
    hsim_player_destroy(player);
    hsim_replay_destroy(replay);
}

static void weather_a_storm(const HsimTrack *track, uint32_t seed)
{
    CountingAllocator counter = {.fill = 0xA5};
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = MAX_BIKES;
    def.tick_rate = HSIM_MIN_TICK_RATE << seed % 4;
    def.seed = seed;
    def.max_events = seed;
    def.allocator = counting_allocator(&counter);
    Storm storm = {
        .random = {.seed = seed}, .world = make_world(&def), .clock = hsim_clock(def.tick_rate)};
    HsimWorld *checker = make_world(&def);
    const size_t allocations = counter.allocations;
    const HsimRecorderDef recording = {.embed_track = !track, .keyframe_interval = 100};
    HsimRecorder *recorder = hsim_recorder_create(storm.world, &recording, NULL);

    uint32_t taken = 0;
    for (uint32_t call = 0; call < CALLS; call++) {
        taken += make_a_call(&storm);
        /* A copy checks every field against its range, which no NaN is in. */
        if (hsim_world_copy(checker, storm.world, &storm.error) != HSIM_OK)
            fail_msg("seed %u, call %u: %s", (unsigned)seed, (unsigned)call, storm.error.message);
        assert_look_alike(storm.world, checker);
        advance_the_clock(&storm);
    }
    assert_plays_back(recorder, track, &storm);
    hsim_recorder_destroy(recorder);
    assert_in_range(taken, CALLS / 3, CALLS - CALLS / 10);
    assert_int_equal(counter.allocations, allocations);
    hsim_world_destroy(checker);
    hsim_world_destroy(storm.world);
}

static void any_call_is_refused_whole_or_leaves_a_valid_state(void **state)
{
    (void)state;
    HsimTrack *tracks[] = {make_builtin("lagoon"), make_builtin("harbour"), NULL};
    for (uint32_t seed = 0; seed < STORMS; seed++)
        weather_a_storm(tracks[seed % COUNT_OF(tracks)], seed);
    hsim_track_destroy(tracks[0]);
    hsim_track_destroy(tracks[1]);
}

static void so_it_is_for_a_host_that_traps_on_nan_overflow_and_division_by_zero(void **state)
{
    (void)state;
#if defined(__SSE2__)
    const FloatMode trapping = FLOAT_MODE_DEFAULT & ~0x680u;
    HsimTrack *track = make_builtin("lagoon");
    float_mode_write(trapping);
    for (uint32_t seed = STORMS; seed < STORMS + 4; seed++)
        weather_a_storm(track, seed);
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
