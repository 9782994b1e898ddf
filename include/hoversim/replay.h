/* Recording a world, and playing, seeking and verifying the recording. */
#ifndef HOVERSIM_REPLAY_H
#define HOVERSIM_REPLAY_H

#include "base.h"

HSIM_BEGIN_DECLS

HSIM_END_DECLS

#endif
