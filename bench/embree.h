/* A scene's rays, cast by Embree into the scene's hits. Only the distance of each is written. */
#ifndef HSIM_BENCH_EMBREE_H
#define HSIM_BENCH_EMBREE_H

#include "scene.h"

Work embree_rays, embree_packets;

void embree_destroy(Embree *embree);

#endif
