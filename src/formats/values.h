/* Values that both a track's JSON and its model hold. */
#ifndef HSIM_FORMATS_VALUES_H
#define HSIM_FORMATS_VALUES_H

#include "formats/json.h"
#include "ground/solid_def.h"

/* False for NaN. */
static inline bool is_within_world(double x, double y, double z)
{
    return fabs(x) <= WORLD_LIMIT_M && fabs(y) <= WORLD_LIMIT_M && fabs(z) <= WORLD_LIMIT_M;
}

/* The member `key`, as a width or a height of a gate or a pad. */
float hsim_read_size(Json object, const char *key);
/* HSIM_MATERIAL_DEFAULT if absent. */
HsimMaterial hsim_read_material(Json json);

#endif
