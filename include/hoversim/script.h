/* Timed intents read from JSON. */
#ifndef HOVERSIM_SCRIPT_H
#define HOVERSIM_SCRIPT_H

#include "base.h"

HSIM_BEGIN_DECLS

HSIM_END_DECLS

#endif
