/* The parts of an asset that the `assets` key and a prop's model spell in the same way. */
#ifndef HSIM_FORMATS_COLLIDERS_H
#define HSIM_FORMATS_COLLIDERS_H

#include "formats/json.h"

/* Reads `shape`, and the sizes that this shape has. A box's are at `extents_key`. */
void hsim_read_collider_shape(Json object, const char *extents_key, HsimCollider *collider);

/* Reads the optional `position` and `rotation` of a collider in the `assets` key. */
void hsim_read_collider_pose(Json object, HsimCollider *collider);

/* HSIM_ARCHETYPE_NONE if absent or null. */
HsimArchetype hsim_read_archetype(Json json);
/* HSIM_ARCHETYPE_NONE for any other name. */
HsimArchetype hsim_archetype_named(const char *name);

#endif
