#include "base/utf8.h"

#define REPLACEMENT_CHARACTER 0xFFFDu

uint32_t hsim_utf8_next(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    const unsigned extra = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    uint32_t character = bytes[0] & (0x3Fu >> extra);
    unsigned found = 0;
    while (found < extra && bytes[found + 1] >> 6 == 2)
        character = character << 6 | (bytes[++found] & 0x3Fu);
    const bool overlong = bytes[0] < 0xC2 || character >> (5 * extra + 1) == 0;
    const bool surrogate = character >> 11 == 0xD800 >> 11;
    if (found < extra || overlong || surrogate || bytes[0] > 0xF4 || character > 0x10FFFF)
        return REPLACEMENT_CHARACTER;
    *text += extra;
    return character;
}

bool hsim_is_printable(uint32_t character)
{
    const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    const bool reorders = (character >= 0x2028 && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    const bool unusable = character >= REPLACEMENT_CHARACTER && character <= 0xFFFF;
    return !control && !reorders && !unusable;
}

void hsim_text_make_safe(char *text)
{
    const char *next = text;
    while (*next) {
        const char *start = next;
        if (!hsim_is_printable(hsim_utf8_next(&next)))
            *text++ = '?';
        else
            while (start < next)
                *text++ = *start++;
    }
    *text = '\0';
}
