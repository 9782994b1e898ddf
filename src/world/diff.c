/* Tables and fields are paired by name, so the two states may be of different layouts. */
#include "world/diff.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/text_mode.h"
#include "world/dump.h"

typedef struct Diff {
    HsimDifference *differences;
    uint32_t capacity, count;
    HsimBikeId bike;
    char path[HSIM_FIELD_NAME_SIZE];
} Diff;

static void note(Diff *diff, const char *field, Number first, Number second)
{
    if (diff->count < diff->capacity) {
        HsimDifference *difference = &diff->differences[diff->count];
        *difference = (HsimDifference){.bike = diff->bike};
        snprintf(difference->field, sizeof difference->field, "%s", field);
        snprintf(difference->first, sizeof difference->first, "%s", first.text);
        snprintf(difference->second, sizeof difference->second, "%s", second.text);
    }
    diff->count++;
}

static void diff_setting(Diff *diff, const char *name, uint32_t first, uint32_t second)
{
    if (first != second)
        note(diff, name, hsim_number_text(FIELD_UINT32, &first),
             hsim_number_text(FIELD_UINT32, &second));
}

static Number hash_text(uint64_t hash)
{
    Number number;
    snprintf(number.text, sizeof number.text, "%016" PRIx64, hash);
    return number;
}

static void diff_headers(Diff *diff, const SaveHeader *first, const SaveHeader *second)
{
    diff_setting(diff, "behaviour_version", first->behaviour_version, second->behaviour_version);
    diff_setting(diff, "layout_version", first->layout_version, second->layout_version);
    if (first->track_hash != second->track_hash)
        note(diff, "track_hash", hash_text(first->track_hash), hash_text(second->track_hash));
    diff_setting(diff, "tick_rate", first->tick_rate, second->tick_rate);
    diff_setting(diff, "max_bikes", first->max_bikes, second->max_bikes);
    diff_setting(diff, "light", first->light, second->light);
}

/* A struct in one of the two states. */
typedef struct Object {
    const FieldTable *table;
    const uint8_t *bytes;
} Object;

static Object item_of(Object object, const Field *field, uint32_t index)
{
    return (Object){field->members,
                    object.bytes + field->offset + (size_t)index * field_item_size(field)};
}

/* `parent` holds the path to both objects. */
static void diff_members(Diff *diff, Text parent, Object first, Object second)
{
    for (uint32_t f = 0; f < first.table->field_count; f++) {
        const Field *field = &first.table->fields[f];
        const Field *other =
            first.table == second.table ? field : hsim_fields_match(second.table, field);
        for (uint32_t i = 0; other && i < field->count && i < other->count; i++) {
            const Object a = item_of(first, field, i);
            const Object b = item_of(second, other, i);
            if (a.table == b.table && memcmp(a.bytes, b.bytes, field_item_size(field)) == 0)
                continue;
            /* Printing is slow, and past the capacity a difference is only counted. */
            const bool has_room = diff->count < diff->capacity;
            Text path = parent;
            if (has_room)
                hsim_text_print(&path, ".%s", field->name);
            if (has_room && field->count > 1)
                hsim_text_print(&path, "[%" PRIu32 "]", i);
            if (field->type == FIELD_STRUCT)
                diff_members(diff, path, a, b);
            else if (has_room)
                note(diff, diff->path, hsim_number_text(field->type, a.bytes),
                     hsim_number_text(field->type, b.bytes));
            else
                diff->count++;
        }
    }
}

static void diff_table(Diff *diff, const Block *first, uint32_t a, const Block *second, uint32_t b)
{
    const Table *table = &first->layout->tables[a];
    for (uint32_t row = 0; row < block_rows(first, a) && row < block_rows(second, b); row++) {
        Text path = {diff->path, sizeof diff->path, 0};
        hsim_text_print(&path, "%s", table->name);
        diff->bike = 0;
        if (table->per_slot) {
            hsim_text_print(&path, "[%" PRIu32 "]", row);
            const HsimBikeId bike = hsim_block_bike(first, row);
            diff->bike = bike != 0 ? bike : hsim_block_bike(second, row);
        }
        diff_members(diff, path, (Object){table->fields, hsim_block_row(first, a, row)},
                     (Object){second->layout->tables[b].fields, hsim_block_row(second, b, row)});
    }
}

uint32_t hsim_diff_states(const Save *first, const Save *second, HsimDifference *differences,
                          uint32_t capacity)
{
    Diff diff = {.differences = differences, .capacity = differences ? capacity : 0};
    const TextMode host = hsim_text_mode_enter();
    diff_headers(&diff, &first->header, &second->header);
    for (uint32_t a = 0; a < block_table_count(&first->block); a++) {
        const char *name = first->block.layout->tables[a].name;
        for (uint32_t b = 0; b < block_table_count(&second->block); b++) {
            if (strcmp(name, second->block.layout->tables[b].name) == 0)
                diff_table(&diff, &first->block, a, &second->block, b);
        }
    }
    hsim_text_mode_leave(host);
    return diff.count;
}

static HsimStatus open_named(const char *name, const void *bytes, size_t size, Save *save,
                             HsimError *error)
{
    const HsimStatus status = hsim_save_open(bytes, size, save, error);
    if (status != HSIM_OK)
        hsim_error_prefix(error, "%s: ", name);
    return status;
}

HsimStatus hsim_save_diff(const void *first, size_t first_size, const void *second,
                          size_t second_size, HsimDifference *differences, uint32_t capacity,
                          uint32_t *count, HsimError *error)
{
    if (!count)
        return fail_on_null(error, "count");
    Save a;
    Save b;
    HsimStatus status = open_named("first", first, first_size, &a, error);
    if (status == HSIM_OK)
        status = open_named("second", second, second_size, &b, error);
    if (status == HSIM_OK)
        *count = hsim_diff_states(&a, &b, differences, capacity);
    return status;
}
