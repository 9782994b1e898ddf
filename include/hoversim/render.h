/* What a host's renderer needs to draw the water and the bikes between ticks. */
#ifndef HOVERSIM_RENDER_H
#define HOVERSIM_RENDER_H

#include "base.h"

HSIM_BEGIN_DECLS

HSIM_END_DECLS

#endif
