#include "collision/contact_helpers.h"
#include "world/world.h"

#define PILE 32

static const float SPEEDS_M_S[] = {TOP_SPEED_M_S, 2 * TOP_SPEED_M_S, 5 * TOP_SPEED_M_S,
                                   HSIM_MAX_SPEED_M_S};

static GroundFixture open_water(HsimWorldDef def)
{
    return fixture_on_triangles(&(TriangleList){0}, def);
}

static void add_all(HsimWorld *world, const HsimBikeDef *defs, HsimBikeId *bikes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        bikes[i] = add_bike(world, &defs[i]);
}

static float deepest_overlap(const HsimWorld *world, const HsimBikeId *bikes, uint32_t count)
{
    float deepest = -FLT_MAX;
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = 0; b < a; b++)
            deepest = max_f(deepest, hull_overlap(world, bikes[a], bikes[b]));
    return deepest;
}

static void assert_same_motion(HsimBikeState a, HsimBikeState b)
{
    assert_memory_equal(&a, &b, offsetof(HsimBikeState, grounded));
}

static void a_hit_is_shared_by_mass(void **state)
{
    (void)state;
    GroundFixture fixture = open_water(calm_world_def(2));
    HsimBikeDef defs[] = {racer_at(0, 0, 0, 10), racer_at(0, 2.15f, 0, 0)};
    defs[0].stats.mass = 300;
    defs[1].stats.mass = 100;
    HsimBikeId bikes[2];
    add_all(fixture.world, defs, bikes, 2);
    assert_ok(hsim_world_step(fixture.world, 1));

    const HsimEvent event = only_event(fixture.world, HSIM_EVENT_BIKE_CONTACT);
    const HsimBikeState heavy = state_of(fixture.world, bikes[0]);
    const HsimBikeState light = state_of(fixture.world, bikes[1]);
    assert_near(event.value, 10, 0.01);
    assert_near(light.velocity.z, 1.05 * 0.75 * event.value, 1e-5);
    assert_near(heavy.velocity.z, (1 - 1.05 * 0.25) * event.value, 1e-5);
    assert_near(light.position.z - heavy.position.z, 2.1, 1e-5);
    assert_near(3 * heavy.position.z + light.position.z, 3 * event.value / 60 + 2.15, 1e-5);
    assert_true(event.bike == bikes[0] && event.other == bikes[1] && event.normal.z == -1);
    assert_near(event.position.z, 1.16, 0.01);

    assert_ok(hsim_world_step(fixture.world, 60));
    assert_int_equal(count_events(fixture.world, HSIM_EVENT_BIKE_CONTACT), 0);
    fixture_destroy(&fixture);
}

/* Dead ahead they stop each other. Off centre they glance, and each keeps to its own side. */
static void meet_head_on(HsimWorld *world, float speed, float offset, float distance,
                         uint32_t ticks)
{
    assert_ok(hsim_world_reset(world));
    HsimBikeDef defs[] = {racer_at(0, 0, 0, speed), racer_at(offset, distance, 0, -speed)};
    HsimBikeId bikes[2];
    add_all(world, defs, bikes, 2);
    drive(world, bikes[0], 1, 0);
    drive(world, bikes[1], -1, 0);
    uint32_t hits = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_ok(hsim_world_step(world, 1));
        assert_in_range(count_events(world, HSIM_EVENT_BIKE_CONTACT), 0, 1);
        hits += count_events(world, HSIM_EVENT_BIKE_CONTACT);
        const HsimVec3 apart =
            vec_sub(state_of(world, bikes[1]).position, state_of(world, bikes[0]).position);
        assert_true(apart.z > 0 || apart.x > 0.89f);
        assert_true(offset > 0 || apart.z > 2.099f);
        assert_true(hull_overlap(world, bikes[0], bikes[1]) < 0.002f);
    }
    assert_true(hits > 0);
}

