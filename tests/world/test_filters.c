/* Which bikes notice each other, and what a host sees of those that are hidden. */
#include "collision/contact_helpers.h"
#include "math/geometry.h"

#define GHOST ((HsimFilter){HSIM_DEFAULT_CATEGORY, 0})
#define ORDINARY ((HsimFilter){HSIM_DEFAULT_CATEGORY, HSIM_ALL_CATEGORIES})

static HsimWorld *open_sea(uint32_t max_bikes)
{
    HsimWorldDef def = hsim_world_def();
    def.max_bikes = max_bikes;
    return make_world(&def);
}

static HsimBikeId add_filtered(HsimWorld *world, HsimBikeDef def, HsimFilter filter)
{
    def.filter = filter;
    const HsimBikeId bike = add_bike(world, &def);
    drive(world, bike, 1, 0);
    return bike;
}

/* The probes hold all that a bike has felt of the water. */
static bool ride_alike(const HsimWorld *first, HsimBikeId a, const HsimWorld *second, HsimBikeId b)
{
    HsimFootprintSample probes[2];
    assert_ok(hsim_bike_get_probes(first, a, &probes[0]));
    assert_ok(hsim_bike_get_probes(second, b, &probes[1]));
    const HsimBikeState one = state_of(first, a), other = state_of(second, b);
    return probes[0].height == probes[1].height && probes[0].rate == probes[1].rate &&
           one.position.x == other.position.x && one.position.y == other.position.y &&
           one.position.z == other.position.z && one.yaw == other.yaw && one.pitch == other.pitch;
}

static bool collide_head_on(HsimFilter first, HsimFilter second)
{
    HsimWorld *world = open_sea(2);
    add_filtered(world, racer_at(0, 0, 0, 10), first);
    add_filtered(world, racer_at(0, 6, PI_F, 10), second);
    assert_ok(hsim_world_step(world, 30));
    const bool collided = count_events(world, HSIM_EVENT_BIKE_CONTACT) > 0;
    hsim_world_destroy(world);
    return collided;
}

/* Whether a bike rides otherwise for having a leader 12 m ahead, and a little to one side. */
static bool feels_leader(HsimFilter own, HsimFilter leader)
{
    HsimWorld *worlds[] = {open_sea(2), open_sea(2)};
    const HsimBikeId bike = add_filtered(worlds[0], racer_at(0, 0, 0, 25), own);
    add_filtered(worlds[1], racer_at(0, 0, 0, 25), own);
    add_filtered(worlds[1], racer_at(3, 12, 0, 25), leader);
    assert_ok(hsim_world_step(worlds[0], 120));
    assert_ok(hsim_world_step(worlds[1], 120));
    const bool feels = !ride_alike(worlds[0], bike, worlds[1], bike);
    hsim_world_destroy(worlds[0]);
    hsim_world_destroy(worlds[1]);
    return feels;
}

static void bikes_touch_and_feel_wakes_only_if_each_mask_has_the_others_category(void **state)
{
    (void)state;
    const struct {
        HsimFilter a, b;
        bool notice;
    } cases[] = {
        {ORDINARY, ORDINARY, true},
        {ORDINARY, {0, 0}, true},
        {ORDINARY, GHOST, false},
        {GHOST, GHOST, false},
        {{2, 2}, {2, 2}, true},
        {{2, 2}, ORDINARY, false},
        {{2, ~2u}, {2, ~2u}, false},
        {{2, ~2u}, {4, ~4u}, true},
        {{6, 1u << 31}, {1u << 31, 4}, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(collide_head_on(cases[i].a, cases[i].b), cases[i].notice);
        assert_int_equal(collide_head_on(cases[i].b, cases[i].a), cases[i].notice);
        assert_int_equal(feels_leader(cases[i].a, cases[i].b), cases[i].notice);
        assert_int_equal(feels_leader(cases[i].b, cases[i].a), cases[i].notice);
    }
}

static void assert_equal_water(const HsimWorld *first, const HsimWorld *second, HsimVec3 around)
{
    enum {
        SIDE = 12
    };
    const HsimGrid grid = {around.x - 11, around.z - 11, 2, 2, SIDE, SIDE};
    float drawn[2][SIDE * SIDE], sampled[2][SIDE * SIDE], x[SIDE * SIDE], z[SIDE * SIDE];
    for (uint32_t row = 0, at = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++, at++) {
            x[at] = grid.origin_x + grid.step_x * (float)column;
            z[at] = grid.origin_z + grid.step_z * (float)row;
        }
    }
    for (uint32_t i = 0; i < 2; i++) {
        const HsimWorld *world = i ? second : first;
        assert_ok(hsim_water_fill_grid(world, 0.5f, &grid, drawn[i], NULL, NULL));
        assert_ok(hsim_water_heights(world, x, z, sampled[i], COUNT_OF(x), NULL));
    }
    assert_memory_equal(drawn[0], drawn[1], sizeof drawn[0]);
    assert_memory_equal(sampled[0], sampled[1], sizeof sampled[0]);
}

