#include "formats/gltf/uri.h"

static const char DATA_SCHEME[] = "data:";
static const char BASE64_MARK[] = ";base64,";

/* -1 for any other character. */
static int hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    const int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

const char *hsim_uri_decode_name(JsonReader *reader, const char *name)
{
    char *decoded = hsim_json_allocate(reader, strlen(name) + 1, 1);
    for (char *out = decoded; out && *name; out++) {
        const int high = *name == '%' ? hex_digit(name[1]) : -1;
        const int low = high >= 0 ? hex_digit(name[2]) : -1;
        const bool escaped = low >= 0 && high + low > 0;
        *out = (char)(escaped ? high << 4 | low : *name);
        name += escaped ? 3 : 1;
    }
    return decoded;
}

/* A colon starts a scheme or a drive. Windows drops a step's trailing dots and spaces, so a step
 * that holds nothing else, except for ".", is taken to be "..". A step that starts with a dot is
 * hidden, as the files of a user's keys and settings are. */
static bool is_visible_in_folder(const char *path)
{
    if (*path == '\0' || *path == '/' || strpbrk(path, ":\\"))
        return false;
    for (const char *step = path; *step; step += strspn(step, "/")) {
        const size_t length = strcspn(step, "/");
        if (length > 1 && (*step == '.' || strspn(step, ". ") == length))
            return false;
        step += length;
    }
    return true;
}

/* A replay carries the file, so a model from a stranger must not reach the user's other files. */
const char *hsim_uri_relative_path(Json uri)
{
    const char *path = hsim_uri_decode_name(uri.reader, hsim_json_string(uri));
    if (path && !is_visible_in_folder(path))
        hsim_json_want(uri, "a relative path within the model's folder, with no name that starts "
                            "with a dot, or a data: URI");
    return json_ok(uri) ? path : NULL;
}

bool hsim_uri_is_data(const char *uri)
{
    return strncmp(uri, DATA_SCHEME, strlen(DATA_SCHEME)) == 0;
}

/* -1 for any other character. */
static int base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

const uint8_t *hsim_uri_decode_data(Json uri, size_t *size)
{
    const char *text = hsim_json_string(uri), *mark = strstr(text, BASE64_MARK);
    if (!mark) {
        hsim_json_want(uri, "a data: URI in base64");
        return NULL;
    }
    const char *at = mark + strlen(BASE64_MARK);
    uint8_t *bytes = hsim_json_allocate(uri.reader, strlen(at) / 4 * 3 + 2, 1);
    if (!bytes)
        return NULL;
    uint32_t bits = 0, bit_count = 0;
    *size = 0;
    for (int digit; (digit = base64_digit(*at)) >= 0; at++) {
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    if (at[strspn(at, "=")] != '\0')
        hsim_json_fail(uri, HSIM_ERROR_BAD_TRACK,
                       "character %.0f: wanted a digit of base64, found another",
                       (double)(at - text));
    return json_ok(uri) ? bytes : NULL;
}
