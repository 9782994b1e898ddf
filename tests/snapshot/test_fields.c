/* What the field table promises, for every field in it. */
#include <cJSON.h>

#include "replay/flat_fields.h"
#include "replay/scenario.h"
#include "snapshot/save.h"
#include "surface/moving_fixture.h"
#include "world/world.h"

#define SEED 21

typedef struct FieldsFixture {
    HsimTrack *track;
    HsimWorld *world;
    Bytes save;
    FlatFieldList flat_fields;
} FieldsFixture;

static int set_up(void **state)
{
    static FieldsFixture fixture;
    fixture.track = make_moving_course();
    fixture.world = scenario_world(fixture.track, UINT64_MAX - 1);
    scenario_run(fixture.world, SEED, 400);
    while (hsim_world_bikes(fixture.world, NULL, 0) == 8)
        scenario_run(fixture.world, SEED, 1);
    fixture.save = save_of(fixture.world);
    fixture.flat_fields = flatten_state(fixture.world->view.block);
    *state = &fixture;
    return 0;
}

static int tear_down(void **state)
{
    FieldsFixture *fixture = *state;
    free(fixture->flat_fields.items);
    free(fixture->save.data);
    hsim_world_destroy(fixture->world);
    hsim_track_destroy(fixture->track);
    return 0;
}

static uint8_t *item_in(Bytes save, const FlatField *flat)
{
    return save.data + sizeof(SaveHeader) + flat->offset;
}

static HsimBikeId owner_of(const FieldsFixture *fixture, const FlatField *flat)
{
    return flat->per_slot ? fixture->world->state.bikes[flat->slot].id : 0;
}

static void the_table_covers_every_byte_exactly_once(void **state)
{
    (void)state;
    static const uint32_t SIZES[] = {1, 3, 8, HSIM_MAX_BIKES};
    for (size_t s = 0; s < COUNT_OF(SIZES); s++) {
        const StateBlock shape = state_shape(SIZES[s], (uint32_t)s);
        const size_t size = block_size(&shape);
        uint8_t *covered = calloc(size, 1);

        const FlatFieldList flat_fields = flatten_state(shape);
        for (const FlatField *flat = flat_fields.items;
             flat < flat_fields.items + flat_fields.count; flat++) {
            assert_true(strlen(flat->path) < HSIM_FIELD_NAME_SIZE - 1);
            for (uint32_t i = 0; i < field_item_size(flat->field); i++)
                covered[flat->offset + i]++;
        }
        for (size_t i = 0; i < size; i++) {
            if (covered[i] != 1)
                fail_msg("byte %zu of %zu is in %d fields", i, size, covered[i]);
        }
        free(flat_fields.items);
        free(covered);
    }
}

static void changing_any_field_changes_its_hashes_and_the_diff_names_it(void **state)
{
    const FieldsFixture *fixture = *state;
    HsimWorld *world = fixture->world;
    const uint64_t hash = hsim_world_hash(world);
    uint64_t parts[HSIM_PART_COUNT];
    for (HsimPart part = 0; part < HSIM_PART_COUNT; part++)
        parts[part] = hsim_world_part_hash(world, part);

    for (size_t i = 0; i < fixture->flat_fields.count; i++) {
        const FlatField *flat = &fixture->flat_fields.items[i];
        uint8_t *item = (uint8_t *)world->state.world + flat->offset;
        *item ^= 1;
        const Bytes changed = save_of(world);
        const HsimBikeId owner = owner_of(fixture, flat);
        assert_int_not_equal(hsim_world_hash(world), hash);
        for (HsimPart part = 0; part < HSIM_PART_COUNT; part++)
            assert_int_equal(hsim_world_part_hash(world, part) != parts[part], part == flat->part);
        *item ^= 1;

        HsimDifference difference;
        uint32_t count = 0;
        assert_ok(hsim_save_diff(changed.data, changed.size, fixture->save.data, fixture->save.size,
                                 &difference, 1, &count, NULL));
        assert_int_equal(count, 1);
        assert_string_equal(difference.field, flat->path);
        assert_int_equal(difference.bike, owner ? owner : owner_of(fixture, flat));
        assert_string_not_equal(difference.first, difference.second);
        free(changed.data);
    }
}

