/* Changes that keep an input well formed, and push one value in it to an edge. */
#include <cJSON.h>
#include <float.h>

#include "fuzz/fuzz.h"
#include "replay/flat_fields.h"
#include "snapshot/save.h"

static bool one_in(Random *random, uint32_t count)
{
    return random_below(random, count) == 0;
}

static double edge_number(Random *random, double present)
{
    static const double EDGES[] = {0,   1e-320, 1e-40, 1e-20, 1e-6,    1e-3,       0.01, 0.1,
                                   0.5, 1,      2,     3,     12,      16,         100,  256,
                                   1e3, 9999,   1e4,   2e4,   1000000, UINT32_MAX, 1e19, FLT_MAX};
    if (one_in(random, 3))
        return present + (double)random_between(random, -4, 4);
    const double edge = one_in(random, 30) ? DBL_MAX : EDGES[random_below(random, COUNT_OF(EDGES))];
    return one_in(random, 4) ? -edge : edge;
}

/* Picks any item under `parent` with equal chance. */
typedef struct Pick {
    cJSON *parent, *item;
    uint32_t seen;
} Pick;

static void pick_under(cJSON *parent, Pick *pick, Random *random)
{
    for (cJSON *item = parent->child; item; item = item->next) {
        if (one_in(random, ++pick->seen))
            *pick = (Pick){parent, item, pick->seen};
        pick_under(item, pick, random);
    }
}

static void change_item(cJSON *root, Random *random)
{
    Pick pick = {0}, other = {0};
    pick_under(root, &pick, random);
    pick_under(root, &other, random);
    if (!pick.item)
        return;
    if (cJSON_IsNumber(pick.item) && !one_in(random, 8)) {
        cJSON_SetNumberHelper(pick.item, edge_number(random, pick.item->valuedouble));
    } else if (one_in(random, 3)) {
        cJSON_Delete(cJSON_DetachItemViaPointer(pick.parent, pick.item));
    } else if (cJSON_IsArray(pick.parent)) {
        cJSON_AddItemToArray(pick.parent, cJSON_Duplicate(pick.item, true));
    } else {
        cJSON_ReplaceItemInObjectCaseSensitive(pick.parent, pick.item->string,
                                               cJSON_Duplicate(other.item, true));
    }
}

size_t mutate_json(uint8_t *data, size_t size, size_t capacity, Random *random)
{
    cJSON *root = one_in(random, 2) ? cJSON_ParseWithLength((const char *)data, size) : NULL;
    if (!root)
        return LLVMFuzzerMutate(data, size, capacity);
    do
        change_item(root, random);
    while (one_in(random, 2));
    char *text = cJSON_PrintUnformatted(root);
    if (strlen(text) <= capacity) {
        size = strlen(text);
        memcpy(data, text, size);
    }
    free(text);
    cJSON_Delete(root);
    return size;
}

size_t mutate_numbers(uint8_t *data, size_t size, size_t capacity, Random *random)
{
    if (size < sizeof(double) || one_in(random, 2))
        return LLVMFuzzerMutate(data, size, capacity);
    uint8_t *at = data + random_below(random, (uint32_t)(size - sizeof(double) + 1));
    const double number = one_in(random, 20) ? (double)NAN : edge_number(random, 0);
    if (one_in(random, 2))
        memcpy(at, &number, sizeof number);
    else
        memcpy(at, &(float){(float)number}, sizeof(float));
    return size;
}

static void set_in_range(uint8_t *at, const Field *field, Random *random)
{
    double value = edge_number(random, 0);
    if (one_in(random, 2))
        value = one_in(random, 2) ? field->min : field->max;
    value = fmin(fmax(value, field->min), field->max);
    if (field->type == FIELD_FLOAT)
        memcpy(at, &(float){(float)value}, sizeof(float));
    else if (field->type == FIELD_UINT64)
        memcpy(at, &(uint64_t){value < 0x1p64 ? (uint64_t)value : UINT64_MAX}, sizeof(uint64_t));
    else
        memcpy(at, &(uint32_t){(uint32_t)(int64_t)value}, sizeof(uint32_t));
}

size_t mutate_save(uint8_t *data, size_t size, size_t capacity, Random *random)
{
    Save save;
    reseal_saves((Bytes){data, size});
    if (one_in(random, 2) || hsim_save_open(data, size, HSIM_SIMD_SCALAR, &save, NULL) != HSIM_OK ||
        save.block.layout != &hsim_layout)
        return LLVMFuzzerMutate(data, size, capacity);
    /* Flattening is slow, and most inputs in a row have one shape. */
    static StateBlock shape;
    static FlatFieldList fields;
    if (memcmp(shape.rows, save.block.rows, sizeof shape.rows) != 0) {
        free(fields.items);
        shape = save.block;
        fields = flatten_state(shape);
    }
    do {
        const FlatField *flat = &fields.items[random_below(random, (uint32_t)fields.count)];
        set_in_range((uint8_t *)save.block.bytes + flat->offset, flat->field, random);
    } while (!one_in(random, 4));
    return size;
}

size_t mutate_span(Bytes file, size_t capacity, size_t length_at, size_t start, Mutator *mutate,
                   Random *random)
{
    uint32_t length = 0;
    if (start <= file.size)
        memcpy(&length, file.data + length_at, sizeof length);
    if (length == 0 || length > file.size - start)
        return LLVMFuzzerMutate(file.data, file.size, capacity);
    uint8_t *span = file.data + start;
    const size_t rest = file.size - start - length;
    memmove(file.data + capacity - rest, span + length, rest);
    length = (uint32_t)mutate(span, length, capacity - rest - start, random);
    memmove(span + length, file.data + capacity - rest, rest);
    memcpy(file.data + length_at, &length, sizeof length);
    return start + length + rest;
}

void reseal_saves(Bytes bytes)
{
    uint8_t *const end = bytes.data + bytes.size;
    SaveHeader header;
    for (uint8_t *at = bytes.data; (at = memchr(at, *HSIM_SAVE_MAGIC, (size_t)(end - at))); at++) {
        if ((size_t)(end - at) < SAVE_PREFIX_SIZE)
            return;
        memcpy(&header, at, SAVE_PREFIX_SIZE);
        if (memcmp(header.magic, HSIM_SAVE_MAGIC, sizeof header.magic) == 0 &&
            header.body_size <= (size_t)(end - at) - SAVE_PREFIX_SIZE)
            reseal((Bytes){at, SAVE_PREFIX_SIZE + header.body_size});
    }
}