static void no_bike_passes_through_an_oncoming_one(void **state)
{
    (void)state;
    Random random = {.seed = 1};
    for (uint32_t rate = HSIM_MIN_TICK_RATE; rate <= HSIM_MAX_TICK_RATE; rate *= 2) {
        HsimWorldDef def = calm_world_def(2);
        def.tick_rate = rate;
        GroundFixture fixture = open_water(def);
        for (uint32_t run = 0; run < 200 * COUNT_OF(SPEEDS_M_S); run++) {
            const float offset = run % 2 ? 0 : random_between(&random, 0, 0.8f);
            meet_head_on(fixture.world, SPEEDS_M_S[run / 200], offset,
                         random_between(&random, 3, 12), rate / 4);
        }
        fixture_destroy(&fixture);
    }
}

static void a_bike_that_is_knocked_on_hits_the_next_within_the_tick(void **state)
{
    (void)state;
    HsimWorldDef def = calm_world_def(3);
    def.tick_rate = 30;
    GroundFixture fixture = open_water(def);
    /* The first glances off the second, and sends it into a third that is far from its own path. */
    const HsimBikeDef defs[] = {racer_at(0, 0, 0, 400), racer_at(0.6f, 3, 0, 0),
                                racer_at(3.2f, 6.5f, -0.8f, 0)};
    HsimBikeId bikes[3];
    add_all(fixture.world, defs, bikes, 3);
    assert_ok(hsim_world_step(fixture.world, 1));
    assert_int_equal(count_events(fixture.world, HSIM_EVENT_BIKE_CONTACT), 2);
    assert_true(state_of(fixture.world, bikes[2]).speed > 20);
    fixture_destroy(&fixture);
}

static void a_bike_is_not_shoved_through_a_wall_nor_run_through(void **state)
{
    (void)state;
    static const float MASSES_KG[] = {1, 150, 100000};
    TriangleList list = {0};
    triangles_add_wall(&list, -900, 0, 900, 0);
    GroundFixture fixture = fixture_on_triangles(&list, calm_world_def(3));
    Random random = {.seed = 2};
    for (uint32_t run = 0; run < 30 * COUNT_OF(SPEEDS_M_S); run++) {
        assert_ok(hsim_world_reset(fixture.world));
        HsimBikeDef defs[] = {
            racer_at(0, -1.1f, 0, 0), racer_at(0, -3.3f, 0, 0),
            racer_at(0, random_between(&random, -12, -6), 0, SPEEDS_M_S[run / 30])};
        const bool in_line = run % 2;
        defs[0].pose.yaw = in_line ? 0 : random_between(&random, -PI_F, PI_F);
        for (uint32_t i = 0; i < 3; i++)
            defs[i].stats.mass = MASSES_KG[random_below(&random, COUNT_OF(MASSES_KG))];
        HsimBikeId bikes[3];
        add_all(fixture.world, defs, bikes, 3);
        drive(fixture.world, bikes[2], 1, 0);
        uint32_t hits = 0;
        for (uint32_t tick = 0; tick < 120; tick++) {
            assert_ok(hsim_world_step(fixture.world, 1));
            hits += count_events(fixture.world, HSIM_EVENT_BIKE_CONTACT);
            float ahead = 1.05f;
            for (uint32_t i = 0; i < 3; i++) {
                const float z = state_of(fixture.world, bikes[i]).position.z;
                assert_between(z, -HUGE_VAL, in_line ? ahead - 1.7f : -0.449f);
                ahead = z;
            }
            assert_between(deepest_overlap(fixture.world, bikes, 3), -HUGE_VAL, 0.3);
        }
        assert_true(hits > 0);
    }
    fixture_destroy(&fixture);
}

static void bikes_placed_on_one_spot_step_apart_and_gain_no_speed(void **state)
{
    (void)state;
    static const uint32_t COUNTS[] = {2, 8, 64};
    for (size_t run = 0; run < COUNT_OF(COUNTS); run++) {
        GroundFixture fixture = open_water(calm_world_def(COUNTS[run]));
        HsimBikeId bikes[64];
        const HsimBikeDef def = racer_at(5, 5, 1, 0);
        for (uint32_t i = 0; i < COUNTS[run]; i++)
            bikes[i] = add_bike(fixture.world, &def);
        assert_ok(hsim_world_step(fixture.world, 60));
        assert_between(deepest_overlap(fixture.world, bikes, COUNTS[run]), -0.01, 0.01);
        assert_int_equal(count_events(fixture.world, HSIM_EVENT_BIKE_CONTACT), 0);
        for (uint32_t i = 0; i < COUNTS[run]; i++) {
            const HsimBikeState end = state_of(fixture.world, bikes[i]);
            assert_true(end.speed == 0 && end.position.y == def.pose.position.y);
        }
        fixture_destroy(&fixture);
    }
}

