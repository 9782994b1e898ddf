/* Tables and fields are paired by name, so the two states may be of different layouts. */
#include "snapshot/diff.h"

#include <stdio.h>

#include "base/error.h"
#include "base/simd.h"
#include "base/text_mode.h"
#include "snapshot/field_text.h"

typedef struct DiffState {
    HsimDifference *differences;
    uint32_t capacity, count;
    HsimBikeId bike;
} DiffState;

static void note(DiffState *diff, const char *field, HsimValue first, HsimValue second)
{
    if (diff->count < diff->capacity) {
        HsimDifference *difference = &diff->differences[diff->count];
        *difference = (HsimDifference){.bike = diff->bike};
        snprintf(difference->field, sizeof difference->field, "%s", field);
        snprintf(difference->first, sizeof difference->first, "%.*s", HSIM_FIELD_VALUE_SIZE - 1,
                 first.text);
        snprintf(difference->second, sizeof difference->second, "%.*s", HSIM_FIELD_VALUE_SIZE - 1,
                 second.text);
    }
    diff->count++;
}

static void diff_setting(DiffState *diff, const char *name, uint32_t first, uint32_t second)
{
    if (first != second)
        note(diff, name, hsim_value_of_integer(first), hsim_value_of_integer(second));
}

static void diff_headers(DiffState *diff, const SaveHeader *first, const SaveHeader *second)
{
    diff_setting(diff, "behaviour_version", first->behaviour_version, second->behaviour_version);
    diff_setting(diff, "layout_version", first->layout_version, second->layout_version);
    if (first->track_hash != second->track_hash)
        note(diff, "track_hash", hsim_value_of_hash(first->track_hash),
             hsim_value_of_hash(second->track_hash));
    if (first->format_version > 1 && second->format_version > 1 &&
        first->extended_hash != second->extended_hash)
        note(diff, "track_extended_hash", hsim_value_of_hash(first->extended_hash),
             hsim_value_of_hash(second->extended_hash));
    diff_setting(diff, "tick_rate", first->tick_rate, second->tick_rate);
    diff_setting(diff, "max_bikes", first->max_bikes, second->max_bikes);
    diff_setting(diff, "light", first->light, second->light);
}

/* A struct in one of the two states. */
typedef struct DiffItem {
    const FieldTable *table;
    const uint8_t *bytes;
} DiffItem;

static DiffItem item_of(DiffItem object, const Field *field, uint32_t index)
{
    return (DiffItem){field->members, object.bytes + field_item_offset(field, index)};
}

/* `parent` holds the path to both objects. */
static void diff_members(DiffState *diff, const char *parent, DiffItem first, DiffItem second)
{
    for (uint32_t f = 0; f < first.table->field_count; f++) {
        const Field *field = &first.table->fields[f];
        const Field *other =
            first.table == second.table ? field : hsim_fields_match(second.table, field);
        for (uint32_t i = 0; other && i < field->count && i < other->count; i++) {
            const DiffItem a = item_of(first, field, i);
            const DiffItem b = item_of(second, other, i);
            if (a.table == b.table && memcmp(a.bytes, b.bytes, field_item_size(field)) == 0)
                continue;
            /* Printing is slow, and past the capacity a difference is only counted. */
            const bool has_room = diff->count < diff->capacity;
            const FieldPath path = has_room
                                       ? hsim_field_path(parent, field->name, field->count > 1, i)
                                       : (FieldPath){""};
            if (field->type == FIELD_STRUCT)
                diff_members(diff, path.text, a, b);
            else if (has_room)
                note(diff, path.text, hsim_value_of_field(field->type, a.bytes),
                     hsim_value_of_field(field->type, b.bytes));
            else
                diff->count++;
        }
    }
}

static void diff_table(DiffState *diff, const StateBlock *first, uint32_t a,
                       const StateBlock *second, uint32_t b)
{
    const Table *table = first->layout->tables[a];
    for (uint32_t row = 0; row < first->rows[a] && row < second->rows[b]; row++) {
        const FieldPath path = hsim_field_path("", table->name, table->kind != TABLE_SINGLE, row);
        diff->bike = 0;
        if (table->kind == TABLE_PER_BIKE) {
            const HsimBikeId bike = block_bike(first, row);
            diff->bike = bike != 0 ? bike : block_bike(second, row);
        }
        diff_members(diff, path.text, (DiffItem){table->fields, block_row(first, a, row)},
                     (DiffItem){second->layout->tables[b]->fields, block_row(second, b, row)});
    }
}

uint32_t hsim_diff_states(const Save *first, const Save *second, HsimDifference *differences,
                          uint32_t capacity)
{
    DiffState diff = {.differences = differences, .capacity = differences ? capacity : 0};
    const TextMode host = hsim_text_mode_enter();
    diff_headers(&diff, &first->header, &second->header);
    const Layout *layout = first->block.layout;
    for (uint32_t a = 0; a < layout->table_count; a++) {
        const uint32_t b = hsim_layout_find_table(second->block.layout, layout->tables[a]->name);
        if (b < second->block.layout->table_count)
            diff_table(&diff, &first->block, a, &second->block, b);
    }
    hsim_text_mode_leave(host);
    return diff.count;
}

static HsimStatus open_named(const char *name, const void *bytes, size_t size, Save *save,
                             HsimError *error)
{
    const HsimStatus status = hsim_save_open(bytes, size, hsim_simd_widest(), save, error);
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
