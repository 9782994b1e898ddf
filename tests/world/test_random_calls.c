/* Seeded runs of random calls with hostile arguments. Each call is refused and changes nothing, or
 * is taken and leaves a state that is finite and within every range. */
#include "base/float_mode.h"
#include "surface/moving_fixture.h"
#include "world/commands.h"

#define RUNS 16
#define CALLS 2500
#define MAX_BIKES 6
#define POINTS 19
#define SAVE_ROOM 8192

typedef struct CallFuzzer {
    Random random;
    HsimWorld *world;
    HsimBikeId ids[16];      /* Live, stale and zero. */
    uint8_t save[SAVE_ROOM]; /* Of either kind, from earlier on. */
    size_t save_size;
    HsimClock clock;
    HsimError error;
    /* Set by the makers of arguments below. */
    bool gave_null, gave_non_finite, gave_stale_id;
} CallFuzzer;

static uint32_t commands_taken[HSIM_COMMAND_KIND_COUNT];

static bool one_in(CallFuzzer *fuzzer, uint32_t count)
{
    return random_below(&fuzzer->random, count) == 0;
}

/* Mostly in range, often at its ends, and now and then far outside. */
static float number(CallFuzzer *fuzzer, float low, float high)
{
    static const float HOSTILE[] = {NAN,    INFINITY, -INFINITY, 1e30f,  -1e30f,
                                    1e-42f, -0.0f,    FLT_MAX,   FLT_MIN};
    if (one_in(fuzzer, 40)) {
        const float value = HOSTILE[random_below(&fuzzer->random, COUNT_OF(HOSTILE))];
        fuzzer->gave_non_finite |= !isfinite(value);
        return value;
    }
    if (one_in(fuzzer, 5))
        return one_in(fuzzer, 2) ? low : high;
    return random_between(&fuzzer->random, low, high);
}

/* Fills floats in order, since the order of an initialiser's side effects is not defined. */
static void fill(CallFuzzer *fuzzer, void *floats, const float (*ranges)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float value = number(fuzzer, ranges[i][0], ranges[i][1]);
        memcpy((char *)floats + i * sizeof value, &value, sizeof value);
    }
}

#define FILL(fuzzer, object, ...)                                                                  \
    fill(fuzzer, object, (const float[][2]){__VA_ARGS__},                                          \
         COUNT_OF(((const float[][2]){__VA_ARGS__})))

static HsimVec3 vector(CallFuzzer *fuzzer, float usual, float limit)
{
    const float size = one_in(fuzzer, 8) ? limit : usual;
    HsimVec3 v;
    FILL(fuzzer, &v, {-size, size}, {-size, size}, {-size, size});
    return v;
}

static HsimVec3 place(CallFuzzer *fuzzer)
{
    HsimVec3 at = vector(fuzzer, 150, HSIM_WORLD_LIMIT_M);
    at.y /= one_in(fuzzer, 6) ? 1.0f : 40.0f;
    return at;
}

static void *or_null(CallFuzzer *fuzzer, void *pointer)
{
    if (!one_in(fuzzer, 60))
        return pointer;
    fuzzer->gave_null = true;
    return NULL;
}

static HsimBikeId some_id(CallFuzzer *fuzzer)
{
    HsimBikeId live[MAX_BIKES];
    const uint32_t count = hsim_world_bikes(fuzzer->world, live, MAX_BIKES);
    if (count > 0 && !one_in(fuzzer, 10))
        return live[random_below(&fuzzer->random, count)];
    const HsimBikeId id = one_in(fuzzer, 3)
                              ? random_below(&fuzzer->random, UINT32_MAX)
                              : fuzzer->ids[random_below(&fuzzer->random, COUNT_OF(fuzzer->ids))];
    bool is_live = false;
    for (uint32_t i = 0; i < count; i++)
        is_live |= live[i] == id;
    fuzzer->gave_stale_id = !is_live;
    return id;
}

static HsimPose pose(CallFuzzer *fuzzer)
{
    HsimPose made = {.position = place(fuzzer)};
    FILL(fuzzer, &made.yaw, {-1000, 1000}, {-4, 4}, {-4, 4});
    return made;
}

