/* Fields as text. All of this runs in text mode. */
#ifndef HSIM_SNAPSHOT_DUMP_H
#define HSIM_SNAPSHOT_DUMP_H

#include "base/error.h"
#include "snapshot/save.h"

/* Text that grows in a caller's buffer, as snprintf()'s does: `length` counts on past the end. */
typedef struct Text {
    char *buffer;
    size_t capacity, length;
} Text;

/* Checks the three arguments that each public call that prints takes. */
HsimStatus hsim_text_check(const char *buffer, size_t capacity, const size_t *length,
                           HsimError *error);
PRINTF_LIKE(2, 3) void hsim_text_print(Text *text, const char *format, ...);

typedef struct Number {
    char text[HSIM_FIELD_VALUE_SIZE];
} Number;

/* The number at `item`, exactly: no two bit patterns give the same text. */
Number hsim_number_text(FieldType type, const void *item);
/* As a JSON number, or as a string where a JSON reader would lose it. */
void hsim_dump_number(Text *text, FieldType type, const void *item);

HsimStatus hsim_dump_save(const Save *save, Text text, size_t *length, HsimError *error);

#endif
