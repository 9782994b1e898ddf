#include "replay/scenario.h"
#include "snapshot/save.h"

#define SEED 31

typedef struct SaveFixture {
    HsimTrack *track;
    HsimWorld *world;
    Bytes save; /* From earlier in the world's race. */
} SaveFixture;

static int set_up(void **state)
{
    static SaveFixture fixture;
    fixture.track = make_builtin("lagoon");
    fixture.world = scenario_world(fixture.track, SEED);
    scenario_run(fixture.world, SEED, 300);
    fixture.save = save_of(fixture.world);
    scenario_run(fixture.world, SEED, 60);
    *state = &fixture;
    return 0;
}

static int tear_down(void **state)
{
    SaveFixture *fixture = *state;
    free(fixture->save.data);
    hsim_world_destroy(fixture->world);
    hsim_track_destroy(fixture->track);
    return 0;
}

static void assert_refused(HsimWorld *world, Bytes save, HsimStatus status, const char *reason)
{
    const uint64_t hash = hsim_world_hash(world);
    const uint32_t events = hsim_world_events(world).count;
    HsimError error = {0};
    assert_int_equal(hsim_world_restore(world, save.data, save.size, &error), status);
    assert_int_equal(error.status, status);
    assert_contains(error.message, reason);
    assert_int_equal(hsim_world_restore(world, save.data, save.size, NULL), status);
    assert_int_equal(hsim_world_hash(world), hash);
    assert_int_equal(hsim_world_events(world).count, events);
}

static void a_save_cut_at_any_length_is_refused(void **state)
{
    const SaveFixture *fixture = *state;
    for (size_t size = 0; size < fixture->save.size; size++) {
        const Bytes cut = copy_bytes(fixture->save.data, size);
        assert_refused(fixture->world, cut, HSIM_ERROR_BAD_SAVE, "cut short");
        free(cut.data);
    }
}

static void a_save_damaged_in_any_byte_is_refused(void **state)
{
    const SaveFixture *fixture = *state;
    for (size_t i = 0; i < fixture->save.size; i++) {
        fixture->save.data[i] ^= (uint8_t)(1u << i % 8);
        assert_refused(fixture->world, fixture->save, HSIM_ERROR_BAD_SAVE,
                       i < 8 ? "not a save" : "save is ");
        fixture->save.data[i] ^= (uint8_t)(1u << i % 8);
    }
}

static void a_save_from_another_track_or_other_settings_is_refused(void **state)
{
    const SaveFixture *fixture = *state;
    HsimTrack *harbour = make_builtin("harbour");
    static const char *const REASONS[] = {"another track", "tick_rate: wanted 120, found 60",
                                          "max_bikes: wanted 7, found 8"};
    for (size_t i = 0; i < COUNT_OF(REASONS); i++) {
        HsimWorldDef def = hsim_world_def();
        def.track = i == 0 ? harbour : fixture->track;
        def.tick_rate = i == 1 ? 120 : 60;
        def.max_bikes = i == 2 ? 7 : 8;
        HsimWorld *world = make_world(&def);
        assert_refused(world, fixture->save, HSIM_ERROR_MISMATCH, REASONS[i]);
        HsimError error;
        assert_int_equal(hsim_world_copy(world, fixture->world, &error), HSIM_ERROR_MISMATCH);
        assert_contains(error.message, REASONS[i]);
        hsim_world_destroy(world);
    }
    hsim_track_destroy(harbour);
}

static Bytes patched(Bytes original, size_t offset, uint8_t value)
{
    const Bytes save = copy_bytes(original.data, original.size);
    save.data[offset] = value;
    reseal(save);
    return save;
}

static void a_save_of_a_later_behaviour_version_can_be_read_but_not_restored(void **state)
{
    const SaveFixture *fixture = *state;
    const Bytes save = patched(fixture->save, offsetof(SaveHeader, behaviour_version), 200);
    assert_refused(fixture->world, save, HSIM_ERROR_VERSION, "behaviour version differs");

    HsimSaveInfo info;
    size_t length = 0;
    HsimDifference difference;
    uint32_t count = 0;
    assert_ok(hsim_save_get_info(save.data, save.size, &info, NULL));
    assert_int_equal(info.behaviour_version, 200);
    assert_ok(hsim_save_to_json(save.data, save.size, NULL, 0, &length, NULL));
    assert_true(length > save.size);
    assert_ok(hsim_save_diff(fixture->save.data, fixture->save.size, save.data, save.size,
                             &difference, 1, &count, NULL));
    assert_int_equal(count, 1);
    assert_string_equal(difference.field, "behaviour_version");
    assert_string_equal(difference.second, "200");
    free(save.data);
}

