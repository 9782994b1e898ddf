/* A track's model: finding it, and reading its ground and its markers into the track's def. */
#ifndef HSIM_FORMATS_MODEL_H
#define HSIM_FORMATS_MODEL_H

#include "formats/gltf/files.h"
#include "track/track.h"

/* Reads the model that is in `model` or `options`, or else the file that `key` names, and keeps its
 * bytes in `model`. The model's markers become the course if `def` has none. `def_v1` gets the
 * meshes that release 1.0.0 made solid. */
void hsim_read_model(Json key, const HsimLoadOptions *options, GltfFiles *files, Buffer *model,
                     HsimTrackDef *def, HsimTrackDef *def_v1);

/* The most bytes that a track's file may have, which is more if it is a binary model. */
size_t hsim_max_track_file_size(const char *path);

/* Appends the JSON of a track that is nothing but the model at `path`. */
HsimStatus hsim_write_model_track(const char *path, Buffer *json, HsimError *error);

/* Points the track's info at the paths in its source. */
HsimStatus hsim_list_model_files(HsimTrack *track, HsimError *error);

#endif
