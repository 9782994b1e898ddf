/* Primitive props as triangles. */
#ifndef HSIM_GROUND_PROPS_H
#define HSIM_GROUND_PROPS_H

#include "math/geometry.h"

/* The size that is simulated, in which each part that the shape uses is clamped to its range. */
HsimVec3 hsim_prop_size(const HsimProp *prop);

/* For both of these, the prop's shape must be a known one and its size within the world's limit. */
uint32_t hsim_prop_triangle_count(const HsimProp *prop);

/* Writes that many triangles, in the prop's own frame and with no material. */
void hsim_prop_tessellate(const HsimProp *prop, Triangle *triangles);

#endif
