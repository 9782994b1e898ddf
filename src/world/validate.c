/* The kernel passes good rows quickly. It may doubt a good one, such as a uint64_t near the top of
 * its range, but never passes a bad one; hsim_fields_check() has the last word on the rest. */
#include "world/validate.h"

#include <float.h>
#include <inttypes.h>

#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

/* Padded bounds read past their struct, so a struct that can end a save must need no padding. */
_Static_assert(sizeof(Splashes) >= MAX_LANES * sizeof(int32_t) &&
                   sizeof(Trail) >= MAX_LANES * sizeof(int32_t),
               "the kernel stays inside a save");

struct Validator {
    Bounds bounds[TABLE_COUNT];
    size_t offsets[TABLE_COUNT];
    void *room;
    int32_t words[];
};

static void bound_word(const Bounds *bounds, uint32_t word, int32_t low, int32_t high)
{
    bounds->flip[word] = -1;
    bounds->high[word] = high;
    bounds->high_flipped[word] = -1 - low;
}

/* The bits of the largest float that is no more than `size`, which is not negative. */
static int32_t float_at_most(double size)
{
    const float near = size < (double)FLT_MAX ? (float)size : FLT_MAX;
    return (int32_t)(float_bits(near) & INT32_MAX) - ((double)near > size);
}

static void bound_float(const Bounds *bounds, uint32_t word, double min, double max)
{
    if (min > 0.0) {
        bound_word(bounds, word, float_at_most(min) + ((double)(float)min != min),
                   float_at_most(max));
    } else if (max >= 0.0) {
        bounds->flip[word] = INT32_MIN;
        bounds->high[word] = float_at_most(max);
        bounds->high_flipped[word] = float_at_most(-min);
    } else {
        bound_word(bounds, word, 1, 0); /* Empty, so the slow check decides. */
    }
}

static void bound_integer(const Bounds *bounds, uint32_t word, double min, double max)
{
    if (min != 0.0 || max < UINT32_MAX)
        bound_word(bounds, word, (int32_t)min, max < INT32_MAX ? (int32_t)max : INT32_MAX);
}

static void bound_wide(const Bounds *bounds, uint32_t word, double min, double max)
{
    bound_integer(bounds, word, min, max);
    if (max < 0x1p64)
        bound_integer(bounds, word + 1, 0.0, max < 0x1p32 ? 0.0 : max * 0x1p-32 - 1.0);
}

static void bound_members(const Bounds *bounds, const FieldTable *table, uint32_t offset)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        const uint32_t at = offset + field->offset;
        const uint32_t first = at / sizeof(int32_t);
        if (field->type == FIELD_STRUCT)
            bound_members(bounds, field->members, at);
        else if (field->type == FIELD_FLOAT)
            bound_float(bounds, first, field->min, field->max);
        else if (field->type == FIELD_UINT64)
            bound_wide(bounds, first, field->min, field->max);
        else
            bound_integer(bounds, first, field->min, field->max);

        /* The rest of an array repeats its first item. */
        const uint32_t step = field_item_size(field) / sizeof(int32_t);
        for (uint32_t word = first + step; word < first + field->count * step; word++) {
            bounds->flip[word] = bounds->flip[word - step];
            bounds->high_flipped[word] = bounds->high_flipped[word - step];
            bounds->high[word] = bounds->high[word - step];
        }
    }
}

static uint32_t padded_word_count(uint32_t table)
{
    const uint32_t count = hsim_layout.tables[table].fields->size / sizeof(int32_t);
    return count > MAX_LANES ? count : MAX_LANES;
}

Validator *hsim_validator_create(const HsimWorld *world, HsimError *error)
{
    size_t size = sizeof(Validator) + hsim_world_save_size(world);
    for (uint32_t table = 0; table < TABLE_COUNT; table++)
        size += 3 * sizeof(int32_t) * padded_word_count(table);
    Validator *validator = hsim_allocate(&world->def.allocator, 1, size, error);
    if (!validator)
        return NULL;

    const Block shape = {.layout = &hsim_layout, .max_bikes = world->def.max_bikes};
    int32_t *words = validator->words;
    for (uint32_t table = 0; table < TABLE_COUNT; table++) {
        const size_t count = padded_word_count(table);
        const Bounds bounds = {words, words + count, words + 2 * count, (uint32_t)count};
        for (uint32_t word = 0; word < count; word++)
            bound_word(&bounds, word, INT32_MIN, INT32_MAX);
        bound_members(&bounds, hsim_layout.tables[table].fields, 0);
        validator->bounds[table] = bounds;
        validator->offsets[table] = hsim_block_offset(&shape, table);
        words += 3 * count;
    }
    validator->room = words;
    return validator;
}

void hsim_validator_destroy(Validator *validator, const HsimAllocator *allocator)
{
    hsim_release(allocator, validator);
}

