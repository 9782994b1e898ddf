/* Saving, restoring and comparing the state of a world. */
#ifndef HOVERSIM_SNAPSHOT_H
#define HOVERSIM_SNAPSHOT_H

#include "base.h"

HSIM_BEGIN_DECLS

HSIM_END_DECLS

#endif
