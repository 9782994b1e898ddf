/* Turning a def's gates and pads into the course that is raced. */
#ifndef HSIM_COURSE_LAYOUT_H
#define HSIM_COURSE_LAYOUT_H

#include "course/course.h"
#include "course/line_index.h"

/* A gate is side-on to a heading that is more than 78 degrees from either of its faces. */
#define SIDE_ON_COSINE 0.2f

/* With more air than this under its base, a gate's window begins over a hovering bike, so it can
 * only be jumped through. */
#define MAX_GATE_CLEARANCE_M 4.0f

/* Normalises the rotations in `def`, whose lists must be the track's own, turns each gate to face
 * the way it is ridden, and fills `course`. */
HsimStatus hsim_course_lay_out(Course *course, HsimTrackDef *def, const LineIndex *line,
                               Arena *arena, HsimError *error);

/* The way that the polygon through `gates` runs at one of them; zero where it doubles back. */
HsimVec3 hsim_heading_through_gate(const HsimGate *gates, uint32_t count, uint32_t index);

#endif