static double number_for(CallFuzzer *fuzzer, const Field *field)
{
    if (field->type == FIELD_BOOL)
        return one_in(fuzzer, 2);
    if (field->type == FIELD_FLOAT || field->type == FIELD_DOUBLE)
        return (double)number(fuzzer, (float)fmax(field->min, -1e30),
                              (float)fmin(field->max, 1e30));
    const double span = fmin(field->max - field->min, UINT32_MAX - 1.0);
    const bool too_high = one_in(fuzzer, 20) && field->max < INT32_MAX;
    return too_high ? field->max + 1
                    : field->min + random_below(&fuzzer->random, (uint32_t)span + 1);
}

static void fill_fields(CallFuzzer *fuzzer, const FieldTable *table, uint8_t *object)
{
    for (uint32_t f = 0; f < table->field_count; f++) {
        const Field *field = &table->fields[f];
        for (uint32_t i = 0; i < field->count; i++) {
            uint8_t *item = object + field_item_offset(field, i);
            if (field->type == FIELD_STRUCT)
                fill_fields(fuzzer, field->members, item);
            else
                hsim_field_set(field->type, item, number_for(fuzzer, field));
        }
    }
}

static HsimFootprint footprint(CallFuzzer *fuzzer)
{
    HsimFootprint made = {.mode = (HsimFootprintMode)(random_below(&fuzzer->random, 21) / 10)};
    FILL(fuzzer, &made, {0.05f, 10}, {0.05f, 10}, {0, 1}, {0, 10}, {0, 10});
    return made;
}

static HsimControlIntent intent(CallFuzzer *fuzzer)
{
    HsimControlIntent made = {.boost = one_in(fuzzer, 2)};
    made.drift = one_in(fuzzer, 2);
    FILL(fuzzer, &made, {-1, 3}, {-2, 2}, {-2, 2}, {-3, 1});
    return made;
}

static HsimStatus add(CallFuzzer *fuzzer, HsimWorld *world)
{
    HsimBikeDef def = hsim_bike_def((HsimBikeClass)random_below(&fuzzer->random, 6));
    def.tags = random_below(&fuzzer->random, 5);
    if (one_in(fuzzer, 2))
        def.pose = pose(fuzzer);
    if (one_in(fuzzer, 3))
        fill_fields(fuzzer, &hsim_bike_stats_fields, (uint8_t *)&def.stats);
    const HsimBikeId id = hsim_bike_add(world, or_null(fuzzer, &def), &fuzzer->error);
    fuzzer->ids[random_below(&fuzzer->random, COUNT_OF(fuzzer->ids))] = id;
    return id ? HSIM_OK : fuzzer->error.status;
}

static HsimStatus change_a_bike(CallFuzzer *fuzzer, HsimWorld *world)
{
    const HsimBikeId id = some_id(fuzzer);
    HsimCommand c;
    switch (random_below(&fuzzer->random, 13)) {
    case 0:
        return hsim_bike_remove(world, id);
    case 1:
        return hsim_bike_respawn(world, id);
    case 2:
        c.as.pose = pose(fuzzer);
        return hsim_bike_set_pose(world, id, or_null(fuzzer, &c.as.pose), &fuzzer->error);
    case 3:
        return hsim_bike_set_velocity(world, id, vector(fuzzer, 40, 500), &fuzzer->error);
    case 4:
        return hsim_bike_push(world, id, vector(fuzzer, 40, 500), &fuzzer->error);
    case 5:
        return hsim_bike_set_meter(world, id, number(fuzzer, 0, 1), &fuzzer->error);
    case 6:
        FILL(fuzzer, &c.as.boost, {1, HSIM_MAX_BOOST}, {0, 60});
        return hsim_bike_boost(world, id, c.as.boost.multiplier, c.as.boost.duration, NULL);
    case 7:
        fill_fields(fuzzer, &hsim_bike_stats_fields, (uint8_t *)&c.as.stats);
        return hsim_bike_set_stats(world, id, or_null(fuzzer, &c.as.stats), &fuzzer->error);
    case 8:
        c.as.footprint = footprint(fuzzer);
        return hsim_bike_set_footprint(world, id, or_null(fuzzer, &c.as.footprint), &fuzzer->error);
    case 9:
        c.as.tag.on = !one_in(fuzzer, 3);
        return hsim_bike_set_tag(world, id, random_below(&fuzzer->random, 5), c.as.tag.on);
    case 10:
        return hsim_bike_auto_play(world, id, (HsimAiLevel)random_below(&fuzzer->random, 4));
    default: {
        HsimControlIntent made = intent(fuzzer);
        return hsim_bike_set_intent(world, id, or_null(fuzzer, &made));
    }
    }
}

