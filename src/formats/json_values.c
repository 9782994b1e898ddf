/* Members, lists and single values. */
#include "formats/json.h"

#include <cJSON.h>
#include <stdio.h>

#include "math/precise.h"

void *hsim_json_allocate(JsonReader *reader, size_t count, size_t item_size)
{
    if (reader->status != HSIM_OK)
        return NULL;
    void *items = hsim_arena_allocate(reader->arena, count, item_size, reader->error);
    if (!items)
        reader->status = HSIM_ERROR_NO_MEMORY;
    return items;
}

const char *hsim_json_keep_text(JsonReader *reader, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = hsim_json_allocate(reader, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

Json hsim_json_get(Json object, const char *key)
{
    if (!cJSON_IsObject(object.item))
        return (Json){.reader = object.reader};
    return (Json){object.reader, cJSON_GetObjectItemCaseSensitive(object.item, key), object.item,
                  key};
}

bool hsim_json_expect_object(Json json)
{
    if (!cJSON_IsObject(json.item))
        hsim_json_want(json, "an object");
    return json_ok(json);
}

Json hsim_json_get_path(Json object, const char *path)
{
    for (const char *dot; (dot = strchr(path, '.')) != NULL; path = dot + 1) {
        char key[NORMALISED_WORD_SIZE] = "";
        ASSERT((size_t)(dot - path) < sizeof key);
        object = hsim_json_get(object, memcpy(key, path, (size_t)(dot - path)));
        if (!hsim_json_given(object) || !hsim_json_expect_object(object))
            return (Json){.reader = object.reader};
    }
    return *path ? hsim_json_get(object, path) : object;
}

bool hsim_json_given(Json json)
{
    return json.item && !cJSON_IsNull(json.item);
}

bool hsim_json_is_object(Json json)
{
    return cJSON_IsObject(json.item);
}

bool hsim_json_is_list(Json json)
{
    return cJSON_IsArray(json.item);
}

bool hsim_json_is_text(Json json, const char *text)
{
    return cJSON_IsString(json.item) && strcmp(json.item->valuestring, text) == 0;
}

uint32_t hsim_json_length(Json list, uint32_t fewest, uint32_t most)
{
    if (!json_ok(list) || (fewest == 0 && !hsim_json_given(list)))
        return 0;
    const uint32_t length = (uint32_t)cJSON_GetArraySize(list.item);
    if (!hsim_json_is_list(list) && fewest == 0)
        hsim_json_want(list, "a list");
    else if (!hsim_json_is_list(list) || length < fewest)
        hsim_json_want(list, "a list of %u or more", fewest);
    else if (length > most)
        hsim_json_fail(list, HSIM_ERROR_LIMIT, "wanted a list of at most %u, found a list of %u",
                       most, length);
    return json_ok(list) ? length : 0;
}

Json hsim_json_first(Json list)
{
    const bool walkable = json_ok(list) && hsim_json_is_list(list);
    return (Json){.reader = list.reader, .item = walkable ? list.item->child : NULL};
}

Json hsim_json_next(Json item)
{
    return (Json){.reader = item.reader, .item = json_ok(item) ? item.item->next : NULL};
}

void *hsim_json_list(Json list, uint32_t fewest, uint32_t most, size_t item_size,
                     JsonItemReader *read_item, uint32_t *count)
{
    const uint32_t length = hsim_json_length(list, fewest, most);
    char *items = length ? hsim_json_allocate(list.reader, length, item_size) : NULL;
    char *item = items;
    for (Json json = hsim_json_first(list); item && json.item; json = hsim_json_next(json)) {
        read_item(json, item);
        item += item_size;
    }
    *count = json_ok(list) ? length : 0;
    return items;
}

void hsim_json_numbers(Json list, uint32_t fewest, uint32_t most, double limit, double *numbers)
{
    const uint32_t length = hsim_json_is_list(list) ? (uint32_t)cJSON_GetArraySize(list.item) : 0;
    if (fewest == most && length != most)
        hsim_json_want(list, "a list of %u numbers", most);
    else if (length < fewest || length > most)
        hsim_json_want(list, "a list of %u to %u numbers", fewest, most);
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json))
        *numbers++ = hsim_json_number(json, -limit, limit);
}

static bool is_number_in(Json json, double low, double high)
{
    return cJSON_IsNumber(json.item) && json.item->valuedouble >= low &&
           json.item->valuedouble <= high;
}

double hsim_json_number(Json json, double low, double high)
{
    if (is_number_in(json, low, high))
        return json.item->valuedouble + 0.0; /* Which turns -0 into 0. */
    if (low <= -(double)FLT_MAX && !is_number_in(json, -ANY_NUMBER, ANY_NUMBER))
        hsim_json_want(json, "a number");
    else
        hsim_json_want(json, "a number from %.7g to %.7g", low, high);
    return low > 0.0 ? low : 0.0;
}

double hsim_json_number_or(Json json, double low, double high, double fallback)
{
    return json.item ? hsim_json_number(json, low, high) : fallback;
}

double hsim_json_any_number(Json json)
{
    return hsim_json_number(json, -ANY_NUMBER, ANY_NUMBER);
}

double hsim_json_positive(Json json, double high)
{
    if (is_number_in(json, DBL_MIN, high))
        return json.item->valuedouble;
    if (is_number_in(json, high, ANY_NUMBER))
        hsim_json_want(json, "a number above 0 and at most %.7g", high);
    else
        hsim_json_want(json, "a number above 0");
    return 1.0;
}

double hsim_json_size(Json json, double low, double high)
{
    const double size = hsim_json_positive(json, high);
    /* A float's least value is a little off the decimal one that a file may give. */
    return (float)size == (float)low ? size : hsim_json_clamp(json, size, low, high);
}

double hsim_json_clamp(Json json, double value, double low, double high)
{
    const double clamped = value < low ? low : value > high ? high : value;
    if (clamped != value)
        hsim_json_note_clamped(json, clamped);
    return clamped;
}

uint64_t hsim_json_integer(Json json, uint64_t low, uint64_t high)
{
    if (is_number_in(json, (double)low, (double)high) &&
        json.item->valuedouble == round_d(json.item->valuedouble))
        return (uint64_t)json.item->valuedouble;
    hsim_json_want(json, "a whole number from %.0f to %.0f", (double)low, (double)high);
    return low;
}

uint64_t hsim_json_integer_or(Json json, uint64_t low, uint64_t high, uint64_t fallback)
{
    return json.item ? hsim_json_integer(json, low, high) : fallback;
}

bool hsim_json_flag(Json json)
{
    if (json.item && !cJSON_IsBool(json.item))
        hsim_json_want(json, "true or false");
    return cJSON_IsTrue(json.item);
}

const char *hsim_json_string(Json json)
{
    if (cJSON_IsString(json.item))
        return json.item->valuestring;
    hsim_json_want(json, "a string");
    return "";
}

const char *hsim_json_string_or(Json json, const char *fallback)
{
    return json.item ? hsim_json_string(json) : fallback;
}

uint32_t hsim_json_choice(Json json, const char *const *names, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (hsim_json_is_text(json, names[i]))
            return i;
    }
    char list[HSIM_MESSAGE_SIZE] = "";
    for (uint32_t i = 0; i < count; i++) {
        const size_t used = strlen(list);
        const char *joint = i + 1 < count ? ", " : " or ";
        snprintf(list + used, sizeof list - used, "%s\"%s\"", i ? joint : "", names[i]);
    }
    hsim_json_want(json, "%s", list);
    return 0;
}
