/* A track: made once, then shared by any number of worlds and threads. */
#ifndef HSIM_TRACK_TRACK_H
#define HSIM_TRACK_TRACK_H

#include "ground/ground.h"
#include "track/course.h"
#include "track/route.h"
#include "water/water.h"

struct HsimTrack {
    HsimTrackInfo info;
    Sea *sea;
    Ground *ground;
    Course course;
    Route *route;
};

#endif
