/* The runtime format: a track in the simulation's own axes. Each function fills its part of a def
 * that starts as hsim_track_def(), with lists in the reader's arena. */
#ifndef HSIM_FORMATS_RUNTIME_H
#define HSIM_FORMATS_RUNTIME_H

#include "formats/json.h"

/* Reads everything but the model. */
void hsim_read_runtime(Json root, HsimTrackDef *def);

/* These two read the KEY_CUSTOM members of their parts. */
void hsim_read_runtime_sea(Json root, HsimSeaDef *sea);
void hsim_read_runtime_solids(Json root, HsimTrackDef *def);

/* Turns the sea that was read from `root` into the one that release 1.0.0 read from it. */
void hsim_read_sea_v1(Json root, HsimSeaDef *sea);

#endif
