/* The checks that the parts of a track share. Each says whether its subject is sound, and if not
 * fills `error` with a message that starts with `name`. */
#ifndef HSIM_SCHEMA_CHECK_H
#define HSIM_SCHEMA_CHECK_H

#include "base/error.h"
#include "math/geometry.h"

/* It is what a C struct holds when its rotation is left out, so the message gives the cure. */
#define ZERO_ROTATION_MESSAGE                                                                      \
    "wanted a quaternion with some length, found all zeros; w = 1 leaves a thing unturned"

static inline bool in_range(HsimError *error, const char *name, double value, double low,
                            double high)
{
    return hsim_check_range(error, name, value, low, high) == HSIM_OK;
}

bool hsim_vector_in_range(HsimError *error, const char *name, HsimVec3 v, float low, float high);

static inline bool point_in_world(HsimError *error, const char *name, HsimVec3 point)
{
    return vec_within(point, HSIM_WORLD_LIMIT_M) ||
           hsim_vector_in_range(error, name, point, -HSIM_WORLD_LIMIT_M, HSIM_WORLD_LIMIT_M);
}

/* Finite, and of any length but zero. */
bool hsim_is_rotation(HsimError *error, const char *name, HsimQuat q);

#endif
