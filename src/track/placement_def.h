/* The field tables of a track's assets, placements and platforms. */
#ifndef HSIM_TRACK_PLACEMENT_DEF_H
#define HSIM_TRACK_PLACEMENT_DEF_H

#include "schema/fields.h"

extern const FieldTable hsim_asset_fields, hsim_placement_fields, hsim_platform_fields;

#endif