static const HsimWaterBlock *block_of(const HsimWorld *world)
{
    static HsimWaterBlock block;
    assert_ok(hsim_water_fill_block(world, 1, &block, NULL));
    return &block;
}

/* A ghost that rides ahead of `bike`, in its way, and is about to splash down there. */
static HsimBikeId haunt(HsimWorld *world, HsimBikeId bike)
{
    const HsimBikeState victim = state_of(world, bike);
    HsimBikeDef def = racer_at(0, 0, victim.yaw, 0.5f * victim.speed);
    def.pose.position = vec_add_scaled(victim.position, victim.velocity, 0.2f);
    def.pose.position.y = victim.position.y + 1.5f;
    def.velocity.y = -9;
    def.tags = 0;
    return add_filtered(world, def, GHOST);
}

static void ghosts_change_no_bit_of_a_race_or_of_its_water(void **state)
{
    enum {
        RACERS = 8,
        GHOSTS = 12
    };
    (void)state;
    HsimTrack *track = make_builtin("lagoon");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = RACERS + GHOSTS;
    HsimWorld *worlds[] = {make_world(&def), make_world(&def)};
    HsimBikeId racers[RACERS], ghosts[GHOSTS] = {0};
    HsimRaceDef race = hsim_race_def();
    race.countdown = 0;
    for (uint32_t w = 0; w < 2; w++) {
        for (uint32_t i = 0; i < RACERS; i++) {
            HsimBikeDef racer = hsim_bike_def((HsimBikeClass)(i % HSIM_BIKE_CLASS_COUNT));
            racer.tags |= HSIM_TAG_AI;
            racers[i] = add_bike(worlds[w], &racer);
        }
        assert_ok(hsim_race_start(worlds[w], &race, NULL));
    }
    uint32_t most_rings = 0, ghost_splashes = 0;
    for (uint32_t round = 0; round < 150; round++) {
        const HsimBikeId racer = racers[round % RACERS];
        hsim_bike_remove(worlds[1], ghosts[round % GHOSTS]);
        ghosts[round % GHOSTS] = haunt(worlds[1], racer);
        for (uint32_t w = 0; w < 2; w++) {
            if (round % 17 == 0)
                assert_ok(hsim_bike_respawn(worlds[w], racer));
            else if (round > 50)
                assert_ok(hsim_bike_push(worlds[w], racer, (HsimVec3){0, 6, 0}, NULL));
            assert_ok(hsim_world_step(worlds[w], 12));
        }
        ghost_splashes +=
            count_events(worlds[1], HSIM_EVENT_SPLASH) - count_events(worlds[0], HSIM_EVENT_SPLASH);
        for (uint32_t i = 0; i < RACERS; i++)
            assert_true(ride_alike(worlds[0], racers[i], worlds[1], racers[i]));
        assert_equal_water(worlds[0], worlds[1], state_of(worlds[0], racer).position);
        const uint32_t rings = block_of(worlds[0])->ring_count;
        assert_int_equal(block_of(worlds[1])->ring_count, rings);
        most_rings = rings > most_rings ? rings : most_rings;
    }
    assert_int_equal(most_rings, HSIM_MAX_RINGS);
    assert_true(ghost_splashes > 50);
    hsim_world_destroy(worlds[0]);
    hsim_world_destroy(worlds[1]);
    hsim_track_destroy(track);
}

