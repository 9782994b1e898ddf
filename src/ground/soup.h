/* Gathering a track's solid ground into one list of triangles. */
#ifndef HSIM_GROUND_SOUP_H
#define HSIM_GROUND_SOUP_H

#include "base/memory.h"
#include "math/geometry.h"

/* Fills the empty `triangles` with the def's meshes, terrains and props, as Triangle items, leaving
 * out those with no area, which `given_count` includes. Counts first, so too many are refused
 * before any is made. The def has passed its field tables; a bad item in a solid's arrays is named
 * here, as HSIM_ERROR_BAD_TRACK. No coordinate is -0, so equal ground has equal bytes. */
HsimStatus hsim_soup_gather(const HsimTrackDef *def, Buffer *triangles, uint32_t *given_count,
                            HsimError *error);

/* How many triangles those solids have, without making them. */
double hsim_soup_count(const HsimTrackDef *def);

#endif