static void the_quick_test_finds_no_gap_that_is_not_there(void **state)
{
    (void)state;
    Random random = {.seed = 4};
    uint32_t gaps = 0, found = 0;
    for (uint32_t run = 0; run < 20000; run++) {
        Capsule both[2];
        for (uint32_t i = 0; i < 2; i++) {
            const HsimVec3 turn = random_vector(&random, 3);
            const Body body = {
                .position = random_vector(&random, 1), .yaw = turn.x, .pitch = turn.y / 3};
            both[i] = body_capsule(&body);
        }
        const HsimVec3 apart = vec_sub(both[0].centre, both[1].centre);
        const float gap = -hsim_capsule_overlap(&both[0], &both[1]).depth;
        const HsimVec3 a = both[0].half_axis, b = both[1].half_axis;
        assert_false(hulls_are_separated(apart, a, b, max_f(gap, 0)));
        const bool parted = hulls_are_separated(apart, a, b, 0);
        assert_true(parted == hulls_are_separated(vec_scale(apart, -1), b, a, 0));
        gaps += gap > 0;
        found += parted;
    }
    assert_true(gaps > 1000 && found > gaps / 2);
}

/* Bikes of every class, in a walled yard, all heading for its middle. */
static GroundFixture pile_up(HsimBikeId bikes[PILE], uint32_t slot_stride)
{
    TriangleList list = {0};
    for (int side = -22; side <= 22; side += 44) {
        triangles_add_wall(&list, -22, (float)side, 22, (float)side);
        triangles_add_wall(&list, (float)side, -22, (float)side, 22);
    }
    GroundFixture fixture = fixture_on_triangles(&list, calm_world_def(PILE));
    for (uint32_t slot = 0; slot < PILE; slot++) {
        const uint32_t i = slot * slot_stride % PILE;
        const SinCos bearing = sin_cos((float)i * TAU_F / PILE);
        const float radius = i % 2 ? 12.0f : 18.0f;
        HsimBikeDef def =
            racer_at(-radius * bearing.sin, -radius * bearing.cos, (float)i * TAU_F / PILE, 25);
        def.stats = hsim_bike_def((HsimBikeClass)(i % HSIM_BIKE_CLASS_COUNT)).stats;
        def.pose.position.y = def.stats.hover_height;
        bikes[i] = add_bike(fixture.world, &def);
    }
    return fixture;
}

/* The work done for each kilogram against gravity, the hover spring or buoyancy, whichever holds.
 */
static double potential_of(const HsimBikeDef *def)
{
    const double y = def->pose.position.y;
    const double rest = def->stats.hover_height;
    const double stretch = fmin(fmax(y, 0), 1.6 * rest) - rest;
    const double depth = fmax(-y, 0);
    const double soft_depth = fmin(depth, 20.0 / 14);
    return 10 * fmax(y - 1.6 * rest, 0) + 0.5 * def->stats.hover_spring * stretch * stretch +
           7 * soft_depth * soft_depth + 20 * (depth - soft_depth);
}

static double energy_of(const HsimWorld *world, const HsimBikeId bikes[PILE])
{
    double energy = 0;
    for (uint32_t i = 0; i < PILE; i++) {
        HsimBikeDef def;
        assert_ok(hsim_bike_get_def(world, bikes[i], &def));
        energy += def.stats.mass * (0.5 * vec_dot(def.velocity, def.velocity) + potential_of(&def));
    }
    return energy;
}

