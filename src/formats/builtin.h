/* The JSON of the built-in tracks, which the build turns into C with embed.py. */
#ifndef HSIM_FORMATS_BUILTIN_H
#define HSIM_FORMATS_BUILTIN_H

#include <stddef.h>

typedef struct BuiltinTrack {
    const char *name;
    const unsigned char *json;
    size_t size; /* Without the terminator. */
} BuiltinTrack;

/* The default comes first, and one with no name last. */
extern const BuiltinTrack hsim_builtin_tracks[];

#endif
