/* Reading every field of a save or a command by name, for tools that list, filter or chart them. */
#ifndef HOVERSIM_FIELDS_H
#define HOVERSIM_FIELDS_H

#include "base.h"
#include "command.h"

HSIM_BEGIN_DECLS

typedef enum HsimValueType {
    HSIM_VALUE_BOOL,
    HSIM_VALUE_INTEGER, /**< of up to 32 bits */
    HSIM_VALUE_FLOAT,
    HSIM_VALUE_DOUBLE,
    /** A name, a hash, a 64-bit integer or a number that is not finite. JSON has it as a string. */
    HSIM_VALUE_TEXT
} HsimValueType;

#define HSIM_VALUE_TEXT_SIZE 32

typedef struct HsimValue {
    HsimValueType type;
    double number;                   /**< 0 for a name or a hash; rounded above 2^53 */
    char text[HSIM_VALUE_TEXT_SIZE]; /**< as the library's JSON has it, without quotes */
} HsimValue;

/** Receives one field. `path` is such as "bikes[3].pose.position.x" or "trails[0].x[15]", as in an
 * HsimDifference. Both pointers are valid only during the call. */
typedef void HsimFieldVisitor(void *context, const char *path, const HsimValue *value);

/* ---- Work with commands and fields ---- */

/** Calls a function for each field of a save, with its name and value. The save may be of any
 * behaviour version. Its versions and settings come first, and then its state. A struct's own
 * numbers come before the structs inside it, and free slots are left out. Never allocates. If it
 * fails, `visit` has not been called. */
HSIM_API HsimStatus hsim_save_visit_fields(const void *buffer, size_t size, HsimFieldVisitor *visit,
                                           void *context, HsimError *error);

/** Calls a function for each field of a command, with its name and value. The fields are those that
 * hsim_command_to_json() prints, and each path is a JSON key. */
HSIM_API HsimStatus hsim_command_visit_fields(const HsimCommand *command, HsimFieldVisitor *visit,
                                              void *context, HsimError *error);

HSIM_END_DECLS

#endif
