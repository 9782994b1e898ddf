/* The checks that the public sampling calls share. */
#ifndef HSIM_WORLD_SAMPLING_H
#define HSIM_WORLD_SAMPLING_H

#include <hoversim.h>

/* Refuses a NULL world, and a NULL list that is not empty. */
HsimStatus hsim_sampling_check_lists(const HsimWorld *world, const void *inputs, const char *name,
                                     const void *results, size_t count, HsimError *error);

/* Refuses a point that is not finite or is past the world's limit, as "name[index]member: ...". */
HsimStatus hsim_sampling_check_point(HsimVec3 point, const char *name, size_t index,
                                     const char *member, HsimError *error);

#endif
