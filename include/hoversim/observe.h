/* What each bike can sense, as floats in a fixed layout. */
#ifndef HOVERSIM_OBSERVE_H
#define HOVERSIM_OBSERVE_H

#include "base.h"

HSIM_BEGIN_DECLS

HSIM_END_DECLS

#endif
