/* The runtime format's placed assets: asset props, buoys and prop lines. */
#ifndef HSIM_FORMATS_PLACEMENTS_H
#define HSIM_FORMATS_PLACEMENTS_H

#include "formats/gltf/files.h"

/* Sets the assets and the placements of `def`, which already has its line and all other ground.
 * Models are looked for from `track_path`, if there is one, and otherwise among the attachments. */
void hsim_read_placements(Json root, const char *track_path, GltfFiles *files, HsimTrackDef *def);

#endif