/* Follows a path such as "bikes[2].pose.yaw". A key may itself hold dots. */
static const cJSON *find(const cJSON *node, const char *path)
{
    char *end = NULL;
    if (*path == '\0' || cJSON_IsNull(node))
        return node;
    if (*path == '[') {
        const int index = (int)strtol(path + 1, &end, 10);
        return find(cJSON_GetArrayItem(node, index), end + 1);
    }
    path += *path == '.';
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, node) {
        const size_t length = strlen(child->string);
        if (strncmp(path, child->string, length) == 0 && strchr(".[", path[length]))
            return find(child, path + length);
    }
    fail_msg("no %s in the JSON", path);
    return NULL;
}

typedef struct VisitCheck {
    const FieldsFixture *fixture;
    bool *visited; /* For each field. */
    uint32_t header_fields;
} VisitCheck;

static void check_visit(void *context, const char *path, const HsimValue *value)
{
    VisitCheck *check = context;
    const FlatFieldList *flat_fields = &check->fixture->flat_fields;
    size_t i = 0;
    while (i < flat_fields->count && strcmp(flat_fields->items[i].path, path) != 0)
        i++;
    if (i == flat_fields->count) {
        assert_null(strchr(path, '.'));
        check->header_fields++;
        return;
    }
    assert_false(check->visited[i]);
    check->visited[i] = true;
    const FieldType type = flat_fields->items[i].field->type;
    const uint8_t *item = item_in(check->fixture->save, &flat_fields->items[i]);
    assert_near(value->number, hsim_field_value(type, item), 0);
    assert_int_equal(value->type == HSIM_VALUE_FLOAT, type == FIELD_FLOAT);
    if (type == FIELD_UINT64)
        assert_memory_equal(&(uint64_t){strtoull(value->text, NULL, 10)}, item, sizeof(uint64_t));
    if (type == FIELD_FLOAT)
        assert_memory_equal(&(float){strtof(value->text, NULL)}, item, sizeof(float));
}

