/* The authoring format: a small track in Blender's axes, with X right, Y forward and Z up. */
#ifndef HSIM_FORMATS_SPEC_H
#define HSIM_FORMATS_SPEC_H

#include "formats/json.h"

bool hsim_is_spec(Json root);

/* Fills a def that starts as hsim_track_def(), with lists in the reader's arena. */
void hsim_read_spec(Json root, HsimTrackDef *def);

#endif