static void a_forged_header_is_refused_by_every_reader(void **state)
{
    const SaveFixture *fixture = *state;
    static const struct {
        size_t offset;
        uint8_t value;
        HsimStatus status;
        const char *reason;
    } CASES[] = {
        {offsetof(SaveHeader, format_version), 3, HSIM_ERROR_VERSION, "format version"},
        {offsetof(SaveHeader, layout_version), 99, HSIM_ERROR_VERSION, "layout version"},
        {offsetof(SaveHeader, max_bikes), 0, HSIM_ERROR_BAD_SAVE, "0 slots"},
        {offsetof(SaveHeader, max_bikes) + 3, 1, HSIM_ERROR_BAD_SAVE, "slots"},
        {offsetof(SaveHeader, light), 2, HSIM_ERROR_BAD_SAVE, "kind 2"},
        {offsetof(SaveHeader, light), 1, HSIM_ERROR_BAD_SAVE, "bytes of state"},
        {offsetof(SaveHeader, rows), 2, HSIM_ERROR_BAD_SAVE, "row counts"},
        {offsetof(SaveHeader, body_size) + 3, 255, HSIM_ERROR_BAD_SAVE, "cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Bytes save = patched(fixture->save, CASES[i].offset, CASES[i].value);
        size_t length = 0;
        uint32_t count = 0;
        HsimError error;
        assert_refused(fixture->world, save, CASES[i].status, CASES[i].reason);
        assert_int_equal(hsim_save_to_json(save.data, save.size, NULL, 0, &length, NULL),
                         CASES[i].status);
        assert_int_equal(hsim_save_diff(fixture->save.data, fixture->save.size, save.data,
                                        save.size, NULL, 0, &count, &error),
                         CASES[i].status);
        assert_contains(error.message, "second: ");
        free(save.data);
    }
}

static void saves_ignore_what_memory_held_and_allocate_nothing(void **state)
{
    const SaveFixture *fixture = *state;
    CountingAllocator ledgers[] = {{.fill = 0x00}, {.fill = 0xA5}};
    uint8_t buffers[2][8192 + 1];
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(ledgers); i++) {
        HsimWorldDef def = hsim_world_def();
        def.track = fixture->track;
        def.allocator = counting_allocator(&ledgers[i]);
        HsimWorld *world = make_world(&def);
        const size_t allocations = ledgers[i].allocations;
        scenario_start(world);
        const uint64_t hash = scenario_run(world, SEED, 400);

        uint8_t *unaligned = memset(buffers[i], ledgers[i].fill, sizeof buffers[i]);
        unaligned++;
        size = hsim_world_save_size(world);
        assert_ok(hsim_world_save(world, unaligned, sizeof buffers[i] - 1, NULL));
        assert_int_equal(unaligned[size], ledgers[i].fill);
        assert_ok(hsim_world_copy(world, fixture->world, NULL));
        assert_ok(hsim_world_reset(world));
        assert_ok(hsim_world_restore(world, unaligned, sizeof buffers[i] - 1, NULL));
        assert_int_equal(hsim_world_hash(world), hash);
        assert_int_equal(ledgers[i].allocations, allocations);
        hsim_world_destroy(world);
    }
    assert_memory_equal(buffers[0] + 1, buffers[1] + 1, size);
}

static void a_save_of_eight_bikes_is_under_8_kb_on_any_track(void **state)
{
    const SaveFixture *fixture = *state;
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *bare = make_world(&def);
    assert_int_equal(hsim_world_save_size(bare), fixture->save.size);
    assert_true(fixture->save.size < 8000);
    hsim_world_destroy(bare);
}

static void a_save_describes_itself(void **state)
{
    const SaveFixture *fixture = *state;
    const Bytes saves[] = {save_of(fixture->world), light_save_of(fixture->world)};
    for (size_t light = 0; light < COUNT_OF(saves); light++) {
        HsimSaveInfo info;
        assert_ok(hsim_save_get_info(saves[light].data, saves[light].size, &info, NULL));
        assert_int_equal(info.behaviour_version, hsim_behaviour_version());
        assert_int_equal(info.track_hash, hsim_track_info(fixture->track)->hash);
        assert_int_equal(info.tick, hsim_world_tick(fixture->world));
        assert_int_equal(info.tick_rate, 60);
        assert_int_equal(info.max_bikes, 8);
        assert_int_equal(info.light, light);
        assert_int_equal(info.size, saves[light].size);
        assert_int_equal(info.hash == hsim_world_hash(fixture->world), !light);
    }
    HsimDifference difference;
    uint32_t count = 0;
    assert_ok(hsim_save_diff(saves[0].data, saves[0].size, saves[1].data, saves[1].size,
                             &difference, 1, &count, NULL));
    assert_int_equal(count, 1);
    assert_string_equal(difference.field, "light");
    free(saves[0].data);
    free(saves[1].data);
}

