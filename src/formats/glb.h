/* The solid triangles of a binary glTF 2.0 model. */
#ifndef HSIM_FORMATS_GLB_H
#define HSIM_FORMATS_GLB_H

#include "formats/json.h"

/* Sets the def's meshes, in the arena of `reader`, which this opens and the caller closes. */
void hsim_read_glb(JsonReader *reader, const void *bytes, size_t size, HsimTrackDef *def);

#endif
