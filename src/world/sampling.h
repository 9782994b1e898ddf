/* The checks that the public sampling calls share. */
#ifndef HSIM_WORLD_SAMPLING_H
#define HSIM_WORLD_SAMPLING_H

#include "math/geometry.h"

/* Refuses a NULL world, and a NULL list that is not empty. */
HsimStatus hsim_sampling_check_lists(const HsimWorld *world, const void *inputs, const char *name,
                                     const void *results, size_t count, HsimError *error);

/* Refuses a point that is not finite or is past the world's limit, as "name[index]member: ...". */
HsimStatus hsim_sampling_check_point(HsimVec3 point, const char *name, size_t index,
                                     const char *member, HsimError *error);

static inline bool ray_is_sound(const HsimRay *ray)
{
    const HsimVec3 direction = ray->direction;
    return vec_within(ray->origin, HSIM_WORLD_LIMIT_M) && vec_within(direction, FLT_MAX) &&
           (direction.y != 0.0f || direction.x != 0.0f || direction.z != 0.0f) &&
           ray->max_distance >= 0.0f;
}

/* For messages: a list's name, and the paths from one of its items to the ray and to its origin. */
typedef struct RayNames {
    const char *list, *ray, *origin;
} RayNames;

/* Says what is wrong with a ray that is not sound. */
HsimStatus hsim_sampling_refuse_ray(const HsimRay *ray, const RayNames *names, size_t index,
                                    HsimError *error);

#endif
