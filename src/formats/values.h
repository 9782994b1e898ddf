/* The values that more than one part of a track's files is made of. */
#ifndef HSIM_FORMATS_VALUES_H
#define HSIM_FORMATS_VALUES_H

#include "formats/json.h"

#define WORLD_LIMIT_M ((double)HSIM_WORLD_LIMIT_M)

/* The member `key` of `object`, within the world's limit. */
float hsim_read_coordinate(Json object, const char *key);
/* The member `key`, as a width or a height of a gate or a pad. */
float hsim_read_size(Json object, const char *key);
/* Radians; 0 if absent. */
float hsim_read_angle(Json json);
/* {x, y, z}, within the world's limit. */
HsimVec3 hsim_read_vector(Json json);
/* {x, y, z, w}, not all zero; no rotation if absent. It is not normalised. */
HsimQuat hsim_read_rotation(Json json);
extern const char *const hsim_material_names[HSIM_MATERIAL_COUNT];
/* HSIM_MATERIAL_DEFAULT if absent. */
HsimMaterial hsim_read_material(Json json);

/* Leaves out a list of `things` that are not simulated, unless it is empty. */
void hsim_leave_out_list(Json list, const char *things);

#endif
