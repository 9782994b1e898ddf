/* A fan of level rays, against fixed and moving ground. */
#ifndef HSIM_SURFACE_FAN_H
#define HSIM_SURFACE_FAN_H

#include "ground/fan.h"
#include "surface/surface.h"

/* Shortens each ray to the first ground along it. */
void hsim_surface_cast_fans(const Surface *surface, RayFan *fans, size_t count);

#endif