static void ghosts_that_stay_off_the_grid_do_not_lengthen_the_time_limit(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = 20;
    HsimWorld *world = make_world(&def);
    HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    add_bike(world, &racer);
    const HsimRaceDef race = hsim_race_def();
    HsimRaceState alone, with_ghosts;
    assert_ok(hsim_race_start(world, &race, NULL));
    assert_ok(hsim_race_get_state(world, &alone));

    racer.tags = 0;
    for (uint32_t i = 1; i < def.max_bikes; i++)
        add_filtered(world, racer, GHOST);
    assert_ok(hsim_race_start(world, &race, NULL));
    assert_ok(hsim_race_get_state(world, &with_ghosts));
    assert_true(with_ghosts.time_limit == alone.time_limit);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

/* It circles slowly, so that it meets its own wake and rings, as does the bike on top of it. */
static void a_ghost_rides_as_it_would_alone(void **state)
{
    (void)state;
    HsimWorld *alone = open_sea(1), *shared = open_sea(2);
    const HsimBikeId bike = add_filtered(alone, racer_at(0, 0, 0, 5), ORDINARY);
    const HsimBikeId other = add_filtered(shared, racer_at(0, 1, 0, 5), ORDINARY);
    const HsimBikeId ghost = add_filtered(shared, racer_at(0, 0, 0, 5), GHOST);
    drive(alone, bike, 0.3f, 1);
    drive(shared, ghost, 0.3f, 1);
    drive(shared, other, 0.3f, 1);
    uint32_t splashes = 0;
    for (uint32_t round = 0; round < 5; round++) {
        const HsimVec3 leap = {0, 8, 0};
        assert_ok(hsim_bike_push(alone, bike, leap, NULL));
        assert_ok(hsim_bike_push(shared, ghost, leap, NULL));
        assert_ok(hsim_bike_push(shared, other, leap, NULL));
        assert_ok(hsim_world_step(alone, 200));
        assert_ok(hsim_world_step(shared, 200));
        splashes += count_events(alone, HSIM_EVENT_SPLASH);
        assert_true(ride_alike(alone, bike, shared, ghost));
    }
    assert_true(splashes >= 4);
    hsim_world_destroy(alone);
    hsim_world_destroy(shared);
}

static void a_new_filter_hides_or_shows_the_wake_and_rings_at_once(void **state)
{
    (void)state;
    HsimWorld *world = open_sea(1), *empty = open_sea(1);
    HsimBikeDef def = racer_at(0, 0, 0, 20);
    def.pose.position.y = 5;
    const HsimBikeId bike = add_filtered(world, def, ORDINARY);
    assert_ok(hsim_world_step(world, 120));
    assert_ok(hsim_world_step(empty, 120));
    const HsimVec3 at = state_of(world, bike).position;
    const float in_wake = hsim_water_height(world, at.x + 2, at.z - 8);
    assert_true(in_wake != hsim_water_height(empty, at.x + 2, at.z - 8));
    assert_true(block_of(world)->ring_count > 0 && block_of(world)->trails[0].tail > 0);
    const size_t size = hsim_world_save_size(world);
    void *save = malloc(size);
    assert_ok(hsim_world_save(world, save, size, NULL));

    assert_ok(hsim_bike_set_filter(world, bike, GHOST, NULL));
    assert_int_equal(state_of(world, bike).filter.mask, 0);
    assert_equal_water(world, empty, at);
    const HsimWaterBlock *block = block_of(world);
    assert_true(block->ring_count == 0 && block->trails[0].point_count == 0);
    assert_int_equal(block->trails[0].bike, bike);
    HsimTrail trail;
    assert_ok(hsim_bike_get_trail(world, bike, &trail));
    assert_true(trail.point_count > 2);

    assert_ok(hsim_world_restore(world, save, size, NULL));
    assert_true(hsim_water_height(world, at.x + 2, at.z - 8) == in_wake);
    free(save);
    hsim_world_destroy(world);
    hsim_world_destroy(empty);
}

static void rings_outlast_their_bike_whatever_takes_its_slot(void **state)
{
    (void)state;
    HsimWorld *world = open_sea(1);
    HsimBikeDef def = racer_at(0, 0, 0, 0);
    def.pose.position.y = 6;
    for (uint32_t visible = 0; visible < 2; visible++) {
        assert_ok(hsim_world_reset(world));
        const HsimBikeId bike = add_filtered(world, def, visible ? ORDINARY : GHOST);
        assert_ok(hsim_world_step(world, 70));
        assert_int_equal(count_events(world, HSIM_EVENT_SPLASH), 1);
        assert_ok(hsim_bike_remove(world, bike));
        add_filtered(world, def, visible ? GHOST : ORDINARY);
        assert_int_equal(block_of(world)->ring_count, visible);
    }
    hsim_world_destroy(world);
}

static void a_respawn_keeps_clear_only_of_the_bikes_that_it_notices(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("open-sea");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = make_world(&def);
    HsimBikeDef racer = racer_at(0, 0, 0, 0);
    const HsimBikeId blocker = add_bike(world, &racer);
    assert_ok(hsim_bike_respawn(world, blocker));
    for (uint32_t solid = 0; solid < 2; solid++) {
        const HsimBikeId bike = add_filtered(world, racer, solid ? ORDINARY : GHOST);
        assert_ok(hsim_bike_respawn(world, bike));
        assert_int_equal(hull_overlap(world, bike, blocker) < 0, solid);
    }
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static void bikes_that_turn_solid_inside_each_other_part_gently(void **state)
{
    (void)state;
    HsimWorld *world = open_sea(2);
    const HsimBikeId bike = add_filtered(world, racer_at(0, 0, 0, 20), ORDINARY);
    const HsimBikeId ghost = add_filtered(world, racer_at(0.1f, 0, 0, 20), GHOST);
    assert_ok(hsim_world_step(world, 10));
    assert_true(hull_overlap(world, bike, ghost) > 0.5f);
    assert_ok(hsim_bike_set_filter(world, ghost, ORDINARY, NULL));
    assert_ok(hsim_world_step(world, 1));
    assert_true(hull_overlap(world, bike, ghost) < 0.01f);
    assert_near(state_of(world, bike).velocity.x, state_of(world, ghost).velocity.x, 0.1);
    hsim_world_destroy(world);
}

static void a_filter_with_no_category_is_refused_unless_it_is_all_zero_in_a_def(void **state)
{
    (void)state;
    HsimWorld *world = open_sea(2);
    HsimBikeDef def = racer_at(0, 0, 0, 0);
    const HsimBikeId bike = add_filtered(world, def, (HsimFilter){0});
    assert_ok(hsim_bike_get_def(world, bike, &def));
    assert_memory_equal(&def.filter, &ORDINARY, sizeof def.filter);
    HsimError error;
    assert_int_equal(hsim_bike_set_filter(world, bike, (HsimFilter){0}, &error),
                     HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "filter.category: wanted");
    def.filter.category = 0;
    assert_int_equal(hsim_bike_add(world, &def, &error), 0);
    assert_contains(error.message, "def.filter.category: wanted at least one bit");
    hsim_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bikes_touch_and_feel_wakes_only_if_each_mask_has_the_others_category),
        cmocka_unit_test(ghosts_change_no_bit_of_a_race_or_of_its_water),
        cmocka_unit_test(ghosts_that_stay_off_the_grid_do_not_lengthen_the_time_limit),
        cmocka_unit_test(a_ghost_rides_as_it_would_alone),
        cmocka_unit_test(a_new_filter_hides_or_shows_the_wake_and_rings_at_once),
        cmocka_unit_test(rings_outlast_their_bike_whatever_takes_its_slot),
        cmocka_unit_test(a_respawn_keeps_clear_only_of_the_bikes_that_it_notices),
        cmocka_unit_test(bikes_that_turn_solid_inside_each_other_part_gently),
        cmocka_unit_test(a_filter_with_no_category_is_refused_unless_it_is_all_zero_in_a_def),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
