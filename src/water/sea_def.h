/* The field tables of a sea's def. A sea within their ranges is finite everywhere, for ever. */
#ifndef HSIM_WATER_SEA_DEF_H
#define HSIM_WATER_SEA_DEF_H

#include "schema/fields.h"

#define MAX_SWELL_SCALE 8.0
#define MAX_CHOP_SCALE 6.0
#define MAX_STEEPNESS 1.5
#define MAX_TIME_SCALE 5.0
#define MAX_SHORE_STRENGTH 2.0
#define MAX_RING_STRENGTH 1.5
#define MAX_TRANSITION_S 3600.0f

extern const FieldTable hsim_sea_fields, hsim_sea_state_fields, hsim_zone_fields;
extern const FieldTable hsim_spectrum_fields;

double hsim_stamp_length(const HsimWaveStamp *stamp);

#endif
