/* From a track's JSON, in either format, to a track. */
#ifndef HSIM_FORMATS_LOAD_H
#define HSIM_FORMATS_LOAD_H

#include "formats/gltf/files.h"

/* hsim_track_parse() for JSON that is no file's: messages call it `label`, and no file is read.
 * `attachments` stand for the model's other files. */
HsimTrack *hsim_track_parse_labelled(const char *label, const void *json, size_t size,
                                     GltfBytes attachments, const HsimLoadOptions *options,
                                     HsimError *error);

#endif
