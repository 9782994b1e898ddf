/* Refusing a def that the simulation could not run on. */
#ifndef HSIM_TRACK_CHECK_H
#define HSIM_TRACK_CHECK_H

#include <hoversim.h>

/* Checks the course, and that each of the sea's lists can be read. The sea's values and the solids
 * are checked by the layers that use them. */
HsimStatus hsim_track_def_check(const HsimTrackDef *def, HsimError *error);

#endif
