/* The field table of a track's def. */
#ifndef HSIM_TRACK_TRACK_DEF_H
#define HSIM_TRACK_TRACK_DEF_H

#include "schema/fields.h"

extern const FieldTable hsim_track_fields;

/* Names the first bad member, as HSIM_ERROR_BAD_TRACK or HSIM_ERROR_LIMIT. */
HsimStatus hsim_track_def_check(const HsimTrackDef *def, HsimError *error);

#endif
