/* The kernel passes good rows quickly. It may doubt a good one, such as a uint64_t near the top of
 * its range, but never passes a bad one; hsim_fields_check() has the last word on the rest. */
#include "snapshot/validate.h"

#include <float.h>
#include <inttypes.h>

#include "base/error.h"
#include "base/memory.h"
#include "snapshot/state.h"

/* Padded bounds read past their struct, so a struct that can end a save must need no padding. */
_Static_assert(sizeof(Splashes) >= MAX_LANES * sizeof(int32_t) &&
                   sizeof(Trail) >= MAX_LANES * sizeof(int32_t),
               "the kernel stays inside a save");

struct Validator {
    WordBounds bounds[TABLE_COUNT];
    uint32_t rows[MAX_TABLES];
    /* From the layout, where each is three pointers away. */
    uint32_t row_sizes[TABLE_COUNT];
    bool per_bike[TABLE_COUNT];
    const BoundsKernels *kernels;
    const HsimWorldDef *def;
    int32_t words[];
};

static void bound_word(const WordBounds *bounds, uint32_t word, int32_t low, int32_t high)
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

static void bound_float(const WordBounds *bounds, uint32_t word, double min, double max)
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

static void bound_integer(const WordBounds *bounds, uint32_t word, double min, double max)
{
    if (min != 0.0 || max < UINT32_MAX)
        bound_word(bounds, word, (int32_t)min, max < INT32_MAX ? (int32_t)max : INT32_MAX);
}

static void bound_uint64(const WordBounds *bounds, uint32_t word, double min, double max)
{
    bound_integer(bounds, word, min, max);
    if (max < 0x1p64)
        bound_integer(bounds, word + 1, 0.0, max < 0x1p32 ? 0.0 : max * 0x1p-32 - 1.0);
}

static void bound_members(const WordBounds *bounds, const FieldTable *table, uint32_t offset)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        const uint32_t at = offset + field->offset;
        const uint32_t first = at / sizeof(int32_t);
        if (field->type == FIELD_STRUCT)
            bound_members(bounds, field->members, at);
        else if (field->type == FIELD_FLOAT)
            bound_float(bounds, first, field->min, field->max);
        else if (field->type == FIELD_UINT64)
            bound_uint64(bounds, first, field->min, field->max);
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
    const uint32_t count = hsim_layout.tables[table]->fields->size / sizeof(int32_t);
    return count > MAX_LANES ? count : MAX_LANES;
}

Validator *hsim_validator_create(const HsimWorldDef *def, HsimError *error)
{
    size_t size = sizeof(Validator);
    for (uint32_t table = 0; table < TABLE_COUNT; table++)
        size += 3 * sizeof(int32_t) * padded_word_count(table);
    Validator *validator = hsim_allocate(&def->allocator, 1, size, error);
    if (!validator)
        return NULL;

    const StateBlock shape = hsim_state_block(def, NULL);
    memcpy(validator->rows, shape.rows, sizeof shape.rows);
    validator->def = def;
    validator->kernels = bounds_kernels(def->simd);
    int32_t *words = validator->words;
    for (uint32_t table = 0; table < TABLE_COUNT; table++) {
        const size_t count = padded_word_count(table);
        const WordBounds bounds = {words, words + count, words + 2 * count, (uint32_t)count};
        for (uint32_t word = 0; word < count; word++)
            bound_word(&bounds, word, INT32_MIN, INT32_MAX);
        bound_members(&bounds, hsim_layout.tables[table]->fields, 0);
        validator->bounds[table] = bounds;
        validator->row_sizes[table] = hsim_layout.tables[table]->fields->size;
        validator->per_bike[table] = hsim_layout.tables[table]->kind == TABLE_PER_BIKE;
        words += 3 * count;
    }
    return validator;
}

static HsimStatus check_rows(const StateBlock *block, uint32_t table, uint32_t first, uint32_t end,
                             HsimError *error)
{
    HsimStatus status = HSIM_OK;
    for (uint32_t row = first; status == HSIM_OK && row < end; row++)
        status = hsim_block_check_row(block, table, row, error);
    return status;
}