void *hsim_validator_room(Validator *validator)
{
    return validator->room;
}

/* hsim_block_row(), without adding up the tables before. */
static const uint8_t *row_of(const HsimWorld *world, const Block *block, uint32_t table, size_t row)
{
    return block->bytes + world->validator->offsets[table] +
           row * hsim_layout.tables[table].fields->size;
}

static HsimStatus check_ranges(const HsimWorld *world, const Block *block, uint32_t index,
                               uint32_t first, uint32_t count, HsimError *error)
{
    const Table *table = &hsim_layout.tables[index];
    const uint8_t *rows = row_of(world, block, index, first);
    const size_t stride = table->fields->size;
    const Bounds *bounds = &world->validator->bounds[index];
    if (bounds_kernels(world->def.simd)->hold(bounds, rows, stride, count))
        return HSIM_OK;
    for (uint32_t row = 0; row < count; row++) {
        if (hsim_fields_check(table->fields, rows + row * stride, "", error) == HSIM_OK)
            continue;
        if (table->per_slot)
            hsim_error_prefix(error, "[%" PRIu32 "]", first + row);
        hsim_error_prefix(error, "%s", table->name);
        return HSIM_ERROR_BAD_SAVE;
    }
    return HSIM_OK;
}

static HsimStatus check_free(const HsimWorld *world, const Block *block, uint32_t index,
                             uint32_t first, uint32_t count, HsimError *error)
{
    const Table *table = &hsim_layout.tables[index];
    const size_t size = table->fields->size;
    const uint8_t *row = row_of(world, block, index, first);
    for (uint32_t slot = first; slot < first + count; slot++, row += size) {
        if (row[0] != 0 || memcmp(row, row + 1, size - 1) != 0)
            return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                             "%s[%" PRIu32
                             "]: wanted only zeros in a free slot, found other values",
                             table->name, slot);
    }
    return HSIM_OK;
}

static HsimBikeId id_in(const uint8_t *bikes, uint32_t slot)
{
    HsimBikeId bike;
    memcpy(&bike, bikes + slot * sizeof(Bike), sizeof bike);
    return bike;
}

/* Takes the slots in runs that are all free or all in use. */
static HsimStatus check_slots(const HsimWorld *world, const Block *block, HsimError *error)
{
    const uint8_t *bikes = row_of(world, block, TABLE_BIKES, 0);
    HsimStatus status = HSIM_OK;
    for (uint32_t first = 0, end = 0; status == HSIM_OK && first < block->max_bikes; first = end) {
        const bool in_use = id_in(bikes, first) != 0;
        while (end < block->max_bikes && (id_in(bikes, end) != 0) == in_use)
            end++;
        for (uint32_t table = 0; status == HSIM_OK && table < block_table_count(block); table++) {
            if (hsim_layout.tables[table].per_slot)
                status = in_use ? check_ranges(world, block, table, first, end - first, error)
                                : check_free(world, block, table, first, end - first, error);
        }
    }
    return status;
}

/* What no single field can show: that ids fit their slots, and the race fits the track. */
static HsimStatus check_links(const HsimWorld *world, const Block *block, HsimError *error)
{
    Race race;
    memcpy(&race, row_of(world, block, TABLE_RACE, 0), sizeof race);
    const uint8_t *bikes = row_of(world, block, TABLE_BIKES, 0);
    const uint8_t *racers = row_of(world, block, TABLE_RACERS, 0);
    for (uint32_t slot = 0; slot < block->max_bikes; slot++) {
        const HsimBikeId bike = id_in(bikes, slot);
        if (bike != 0 && (slot_of(bike) != slot || bike >> SLOT_BITS == 0))
            return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                             "bikes[%" PRIu32 "].id: wanted this slot and a generation above 0, "
                             "found slot %" PRIu32 " and generation %" PRIu32,
                             slot, slot_of(bike), bike >> SLOT_BITS);
        Racer racer;
        memcpy(&racer, racers + slot * sizeof racer, sizeof racer);
        if (hsim_race_check(&race, &racer, world->def.track, error) != HSIM_OK) {
            hsim_error_prefix(error, "slot %" PRIu32 ": ", slot);
            return HSIM_ERROR_BAD_SAVE;
        }
    }
    return HSIM_OK;
}

HsimStatus hsim_validate(const HsimWorld *world, const Block *block, HsimError *error)
{
    HsimStatus status = HSIM_OK;
    for (uint32_t table = 0; status == HSIM_OK && table < TABLE_COUNT; table++) {
        if (!hsim_layout.tables[table].per_slot)
            status = check_ranges(world, block, table, 0, 1, error);
    }
    if (status == HSIM_OK)
        status = check_slots(world, block, error);
    if (status == HSIM_OK)
        status = check_links(world, block, error);
    return status == HSIM_OK ? HSIM_OK : fail_as(error, status);
}
