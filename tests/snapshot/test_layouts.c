/* Diffing and migrating across layouts, on two that are made up to show each kind of change. */
#include "snapshot/diff.h"
#include "snapshot/migrate.h"
#include "support/support.h"

typedef struct OldBike {
    uint32_t id;
    float meter;
    float dropped;
    float probes[2];
} OldBike;

typedef struct NewBike {
    uint32_t id;
    float probes[3];
    float added;
    float meter;
} NewBike;

typedef struct NewState {
    HsimVec3 wind;
    NewBike bikes[2];
} NewState;

static const Field OLD_FIELDS[] = {
    FIELD(OldBike, id, 0, UINT32_MAX),
    FIELD(OldBike, meter, 0, 1),
    FIELD(OldBike, dropped, 0, 9),
    FIELD_ARRAY(OldBike, probes, 0, 9),
};
static const Field NEW_FIELDS[] = {
    FIELD(NewBike, id, 0, UINT32_MAX),
    FIELD_ARRAY(NewBike, probes, 0, 9),
    FIELD(NewBike, added, 0, 9, .initial = 5),
    FIELD(NewBike, meter, 0, 1),
};
static const FieldTable OLD_BIKE = FIELD_TABLE(OldBike, OLD_FIELDS);
static const FieldTable NEW_BIKE = FIELD_TABLE(NewBike, NEW_FIELDS);

static const Table OLD_BIKES = {"bikes", &OLD_BIKE, TABLE_PER_BIKE, HSIM_PART_BIKES, NULL};
static const Table NEW_BIKES = {"bikes", &NEW_BIKE, TABLE_PER_BIKE, HSIM_PART_BIKES, NULL};
static const Table WINDS = {"winds", &hsim_velocity_fields, TABLE_LIST, HSIM_PART_WORLD, NULL};
static const Table *const OLD_TABLES[] = {&OLD_BIKES};
static const Table *const NEW_TABLES[] = {&WINDS, &NEW_BIKES};
static const uint16_t OLD_ROWS[] = {2};
static const uint16_t NEW_ROWS[] = {1, 2};
static const Layout OLD = {1, OLD_TABLES, COUNT_OF(OLD_TABLES), 0};
static const Layout NEW = {2, NEW_TABLES, COUNT_OF(NEW_TABLES), 1};

static void the_diff_pairs_the_fields_of_two_layouts_by_name(void **state)
{
    (void)state;
    const OldBike old_state[] = {{256, 0.5f, 7, {1, 2}}, {513, 0.25f, 7, {3, 4}}};
    const NewState new_state = {{1, 2, 3}, {{256, {1, 6, 9}, 8, 0.5f}, {513, {3, 4, 9}, 8, 0.75f}}};
    const Save saves[] = {{{.layout_version = 1}, hsim_block_make(&OLD, old_state, OLD_ROWS)},
                          {{.layout_version = 2}, hsim_block_make(&NEW, &new_state, NEW_ROWS)}};

    for (size_t first = 0; first < 2; first++) {
        HsimDifference found[3];
        assert_int_equal(hsim_diff_states(&saves[first], &saves[1 - first], found, 3), 3);
        assert_string_equal(found[0].field, "layout_version");
        assert_string_equal(found[1].field, "bikes[0].probes[1]");
        assert_string_equal(found[2].field, "bikes[1].meter");
        assert_int_equal(found[2].bike, 513);
        assert_string_equal(first == 0 ? found[2].first : found[2].second, "0.25");
        assert_string_equal(first == 0 ? found[2].second : found[2].first, "0.75");
    }
}

static void migration_copies_by_name_and_gives_the_rest_their_defaults(void **state)
{
    (void)state;
    OldBike old_state[] = {{0}, {513, 0.25f, 7, {3, 4}}};
    const StateBlock old = hsim_block_make(&OLD, old_state, OLD_ROWS);
    const StateBlock shape = hsim_block_make(&NEW, NULL, NEW_ROWS);
    const NewState wanted = {{0, 0, 0}, {{0}, {513, {3, 4, 0}, 5, 0.25f}}};
    NewState migrated;
    assert_ok(hsim_migrate(&old, NULL, &shape, &migrated, NULL));
    assert_memory_equal(&migrated, &wanted, sizeof wanted);

    HsimError error;
    old_state[1].dropped = 10;
    assert_int_equal(hsim_migrate(&old, NULL, &shape, &migrated, &error), HSIM_ERROR_BAD_SAVE);
    assert_contains(error.message, "bikes[1].dropped: wanted a number from 0 to 9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_diff_pairs_the_fields_of_two_layouts_by_name),
        cmocka_unit_test(migration_copies_by_name_and_gives_the_rest_their_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