static void a_visitor_sees_each_field_in_use_once(void **state)
{
    const FieldsFixture *fixture = *state;
    const void *save = fixture->save.data;
    const size_t size = fixture->save.size;
    VisitCheck check = {fixture, calloc(fixture->flat_fields.count, sizeof(bool)), 0};
    assert_int_equal(hsim_save_visit_fields(save, size - 1, check_visit, &check, NULL),
                     HSIM_ERROR_BAD_SAVE);
    assert_int_equal(hsim_save_visit_fields(save, size, NULL, NULL, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_ok(hsim_save_visit_fields(save, size, check_visit, &check, NULL));
    assert_int_equal(check.header_fields, 6);
    for (size_t i = 0; i < fixture->flat_fields.count; i++) {
        const FlatField *flat = &fixture->flat_fields.items[i];
        assert_int_equal(check.visited[i], !flat->per_slot || owner_of(fixture, flat) != 0);
    }
    free(check.visited);
}

static void list_field(void *list, const char *path, const HsimValue *value)
{
    const size_t used = strlen(list);
    snprintf((char *)list + used, HSIM_COMMAND_JSON_SIZE - used, "%s=%s ", path, value->text);
}

static void a_visitor_sees_the_fields_of_a_command(void **state)
{
    (void)state;
    const HsimCommand command = {
        .kind = HSIM_COMMAND_SET_POSE, .bike = 1027, .as.pose = {{1.5f, 0, -2}, .roll = 0.25f}};
    char list[HSIM_COMMAND_JSON_SIZE] = "";
    assert_ok(hsim_command_visit_fields(&command, list_field, list, NULL));
    assert_string_equal(list, "command=set_pose bike=3 id=1027 position.x=1.5 position.y=0 "
                              "position.z=-2 yaw=0 pitch=0 roll=0.25 ");
    assert_int_equal(hsim_command_visit_fields(NULL, list_field, list, NULL),
                     HSIM_ERROR_BAD_ARGUMENT);
}

static void the_json_holds_every_field_exactly(void **state)
{
    const FieldsFixture *fixture = *state;
    size_t length = 0;
    assert_ok(hsim_world_to_json(fixture->world, NULL, 0, &length, NULL));
    char *text = malloc(length + 1);
    char *from_save = malloc(length + 1);
    assert_ok(hsim_world_to_json(fixture->world, text, length + 1, &length, NULL));
    assert_ok(hsim_save_to_json(fixture->save.data, fixture->save.size, from_save, length + 1,
                                &length, NULL));
    assert_int_equal(strlen(text), length);
    assert_string_equal(text, from_save);

    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    assert_non_null(json);
    for (size_t i = 0; i < fixture->flat_fields.count; i++) {
        const FlatField *flat = &fixture->flat_fields.items[i];
        const cJSON *node = find(json, flat->path);
        const uint8_t *item = item_in(fixture->save, flat);
        if (flat->per_slot && !owner_of(fixture, flat)) {
            assert_true(cJSON_IsNull(node));
        } else if (flat->field->type == FIELD_UINT64) {
            const uint64_t value = strtoull(cJSON_GetStringValue(node), NULL, 10);
            assert_memory_equal(&value, item, sizeof value);
        } else if (flat->field->type == FIELD_FLOAT) {
            const float value = (float)cJSON_GetNumberValue(node);
            assert_memory_equal(&value, item, sizeof value);
        } else {
            assert_true(cJSON_GetNumberValue(node) == hsim_field_value(flat->field->type, item));
        }
    }
    assert_ok(hsim_world_to_json(fixture->world, text, 5, &length, NULL));
    assert_string_equal(text, "{\"be");
    cJSON_Delete(json);
    free(from_save);
    free(text);
}

/* Bit patterns at and around the ends of a field's range, and far outside it. */
static size_t edge_values(const Field *field, uint64_t *values)
{
    size_t count = 0;
    const double ends[] = {field->min, field->max};
    for (size_t end = 0; end < COUNT_OF(ends); end++) {
        const uint64_t bits = field->type == FIELD_FLOAT ? float_bits((float)ends[end])
                              : ends[end] >= 0x1p63      ? UINT64_MAX
                                                         : (uint64_t)(int64_t)ends[end];
        for (uint64_t step = 0; step < 3; step++)
            values[count++] = bits + step - 1;
    }
    static const uint64_t WILD[] = {0x80000000, 0x80000001, 0x7F800000, 0xFF800000,
                                    0x7FC00000, 0x7FFFFFFF, UINT64_MAX};
    memcpy(values + count, WILD, sizeof WILD);
    return count + COUNT_OF(WILD);
}

/* Returns whether the save was taken. */
static bool try_value(const FieldsFixture *fixture, HsimWorld *world, const FlatField *flat,
                      uint64_t bits)
{
    const Bytes save = copy_bytes(fixture->save.data, fixture->save.size);
    memcpy(item_in(save, flat), &bits, field_item_size(flat->field));
    reseal(save);
    const double value = hsim_field_value(flat->field->type, &bits);
    const uint64_t before = hsim_world_hash(world);
    HsimError error = {0};
    const HsimStatus status = hsim_world_restore(world, save.data, save.size, &error);
    free(save.data);

    const bool in_range = value >= flat->field->min && value <= flat->field->max;
    const bool is_id = strstr(flat->path, "].id") != NULL;
    if (!in_range && !is_id)
        assert_contains(error.message, flat->path);
    if (status == HSIM_OK) {
        assert_true(in_range);
        return true;
    }
    assert_int_equal(status, HSIM_ERROR_BAD_SAVE);
    assert_int_equal(error.status, status);
    assert_int_equal(hsim_world_hash(world), before);
    /* Only ids and the race have rules beyond their ranges. */
    assert_true(!in_range || is_id || flat->part == HSIM_PART_RACE);
    return false;
}

static void every_vector_unit_takes_each_range_whole_and_nothing_beyond(void **state)
{
    const FieldsFixture *fixture = *state;
    HsimBikeId bikes[8];
    const HsimBikeId last = bikes[hsim_world_bikes(fixture->world, bikes, 8) - 1];
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        if (!hsim_simd_available(simd))
            continue;
        HsimWorldDef def = hsim_world_def();
        def.track = fixture->track;
        def.simd = simd;
        HsimWorld *world = make_world(&def);
        size_t taken = 0;
        size_t refused = 0;
        for (size_t i = 0; i < fixture->flat_fields.count; i++) {
            const FlatField *flat = &fixture->flat_fields.items[i];
            uint64_t values[16];
            const size_t count = edge_values(flat->field, values);
            for (size_t k = 0; k < count && (!flat->per_slot || owner_of(fixture, flat) == last);
                 k++)
                (*(try_value(fixture, world, flat, values[k]) ? &taken : &refused))++;
        }
        assert_true(taken > 500 && refused > 500);
        hsim_world_destroy(world);
    }
}

static void a_free_slot_must_be_all_zero(void **state)
{
    const FieldsFixture *fixture = *state;
    size_t tried = 0;
    for (size_t i = 0; i < fixture->flat_fields.count; i++) {
        const FlatField *flat = &fixture->flat_fields.items[i];
        if (!flat->per_slot || owner_of(fixture, flat))
            continue;
        const Bytes save = copy_bytes(fixture->save.data, fixture->save.size);
        *item_in(save, flat) = 1;
        reseal(save);
        assert_int_equal(hsim_world_restore(fixture->world, save.data, save.size, NULL),
                         HSIM_ERROR_BAD_SAVE);
        free(save.data);
        tried++;
    }
    assert_true(tried > 100);
}

static void an_id_must_fit_its_slot(void **state)
{
    const FieldsFixture *fixture = *state;
    HsimBikeId bike = 0;
    hsim_world_bikes(fixture->world, &bike, 1);
    const size_t offset = (size_t)((uint8_t *)&fixture->world->state.bikes[slot_of(bike)].id -
                                   (uint8_t *)fixture->world->state.world);
    const Bytes save = copy_bytes(fixture->save.data, fixture->save.size);
    save.data[sizeof(SaveHeader) + offset]++;
    reseal(save);
    HsimError error;
    assert_int_equal(hsim_world_restore(fixture->world, save.data, save.size, &error),
                     HSIM_ERROR_BAD_SAVE);
    assert_contains(error.message, "].id: wanted this slot");
    free(save.data);
}

static void write_in_range(uint8_t *item, const Field *field, Random *random)
{
    const uint32_t choice = random_below(random, 3);
    const double share = choice < 2 ? choice : (double)random_between(random, 0.0f, 1.0f);
    const double value = field->min * (1.0 - share) + field->max * share;
    const uint64_t bits = field->type == FIELD_FLOAT ? float_bits((float)value)
                          : value >= 0x1p63          ? UINT64_MAX
                                                     : (uint64_t)(int64_t)value;
    memcpy(item, &bits, field_item_size(field));
}

static void any_state_that_is_taken_steps_to_another_that_is(void **state)
{
    const FieldsFixture *fixture = *state;
    HsimWorld *world = scenario_world(fixture->track, 0);
    Random random = {SEED, 0};
    uint32_t taken = 0;
    for (uint32_t round = 0; round < 1500; round++) {
        const Bytes save = copy_bytes(fixture->save.data, fixture->save.size);
        for (uint32_t edits = 1 + random_below(&random, 200); edits > 0; edits--) {
            const FlatField *flat =
                &fixture->flat_fields
                     .items[random_below(&random, (uint32_t)fixture->flat_fields.count)];
            if ((!flat->per_slot || owner_of(fixture, flat)) && !strstr(flat->path, "].id") &&
                (flat->part != HSIM_PART_RACE || random_below(&random, 4) == 0))
                write_in_range(item_in(save, flat), flat->field, &random);
        }
        reseal(save);
        if (hsim_world_restore(world, save.data, save.size, NULL) == HSIM_OK) {
            taken++;
            for (uint32_t tick = 0; tick < 6 && hsim_world_step(world, 1) == HSIM_OK; tick++) {
                HsimError error;
                if (hsim_world_copy(world, world, &error) != HSIM_OK)
                    fail_msg("round %u, tick %u: %s", round, tick, error.message);
            }
        }
        free(save.data);
    }
    assert_true(taken > 300);
    hsim_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_covers_every_byte_exactly_once),
        cmocka_unit_test(changing_any_field_changes_its_hashes_and_the_diff_names_it),
        cmocka_unit_test(the_json_holds_every_field_exactly),
        cmocka_unit_test(a_visitor_sees_each_field_in_use_once),
        cmocka_unit_test(a_visitor_sees_the_fields_of_a_command),
        cmocka_unit_test(every_vector_unit_takes_each_range_whole_and_nothing_beyond),
        cmocka_unit_test(a_free_slot_must_be_all_zero),
        cmocka_unit_test(an_id_must_fit_its_slot),
        cmocka_unit_test(any_state_that_is_taken_steps_to_another_that_is),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