static HsimStatus move_a_platform(CallFuzzer *fuzzer, HsimWorld *world)
{
    HsimPlatformMove move = {.position = vector(fuzzer, 8, HSIM_WORLD_LIMIT_M)};
    FILL(fuzzer, &move.rotation, {-1, 1}, {-1, 1}, {-1, 1}, {-1, 1});
    move.duration = number(fuzzer, 0, 1);
    move.off = one_in(fuzzer, 6);
    const uint32_t platform = random_below(&fuzzer->random, 3);
    return hsim_platform_move(world, platform, or_null(fuzzer, &move), &fuzzer->error);
}

static HsimStatus change_the_world(CallFuzzer *fuzzer, HsimWorld *world)
{
    HsimCommand c = {.kind = HSIM_COMMAND_KIND_COUNT};
    switch (random_below(&fuzzer->random, 6)) {
    case 0:
        FILL(fuzzer, &c.as.sea, {0, 12}, {0, 8}, {0, 6}, {0, 1.5f}, {0, 2});
        return hsim_world_set_sea_state(world, or_null(fuzzer, &c.as.sea.state),
                                        c.as.sea.transition, &fuzzer->error);
    case 1:
        c.as.race = hsim_race_def();
        c.as.race.laps = random_below(&fuzzer->random, 1100);
        FILL(fuzzer, &c.as.race.countdown, {0, 1}, {0, 20});
        return hsim_race_start(world, or_null(fuzzer, &c.as.race), &fuzzer->error);
    case 2: {
        HsimControlIntent intents[MAX_BIKES + 1];
        const uint32_t count = hsim_world_bikes(world, NULL, 0) + one_in(fuzzer, 8);
        for (uint32_t i = 0; i < count; i++)
            intents[i] = intent(fuzzer);
        return hsim_world_set_intents(world, count ? or_null(fuzzer, intents) : NULL, count, NULL);
    }
    case 3:
        return one_in(fuzzer, 10) ? hsim_world_reset(world)
                                  : hsim_world_apply(world, or_null(fuzzer, &c), &fuzzer->error);
    case 4:
        return move_a_platform(fuzzer, world);
    default:
        return add(fuzzer, world);
    }
}

/* Random bytes are hardly ever a bike, so this is one of the world's own, perhaps a little spoilt.
 */
static void pack_some_bike(CallFuzzer *fuzzer, const HsimWorld *world, HsimPackedBike *packed)
{
    const HsimBikeId bike = fuzzer->ids[random_below(&fuzzer->random, COUNT_OF(fuzzer->ids))];
    if (hsim_bike_pack(world, bike, packed) == HSIM_OK && one_in(fuzzer, 2))
        packed->bytes[random_below(&fuzzer->random, sizeof *packed)]++;
}

/* Any command of the list, made from its field table. A member that the table lacks is left as NaN,
 * which spoils the state or the replay. */