static void a_pile_up_settles_and_gains_no_energy(void **state)
{
    (void)state;
    HsimBikeId bikes[PILE];
    GroundFixture fixture = pile_up(bikes, 1);
    const double start = energy_of(fixture.world, bikes);
    double lowest = start;
    uint32_t hits = 0;
    for (uint32_t tick = 0; tick < 20 * 60; tick++) {
        /* Nothing but drag would stop those that slide clear, so they brake. */
        for (uint32_t i = 0; tick == 300 && i < PILE; i++)
            assert_ok(
                hsim_bike_set_intent(fixture.world, bikes[i], &(HsimControlIntent){.brake = 1}));
        assert_ok(hsim_world_step(fixture.world, 1));
        hits += count_events(fixture.world, HSIM_EVENT_BIKE_CONTACT);
        const double energy = energy_of(fixture.world, bikes);
        assert_between(energy, 0, lowest + 1e-4 * start);
        lowest = fmin(lowest, energy);
        assert_between(deepest_overlap(fixture.world, bikes, PILE), -HUGE_VAL, 0.1);
    }
    assert_true(hits > 100);
    assert_between(deepest_overlap(fixture.world, bikes, PILE), -HUGE_VAL, 0.002);
    for (uint32_t i = 0; i < PILE; i++) {
        const HsimVec3 before = state_of(fixture.world, bikes[i]).position;
        assert_ok(hsim_world_step(fixture.world, 60));
        assert_between(vec_length(vec_sub(state_of(fixture.world, bikes[i]).position, before)), 0,
                       0.001);
    }
    fixture_destroy(&fixture);
}

static double kinetic_energy_of(const BikePool *pool)
{
    double energy = 0;
    for (uint32_t i = 0; i < pool->live.count; i++) {
        const Bike *bike = pool_bike(pool, i);
        energy += 0.5 * bike->stats.mass * vec_dot(bike->motion.velocity, bike->motion.velocity);
    }
    return energy;
}

/* The move alone, with no hover or drag to hide a gain, for any masses, speeds and attitudes. */
static void no_move_adds_energy_or_lets_a_bike_out(void **state)
{
    (void)state;
    Random random = {.seed = 3};
    HsimTrackDef track = calm_track_def();
    track.props = &(HsimProp){.shape = HSIM_PROP_BOX, .rotation.w = 1, .size = {4, 2, 4}};
    track.prop_count = 1;
    GroundFixture fixture = fixture_on_track(&track, calm_world_def(PILE));
    HsimWorld *world = fixture.world;
    for (uint32_t run = 0; run < 24; run++) {
        assert_ok(hsim_world_reset(world));
        for (uint32_t i = 0; i < PILE; i++) {
            const HsimVec3 place = random_vector(&random, 1.9f);
            const HsimVec3 draw = random_vector(&random, 3);
            HsimBikeDef def = racer_at(0, 0, 0, 0);
            def.pose = (HsimPose){{2 * place.x, place.y, 2 * place.z}, draw.x, draw.y, 0};
            def.velocity = random_vector(&random, SPEEDS_M_S[run % COUNT_OF(SPEEDS_M_S)]);
            def.stats.mass = run % 3 ? powf(6.8f, draw.z + 3) : 150;
            add_bike(world, &def);
        }
        const double start = kinetic_energy_of(&world->pool);
        double energy = start;
        for (uint32_t tick = 0; tick < 10; tick++) {
            hsim_bikes_move(&world->pool, world->solver, &world->surface, true);
            assert_between(kinetic_energy_of(&world->pool), 0, energy * (1 + 1e-6));
            energy = kinetic_energy_of(&world->pool);
        }
        assert_true(energy < 0.8 * start);
        for (uint32_t i = 0; i < PILE; i++) {
            const HsimVec3 end = pool_bike(&world->pool, i)->pose.position;
            assert_true(vec_within(end, 4) && fabsf(end.y) < 2);
        }
    }
    fixture_destroy(&fixture);
}