static void a_light_restore_loses_the_trails_alone(void **state)
{
    const SaveFixture *fixture = *state;
    const Bytes light = light_save_of(fixture->world);
    HsimWorld *spectator = scenario_world(fixture->track, 1);
    scenario_run(spectator, 1, 200);
    restore(spectator, light);
    for (HsimPart part = 0; part < HSIM_PART_COUNT; part++)
        assert_int_equal(hsim_world_part_hash(spectator, part) !=
                             hsim_world_part_hash(fixture->world, part),
                         part == HSIM_PART_WAKES);
    hsim_world_destroy(spectator);
    free(light.data);
}

static void the_diff_gives_the_bike_the_field_and_both_values(void **state)
{
    (void)state;
    HsimWorldDef def = hsim_world_def();
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    Bytes saves[2];
    HsimBikeId bike = 0;
    for (uint32_t i = 0; i < COUNT_OF(saves); i++) {
        def.max_bikes = 2 + i;
        HsimWorld *world = make_world(&def);
        add_bike(world, &racer);
        bike = add_bike(world, &racer);
        assert_ok(hsim_bike_set_meter(world, bike, i ? 0.75f : 0.25f, NULL));
        saves[i] = save_of(world);
        hsim_world_destroy(world);
    }
    HsimDifference found[3] = {0};
    uint32_t count = 0;
    assert_ok(hsim_save_diff(saves[0].data, saves[0].size, saves[1].data, saves[1].size, found, 3,
                             &count, NULL));
    assert_int_equal(count, 2);
    assert_string_equal(found[0].field, "max_bikes");
    assert_int_equal(found[1].bike, bike);
    assert_string_equal(found[1].field, "bikes[1].meter");
    assert_string_equal(found[1].first, "0.25");
    assert_string_equal(found[1].second, "0.75");
    assert_ok(hsim_save_diff(saves[0].data, saves[0].size, saves[1].data, saves[1].size, NULL, 0,
                             &count, NULL));
    assert_int_equal(count, 2);
    free(saves[0].data);
    free(saves[1].data);
}

static void missing_arguments_are_refused(void **state)
{
    const SaveFixture *fixture = *state;
    HsimWorld *world = fixture->world;
    const Bytes save = fixture->save;
    HsimSaveInfo info;
    size_t length = 0;
    const HsimStatus statuses[] = {
        hsim_world_save(NULL, save.data, save.size, NULL),
        hsim_world_save(world, NULL, save.size, NULL),
        hsim_world_save(world, save.data, save.size - 1, NULL),
        hsim_world_save_light(world, save.data, hsim_world_save_light_size(world) - 1, NULL),
        hsim_world_restore(NULL, save.data, save.size, NULL),
        hsim_world_restore(world, NULL, save.size, NULL),
        hsim_world_copy(NULL, world, NULL),
        hsim_world_copy(world, NULL, NULL),
        hsim_save_get_info(NULL, 0, &info, NULL),
        hsim_save_get_info(save.data, save.size, NULL, NULL),
        hsim_save_diff(save.data, save.size, save.data, save.size, NULL, 0, NULL, NULL),
        hsim_world_to_json(NULL, NULL, 0, &length, NULL),
        hsim_world_to_json(world, NULL, 1, &length, NULL),
        hsim_world_to_json(world, NULL, 0, NULL, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        assert_int_equal(statuses[i], HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_world_save_size(NULL), 0);
    assert_int_equal(hsim_world_save_light_size(NULL), 0);
    assert_int_equal(hsim_world_part_hash(NULL, HSIM_PART_BIKES), 0);
    assert_int_equal(hsim_world_part_hash(world, HSIM_PART_COUNT), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_cut_at_any_length_is_refused),
        cmocka_unit_test(a_save_damaged_in_any_byte_is_refused),
        cmocka_unit_test(a_save_from_another_track_or_other_settings_is_refused),
        cmocka_unit_test(a_save_of_a_later_behaviour_version_can_be_read_but_not_restored),
        cmocka_unit_test(a_forged_header_is_refused_by_every_reader),
        cmocka_unit_test(saves_ignore_what_memory_held_and_allocate_nothing),
        cmocka_unit_test(a_save_of_eight_bikes_is_under_8_kb_on_any_track),
        cmocka_unit_test(a_save_describes_itself),
        cmocka_unit_test(a_light_restore_loses_the_trails_alone),
        cmocka_unit_test(the_diff_gives_the_bike_the_field_and_both_values),
        cmocka_unit_test(missing_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
