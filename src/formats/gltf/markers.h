/* A course from a scene's markers: the nodes whose kind is start, checkpoint, ai_spline,
 * pickup_spawn or wave_zone. */
#ifndef HSIM_FORMATS_GLTF_MARKERS_H
#define HSIM_FORMATS_GLTF_MARKERS_H

#include "formats/gltf/scene.h"

bool hsim_gltf_has_markers(const GltfScene *scene);

/* Sets the start and the gates of `def`, and its line, pickups and wave zones where it has none.
 * After a failure `def` is as it was. */
void hsim_gltf_read_markers(JsonReader *reader, const GltfScene *scene, HsimTrackDef *def);

#endif