static inline HsimStatus check_ranges(const Validator *validator, const StateBlock *block,
                                      uint32_t table, uint32_t first, uint32_t end,
                                      HsimError *error)
{
    const size_t size = validator->row_sizes[table];
    const uint8_t *rows = block->bytes + block->offsets[table] + first * size;
    return validator->kernels->hold(&validator->bounds[table], rows, size, end - first)
               ? HSIM_OK
               : check_rows(block, table, first, end, error);
}

static HsimStatus check_free(const StateBlock *block, uint32_t index, uint32_t first, uint32_t end,
                             HsimError *error)
{
    const Table *table = hsim_layout.tables[index];
    for (uint32_t slot = first; slot < end; slot++) {
        const uint8_t *row = block_row(block, index, slot);
        if (row[0] != 0 || memcmp(row, row + 1, table->fields->size - 1) != 0)
            return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                             "%s[%" PRIu32
                             "]: wanted only zeros in a free slot, found other values",
                             table->name, slot);
    }
    return HSIM_OK;
}

/* As block_bike(), but quicker for knowing the layout. */
static HsimBikeId id_in_slot(const StateBlock *block, uint32_t slot)
{
    HsimBikeId bike;
    memcpy(&bike, block->bytes + block->offsets[TABLE_bikes] + slot * sizeof(Bike), sizeof bike);
    return bike;
}

/* Takes the slots in runs that are all free or all in use. */
static HsimStatus check_slots(const Validator *validator, const StateBlock *block, HsimError *error)
{
    const uint32_t slots = block->rows[TABLE_bikes];
    HsimStatus status = HSIM_OK;
    for (uint32_t first = 0, end = 0; status == HSIM_OK && first < slots; first = end) {
        const bool in_use = id_in_slot(block, first) != 0;
        while (end < slots && (id_in_slot(block, end) != 0) == in_use)
            end++;
        for (uint32_t table = 0; status == HSIM_OK && table < TABLE_COUNT; table++) {
            if (validator->per_bike[table] && block->rows[table] > 0)
                status = in_use ? check_ranges(validator, block, table, first, end, error)
                                : check_free(block, table, first, end, error);
        }
    }
    return status;
}

/* What no single field can show: that ids fit their slots, and the race fits the track. */
static HsimStatus check_links(const HsimTrack *track, const StateBlock *block, HsimError *error)
{
    Race race;
    memcpy(&race, block_row(block, TABLE_race, 0), sizeof race);
    const uint8_t *racers = block_row(block, TABLE_racers, 0);
    for (uint32_t slot = 0; slot < block->rows[TABLE_bikes]; slot++) {
        const HsimBikeId bike = id_in_slot(block, slot);
        if (bike != 0 && (slot_of(bike) != slot || bike >> SLOT_BITS == 0))
            return hsim_fail(error, HSIM_ERROR_BAD_SAVE,
                             "bikes[%" PRIu32 "].id: wanted this slot and a generation above 0, "
                             "found slot %" PRIu32 " and generation %" PRIu32,
                             slot, slot_of(bike), bike >> SLOT_BITS);
        Racer racer;
        memcpy(&racer, racers + slot * sizeof racer, sizeof racer);
        if (hsim_race_check(&race, &racer, track, error) != HSIM_OK) {
            hsim_error_prefix(error, "slot %" PRIu32 ": ", slot);
            return HSIM_ERROR_BAD_SAVE;
        }
    }
    return HSIM_OK;
}

/* A table that is no bike's: its length is that of the world's own, and its rows are in range. */
static HsimStatus check_table(const Validator *validator, const StateBlock *block, uint32_t table,
                              HsimError *error)
{
    const uint32_t rows = block->rows[table];
    if (rows != validator->rows[table])
        return hsim_fail(error, HSIM_ERROR_BAD_SAVE, "%s: wanted %" PRIu32 " rows, found %" PRIu32,
                         hsim_layout.tables[table]->name, validator->rows[table], rows);
    return rows > 0 ? check_ranges(validator, block, table, 0, rows, error) : HSIM_OK;
}

HsimStatus hsim_validate(const Validator *validator, const StateBlock *block, HsimError *error)
{
    HsimStatus status = HSIM_OK;
    for (uint32_t table = 0; status == HSIM_OK && table < TABLE_COUNT; table++) {
        if (!validator->per_bike[table])
            status = check_table(validator, block, table, error);
    }
    if (status == HSIM_OK)
        status = check_slots(validator, block, error);
    return status == HSIM_OK ? check_links(validator->def->track, block, error) : status;
}