static void a_pile_up_can_be_rolled_back_on_every_tick(void **state)
{
    (void)state;
    enum {
        TICKS = 100,
        AHEAD = 8
    };
    HsimBikeId bikes[PILE];
    GroundFixture straight = pile_up(bikes, 1);
    GroundFixture rolled = pile_up(bikes, 1);
    const size_t size = hsim_world_save_size(rolled.world);
    void *save = malloc(size);
    uint32_t hits = 0;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        assert_ok(hsim_world_save(rolled.world, save, size, NULL));
        drive(rolled.world, bikes[tick % PILE], 1, 1);
        assert_ok(hsim_world_step(rolled.world, AHEAD));
        assert_ok(hsim_world_restore(rolled.world, save, size, NULL));
        assert_ok(hsim_world_step(rolled.world, 1));
        assert_ok(hsim_world_step(straight.world, 1));
        assert_int_equal(hsim_world_hash(rolled.world), hsim_world_hash(straight.world));
        assert_int_equal(hsim_world_events(rolled.world).count,
                         hsim_world_events(straight.world).count);
        hits += count_events(rolled.world, HSIM_EVENT_BIKE_CONTACT);
    }
    assert_true(hits > 100);
    free(save);
    fixture_destroy(&straight);
    fixture_destroy(&rolled);
}

static void slot_order_changes_no_bit_of_a_pile_up(void **state)
{
    (void)state;
    HsimBikeId bikes[PILE], shuffled_bikes[PILE];
    GroundFixture fixture = pile_up(bikes, 1);
    GroundFixture shuffled = pile_up(shuffled_bikes, 13);
    assert_ok(hsim_world_step(fixture.world, 180));
    assert_ok(hsim_world_step(shuffled.world, 180));
    assert_true(count_events(fixture.world, HSIM_EVENT_BIKE_CONTACT) > 100);
    for (uint32_t i = 0; i < PILE; i++)
        assert_same_motion(state_of(fixture.world, bikes[i]),
                           state_of(shuffled.world, shuffled_bikes[i]));
    fixture_destroy(&fixture);
    fixture_destroy(&shuffled);
}

static float dunes(float x, float z)
{
    return 2.5f * sinf(x / 3) * sinf(z / 4) - 0.5f;
}

static HsimBikeId add_rover(HsimWorld *world, uint32_t seed, float x)
{
    Random random = {.seed = seed};
    const HsimVec3 draw = random_vector(&random, 1);
    HsimBikeDef def = racer_at(x, draw.z, 3 * draw.y, 25);
    def.pose.position.y = 3;
    def.stats.hover_height = 0.5f; /* So that it scrapes. */
    const HsimBikeId bike = add_bike(world, &def);
    drive(world, bike, 1, draw.x);
    return bike;
}

/* Each of the first `count` rovers ends as it does in a world of its own. */
static void check_against_solo_runs(GroundFixture *fixture, const HsimBikeId *bikes, uint32_t count)
{
    assert_ok(hsim_world_step(fixture->world, 120));
    HsimWorldDef def = calm_world_def(1);
    def.track = fixture->track;
    HsimWorld *solo = make_world(&def);
    uint32_t scrapes = 0;
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(hsim_world_reset(solo));
        const HsimBikeId alone = add_rover(solo, i, 0);
        assert_ok(hsim_world_step(solo, 120));
        scrapes += count_events(solo, HSIM_EVENT_GROUND_CONTACT);
        assert_same_motion(state_of(fixture->world, bikes[i]), state_of(solo, alone));
    }
    assert_true(scrapes >= count);
    hsim_world_destroy(solo);
}

static GroundFixture among_dunes(HsimWorldDef def)
{
    TriangleList list = {0};
    triangles_add_square(&list, -60, -60, 120, 60, dunes);
    return fixture_on_triangles(&list, def);
}

static void with_contacts_off_each_of_256_bikes_rides_as_if_alone(void **state)
{
    (void)state;
    HsimWorldDef def = calm_world_def(HSIM_MAX_BIKES);
    def.bike_contacts = false;
    GroundFixture fixture = among_dunes(def);
    HsimBikeId bikes[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < HSIM_MAX_BIKES; i++)
        bikes[i] = add_rover(fixture.world, i, 0);
    check_against_solo_runs(&fixture, bikes, HSIM_MAX_BIKES);
    assert_int_equal(count_events(fixture.world, HSIM_EVENT_BIKE_CONTACT), 0);
    fixture_destroy(&fixture);
}

