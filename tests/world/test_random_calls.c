/* Seeded storms of calls with hostile arguments. Each call is refused and changes nothing, or is
 * taken and leaves a state that is finite and within every range. */
#include "support/support.h"

#define STORMS 24
#define CALLS 2500
#define MAX_BIKES 6
#define POINTS 19

typedef struct Storm {
    Random random;
    HsimWorld *world;
    HsimBikeId ids[16]; /* Live, stale and zero. */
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

/* Returns whether the call was taken. */
static bool make_a_call(Storm *storm)
{
    storm->gave_null = storm->gave_non_finite = storm->gave_stale_id = false;
    const uint64_t hash = hsim_world_hash(storm->world);
    HsimWorld *world = or_null(storm, storm->world);
    const uint32_t pick = random_below(&storm->random, 20);
    const HsimStatus status = pick < 1    ? observe(storm, world)
                              : pick < 3  ? sample(storm, world)
                              : pick < 5  ? read_a_bike(storm, world)
                              : pick < 8  ? change_the_world(storm, world)
                              : pick < 10 ? add(storm, world)
                              : pick < 16
                                  ? change_a_bike(storm, world)
                                  : hsim_world_step(world, random_below(&storm->random, 24));
    if (storm->gave_null || storm->gave_non_finite || storm->gave_stale_id)
        assert_int_not_equal(status, HSIM_OK);
    if (status != HSIM_OK || pick < 5)
        assert_int_equal(hsim_world_hash(storm->world), hash);
    return status == HSIM_OK;
}

static void weather_a_storm(const HsimTrack *track, uint32_t seed)
{
    Ledger ledger = {.fill = 0xA5};
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = MAX_BIKES;
    def.tick_rate = HSIM_MIN_TICK_RATE << seed % 4;
    def.seed = seed;
    def.max_events = seed;
    def.allocator = ledger_allocator(&ledger);
    Storm storm = {.random = {.seed = seed}, .world = make_world(&def)};
    HsimWorld *checker = make_world(&def);
    const size_t allocations = ledger.allocations;

    uint32_t taken = 0;
    for (uint32_t call = 0; call < CALLS; call++) {
        taken += make_a_call(&storm);
        /* A copy checks every field against its range, which no NaN is in. */
        if (hsim_world_copy(checker, storm.world, &storm.error) != HSIM_OK)
            fail_msg("seed %u, call %u: %s", (unsigned)seed, (unsigned)call, storm.error.message);
    }
    assert_in_range(taken, CALLS / 3, CALLS - CALLS / 10);
    assert_int_equal(ledger.allocations, allocations);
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

static void a_getter_with_no_status_gives_zero_for_null(void **state)
{
    (void)state;
    assert_true(hsim_world_tick(NULL) == 0 && hsim_world_hash(NULL) == 0);
    assert_true(hsim_world_bikes(NULL, NULL, 0) == 0 && hsim_world_events(NULL).count == 0);
    assert_true(hsim_race_standings(NULL, NULL, 0) == 0 && !hsim_race_in_progress(NULL));
    assert_true(hsim_world_save_size(NULL) == 0 && !hsim_track_info(NULL));
    assert_true(isnan(hsim_water_height(NULL, 0, 0)));
    assert_null(hsim_world_create(NULL, NULL));
    hsim_world_destroy(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_call_is_refused_whole_or_leaves_a_valid_state),
        cmocka_unit_test(a_getter_with_no_status_gives_zero_for_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