static HsimStatus apply_any_command(CallFuzzer *fuzzer, HsimWorld *world)
{
    HsimCommand command;
    memset(&command, 0xFF, sizeof command);
    command.kind = (HsimCommandKind)random_below(&fuzzer->random, HSIM_COMMAND_KIND_COUNT);
    const CommandType *type = hsim_command_type(command.kind);
    if (type->target == TARGET_BIKE)
        command.bike = some_id(fuzzer);
    fill_fields(fuzzer, type->arguments, (uint8_t *)&command.as);
    if (command.kind == HSIM_COMMAND_MOVE_PLATFORM)
        command.as.platform.platform %= 3;
    if (command.kind == HSIM_COMMAND_CORRECT)
        pack_some_bike(fuzzer, world, &command.as.packed_bike);
    if (command.kind == HSIM_COMMAND_RESTORE) {
        command.as.save.bytes = fuzzer->save;
        command.as.save.size = fuzzer->save_size;
    }
    const HsimStatus status = hsim_world_apply(world, &command, &fuzzer->error);
    commands_taken[command.kind] += status == HSIM_OK;
    return status;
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

static HsimStatus sample(CallFuzzer *fuzzer, const HsimWorld *world)
{
    const uint32_t kind = random_below(&fuzzer->random, 5);
    const size_t count = one_in(fuzzer, 2) ? 1 : random_below(&fuzzer->random, POINTS);
    float x[POINTS], z[POINTS];
    HsimVec3 points[POINTS];
    HsimFootprintQuery queries[POINTS];
    HsimRay rays[POINTS];
    for (size_t i = 0; i < count; i++) {
        if (kind < 2) {
            x[i] = number(fuzzer, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M);
            z[i] = number(fuzzer, -100, 100);
            continue;
        }
        points[i] = place(fuzzer);
        if (kind == 3) {
            queries[i] =
                (HsimFootprintQuery){.footprint = footprint(fuzzer), .position = points[i]};
            FILL(fuzzer, &queries[i].yaw, {-9, 9}, {0, 700}, {-100, 100}, {-1, 1});
        } else if (kind == 4) {
            rays[i].origin = points[i];
            FILL(fuzzer, &rays[i].direction, {-1, 1}, {-1, 1}, {-1, 1});
            rays[i].max_distance =
                one_in(fuzzer, 4) ? INFINITY : random_between(&fuzzer->random, -9, 900);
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
    void *out = count ? or_null(fuzzer, &results) : NULL;
    const HsimStatus status = kind == 0   ? hsim_water_heights(world, x, z, out, count, NULL)
                              : kind == 1 ? hsim_water_samples(world, x, z, out, count, NULL)
                              : kind == 2 ? hsim_surface_samples(world, points, out, count, NULL)
                              : kind == 3 ? hsim_footprint_samples(world, queries, out, count, NULL)
                                          : hsim_ground_rays(world, rays, out, count, NULL);
    return kind == 2 || kind == 4 ? status : if_finite(status, &results, sizeof results);
}

static HsimStatus cast(CallFuzzer *fuzzer, const HsimWorld *world)
{
    HsimCast one = {.ray.origin = place(fuzzer)};
    FILL(fuzzer, &one.ray.direction, {-1, 1}, {-1, 1}, {-1, 1});
    one.ray.max_distance = one_in(fuzzer, 9) ? INFINITY : random_between(&fuzzer->random, -9, 90);
    one.radius = one_in(fuzzer, 3) ? 0 : number(fuzzer, 0, 3);
    one.targets = random_below(&fuzzer->random, HSIM_TARGET_ALL + 2);
    one.ignore_bike = random_below(&fuzzer->random, UINT16_MAX); /* A stale id is no fault. */
    const float blend = number(fuzzer, 0, 1);
    HsimCastHit hit = {0};
    const HsimStatus status = hsim_world_cast(world, blend, &one, or_null(fuzzer, &hit), 1, NULL);
    return if_finite(status, &hit.distance,
                     offsetof(HsimCastHit, started_inside) - offsetof(HsimCastHit, distance));
}

static HsimStatus read_a_bike(CallFuzzer *fuzzer, const HsimWorld *world)
{
    union {
        HsimBikeState state;
        HsimBikeDef def;
        HsimFootprintSample probes;
        HsimTrail trail;
        HsimControlIntent intent;
        HsimRaceProgress progress;
    } result;
    const HsimBikeId id = some_id(fuzzer);
    void *out = or_null(fuzzer, &result);
    switch (random_below(&fuzzer->random, 7)) {
    case 0:
        return if_finite(hsim_bike_get_state(world, id, out), out,
                         offsetof(HsimBikeState, grounded));
    case 1:
        return if_finite(hsim_bike_get_def(world, id, out), out, offsetof(HsimBikeDef, tags));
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

static HsimStatus observe(CallFuzzer *fuzzer, const HsimWorld *world)
{
    HsimObservation seen[MAX_BIKES];
    const uint32_t count = hsim_world_bikes(world, NULL, 0);
    return if_finite(hsim_world_observe(world, seen, count, &fuzzer->error), seen,
                     count * sizeof *seen);
}

static HsimStatus draw_moving_ground(CallFuzzer *fuzzer, const HsimWorld *world, float blend)
{
    HsimWorldDef def;
    assert_ok(hsim_world_get_def(fuzzer->world, &def));
    const HsimTrackInfo *info = hsim_track_info(def.track);
    HsimGroundPose poses[32];
    memset(poses, 0, sizeof poses);
    const HsimStatus status =
        one_in(fuzzer, 2)
            ? hsim_float_poses(world, blend, poses, info->float_count, NULL)
            : hsim_platform_poses(world, blend, poses, info->def.platform_count, NULL);
    return if_finite(status, poses, sizeof poses);
}

static HsimStatus draw(CallFuzzer *fuzzer, const HsimWorld *world)
{
    const float blend = number(fuzzer, 0, 1);
    switch (random_below(&fuzzer->random, 4)) {
    case 0: {
        HsimPose drawn;
        const HsimBikeId id = some_id(fuzzer);
        return if_finite(hsim_bike_get_blended_pose(world, id, blend, or_null(fuzzer, &drawn)),
                         &drawn, sizeof drawn);
    }
    case 1: {
        static HsimWaterBlock block;
        return if_finite(hsim_water_fill_block(world, blend, or_null(fuzzer, &block), NULL), &block,
                         hsim_water_block_size(world));
    }
    case 2:
        return draw_moving_ground(fuzzer, world, blend);
    default: {
        HsimGrid grid = {.columns = 1 + random_below(&fuzzer->random, POINTS), .rows = 1};
        FILL(fuzzer, &grid, {-HSIM_WORLD_LIMIT_M, 100}, {-100, 100}, {-30, 30}, {-30, 30});
        struct {
            float heights[POINTS];
            HsimVec3 normals[POINTS];
        } drawn = {0};
        const HsimGrid *given = or_null(fuzzer, &grid);
        return if_finite(hsim_water_fill_grid(world, blend, given, or_null(fuzzer, drawn.heights),
                                              drawn.normals, NULL),
                         &drawn, sizeof drawn);
    }
    }
}

static HsimStatus save(CallFuzzer *fuzzer, const HsimWorld *world)
{
    const bool light = one_in(fuzzer, 4);
    const size_t size = light ? hsim_world_save_light_size(world) : hsim_world_save_size(world);
    const size_t room = one_in(fuzzer, 5) ? random_below(&fuzzer->random, SAVE_ROOM) : SAVE_ROOM;
    const HsimStatus status = (light ? hsim_world_save_light : hsim_world_save)(
        world, or_null(fuzzer, fuzzer->save), room, NULL);
    if (status == HSIM_OK) {
        assert_true(size <= room);
        fuzzer->save_size = size;
    }
    return status;
}

static HsimStatus restore(CallFuzzer *fuzzer, HsimWorld *world)
{
    const size_t size =
        one_in(fuzzer, 5) ? random_below(&fuzzer->random, SAVE_ROOM) : fuzzer->save_size;
    const HsimStatus status = hsim_world_restore(world, or_null(fuzzer, fuzzer->save), size, NULL);
    assert_true(status != HSIM_OK || size >= fuzzer->save_size);
    return status;
}

static HsimStatus read_something(CallFuzzer *fuzzer, const HsimWorld *world)
{
    static HsimStatus (*const READERS[])(CallFuzzer *, const HsimWorld *) = {
        observe, sample, sample, cast, read_a_bike, read_a_bike, draw, draw, save};
    return READERS[random_below(&fuzzer->random, COUNT_OF(READERS))](fuzzer, world);
}

static HsimStatus change_something(CallFuzzer *fuzzer, HsimWorld *world)
{
    const uint32_t pick = random_below(&fuzzer->random, 54);
    return pick < 1    ? restore(fuzzer, world)
           : pick < 10 ? change_the_world(fuzzer, world)
           : pick < 16 ? add(fuzzer, world)
           : pick < 34 ? change_a_bike(fuzzer, world)
           : pick < 42 ? apply_any_command(fuzzer, world)
                       : hsim_world_step(world, random_below(&fuzzer->random, 24));
}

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
    const uint32_t ticks = hsim_clock_advance(&fuzzer->clock, number(fuzzer, -0.1f, 0.4f));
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
    CallFuzzer fuzzer = {
        .random = {.seed = seed}, .world = make_world(&def), .clock = hsim_clock(def.tick_rate)};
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
