/* Finding the model that a track names. */
#ifndef HSIM_FORMATS_MODEL_FILE_H
#define HSIM_FORMATS_MODEL_FILE_H

#include "formats/json.h"

/* The path of the model called `name`, in the reader's arena; NULL if there is none. It is looked
 * for from the folder of `track_path`. A simpler NAME-collider.glb beside it takes its place. */
const char *hsim_find_model(JsonReader *reader, const char *track_path, const char *name);

#endif