static void a_distant_crash_changes_no_bit_of_a_lone_bike(void **state)
{
    (void)state;
    GroundFixture fixture = among_dunes(calm_world_def(HSIM_MAX_BIKES));
    const HsimBikeId lone = add_rover(fixture.world, 0, 0);
    for (uint32_t i = 1; i < HSIM_MAX_BIKES; i++)
        add_rover(fixture.world, i, 200 + (float)i);
    check_against_solo_runs(&fixture, &lone, 1);
    assert_true(count_events(fixture.world, HSIM_EVENT_BIKE_CONTACT) > 100);
    fixture_destroy(&fixture);
}

static void a_crash_among_dunes_is_the_same_on_every_vector_unit(void **state)
{
    (void)state;
    uint64_t expected = 0;
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        if (!hsim_simd_available(simd))
            continue;
        HsimWorldDef def = calm_world_def(PILE);
        def.simd = simd;
        GroundFixture fixture = among_dunes(def);
        for (uint32_t i = 0; i < PILE; i++)
            add_rover(fixture.world, i, 0.5f * (float)i);
        assert_ok(hsim_world_step(fixture.world, 120));
        assert_true(count_events(fixture.world, HSIM_EVENT_BIKE_CONTACT) > 20);
        assert_true(count_events(fixture.world, HSIM_EVENT_GROUND_CONTACT) > 20);
        expected = simd == HSIM_SIMD_SCALAR ? hsim_world_hash(fixture.world) : expected;
        assert_int_equal(hsim_world_hash(fixture.world), expected);
        fixture_destroy(&fixture);
    }
}

/* The first bike meets the last head on, the second the last but one, and so on, far apart. */
static void check_pairs_meet(uint32_t count, HsimSimd simd)
{
    HsimWorldDef def = calm_world_def(count);
    def.simd = simd;
    GroundFixture fixture = open_water(def);
    HsimBikeId bikes[HSIM_MAX_BIKES];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t mirror = count - 1 - i;
        const HsimBikeDef bike = i < mirror ? racer_at(20 * (float)i, 0, 0, 10)
                                            : racer_at(20 * (float)mirror, 2.15f, PI_F, 10);
        bikes[i] = add_bike(fixture.world, &bike);
    }
    assert_ok(hsim_world_step(fixture.world, 1));
    assert_int_equal(count_events(fixture.world, HSIM_EVENT_BIKE_CONTACT), count / 2);
    for (uint32_t i = 0; i < count / 2; i++)
        assert_between(hull_overlap(fixture.world, bikes[i], bikes[count - 1 - i]), -0.1, 0.002);
    fixture_destroy(&fixture);
}

static void every_pair_is_found_in_a_field_of_any_size(void **state)
{
    (void)state;
    static const uint32_t COUNTS[] = {2, 5, 9, 16, 17, 32, 33, HSIM_MAX_BIKES - 1, HSIM_MAX_BIKES};
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++)
        for (size_t i = 0; hsim_simd_available(simd) && i < COUNT_OF(COUNTS); i++)
            check_pairs_meet(COUNTS[i], simd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_is_shared_by_mass),
        cmocka_unit_test(no_bike_passes_through_an_oncoming_one),
        cmocka_unit_test(a_bike_that_is_knocked_on_hits_the_next_within_the_tick),
        cmocka_unit_test(a_bike_is_not_shoved_through_a_wall_nor_run_through),
        cmocka_unit_test(bikes_placed_on_one_spot_step_apart_and_gain_no_speed),
        cmocka_unit_test(the_quick_test_finds_no_gap_that_is_not_there),
        cmocka_unit_test(a_pile_up_settles_and_gains_no_energy),
        cmocka_unit_test(no_move_adds_energy_or_lets_a_bike_out),
        cmocka_unit_test(a_pile_up_can_be_rolled_back_on_every_tick),
        cmocka_unit_test(slot_order_changes_no_bit_of_a_pile_up),
        cmocka_unit_test(with_contacts_off_each_of_256_bikes_rides_as_if_alone),
        cmocka_unit_test(a_distant_crash_changes_no_bit_of_a_lone_bike),
        cmocka_unit_test(a_crash_among_dunes_is_the_same_on_every_vector_unit),
        cmocka_unit_test(every_pair_is_found_in_a_field_of_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
