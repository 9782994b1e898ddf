/* A track's floats. They keep no state: a pose follows from the time and the water at an anchor. */
#ifndef HSIM_SURFACE_FLOATS_H
#define HSIM_SURFACE_FLOATS_H

#include "ground/circle_grid.h"
#include "ground/rigid.h"

/* What the floats of one type share. */
typedef struct FloatType {
    RigidShape shape;
    /* For a float that is too small to stand on, the walls that a route must go round. For any
     * other, its ground is NULL. */
    RigidShape fence;
    float reach;  /* Of both shapes, in X and Z, at any tilt. */
    float follow; /* The share of the water's slope that it takes. */
    double spin;  /* rad/s */
} FloatType;

typedef struct FloatInstance {
    const FloatType *type;
    uint32_t placement;
    float offset; /* Of its origin, above the water or the bed. */
    float bed;    /* The height of the fixed ground that it can beach on; -FLT_MAX for none. */
    float yaw;    /* At time 0. */
} FloatInstance;

typedef struct FloatSet {
    uint32_t count;
    FloatInstance *instances;
    CircleGrid grid; /* Circle i is centred on the anchor of instance i. */
    float still_level;
    FloatType *types;
    uint32_t type_count;
} FloatSet;

/* `def` has been checked. The set's lists go into `arena`. It must be freed even after a failure.
 */
HsimStatus hsim_floats_build(FloatSet *floats, const HsimTrackDef *def, const Ground *fixed,
                             Arena *arena, HsimError *error);
void hsim_floats_free(FloatSet *floats, const HsimAllocator *allocator);

static inline bool float_is_beached(const FloatInstance *instance, float water_height)
{
    return water_height < instance->bed;
}

/* Where float `index` lies on water of this height and unit normal, `time` seconds from tick 0. */
RigidTransform hsim_float_transform(const FloatSet *floats, uint32_t index, float height,
                                    HsimVec3 normal, double time);

#endif
