/* A track's model: finding it, and reading its ground and its markers into the track's def. */
#ifndef HSIM_FORMATS_MODEL_H
#define HSIM_FORMATS_MODEL_H

#include "formats/gltf/files.h"

/* Reads the model that is in `model` or `options`, or else the file that `key` names, and keeps its
 * bytes in `model`. The model's markers become the course if `def` has none. `def_v1` gets the
 * meshes that release 1.0.0 made solid. */
void hsim_read_model(Json key, const HsimLoadOptions *options, GltfFiles *files, Buffer *model,
                     HsimTrackDef *def, HsimTrackDef *def_v1);

#endif
