/* The rings that spread from hard landings. Part of the state block. */
#ifndef HSIM_WATER_WAKES_SPLASHES_H
#define HSIM_WATER_WAKES_SPLASHES_H

#include "schema/fields.h"

typedef struct SplashRing {
    float x, z;
    float amplitude; /* 0 in a free slot. */
    float age;       /* Water seconds. */
} SplashRing;

typedef struct Splashes {
    SplashRing rings[HSIM_MAX_RINGS];
} Splashes;

extern const FieldTable hsim_splashes_fields;

#endif
