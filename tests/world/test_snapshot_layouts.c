/* A later release reads an older state through that state's own field table. No older one exists
 * yet, so this test makes up two. */
#include "support/support.h"
#include "world/diff.h"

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

static const Field OLD_FIELDS[] = {
    FIELD(OldBike, id, 0, UINT32_MAX),
    FIELD(OldBike, meter, 0, 1),
    FIELD(OldBike, dropped, 0, 9),
    FIELD_ARRAY(OldBike, probes, 0, 9),
};
static const Field NEW_FIELDS[] = {
    FIELD(NewBike, id, 0, UINT32_MAX),
    FIELD_ARRAY(NewBike, probes, 0, 9),
    FIELD(NewBike, added, 0, 9),
    FIELD(NewBike, meter, 0, 1),
};
static const FieldTable OLD_BIKE = FIELD_TABLE(OldBike, OLD_FIELDS);
static const FieldTable NEW_BIKE = FIELD_TABLE(NewBike, NEW_FIELDS);

static const Table OLD_TABLES[] = {{"bikes", &OLD_BIKE, true, HSIM_PART_BIKES}};
static const Table NEW_TABLES[] = {{"wind", &hsim_velocity_fields, false, HSIM_PART_WORLD},
                                   {"bikes", &NEW_BIKE, true, HSIM_PART_BIKES}};
static const Layout OLD = {1, OLD_TABLES, COUNT_OF(OLD_TABLES), 0};
static const Layout NEW = {2, NEW_TABLES, COUNT_OF(NEW_TABLES), 1};

static void the_diff_pairs_the_fields_of_two_layouts_by_name(void **state)
{
    (void)state;
    const OldBike old_state[] = {{256, 0.5f, 7, {1, 2}}, {513, 0.25f, 7, {3, 4}}};
    const struct {
        HsimVec3 wind;
        NewBike bikes[2];
    } new_state = {{1, 2, 3}, {{256, {1, 6, 9}, 8, 0.5f}, {513, {3, 4, 9}, 8, 0.75f}}};
    const Save saves[] = {{{.layout_version = 1}, {&OLD, (const uint8_t *)old_state, 2, false}},
                          {{.layout_version = 2}, {&NEW, (const uint8_t *)&new_state, 2, false}}};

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_diff_pairs_the_fields_of_two_layouts_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
