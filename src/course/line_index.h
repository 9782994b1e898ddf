/* Finding the nearest part of a racing line without visiting all of it. */
#ifndef HSIM_COURSE_LINE_INDEX_H
#define HSIM_COURSE_LINE_INDEX_H

#include "base/arena.h"
#include "math/geometry.h"

/* A complete binary tree of boxes over runs of segments: node n has children 2n and 2n + 1. */
typedef struct LineIndex {
    const HsimVec3 *points;
    uint32_t point_count;
    uint32_t segment_count; /* One fewer leaves out the segment that closes the line. */
    uint32_t leaf_count;
    Box *boxes;
} LineIndex;

typedef struct LinePoint {
    bool found; /* False if the line has no length when seen from above. */
    HsimVec3 position;
    HsimVec3 heading; /* Level, and of unit length. */
} LinePoint;

/* Indexes a closed polyline, which must outlive the index and may be empty. */
HsimStatus hsim_line_index_build(LineIndex *index, const HsimVec3 *points, uint32_t point_count,
                                 Arena *arena, HsimError *error);

/* The spot nearest to `point`. Where the line passes twice, as on an out-and-back course, the pass
 * that runs with `preferred` is chosen. */
LinePoint hsim_line_index_nearest(const LineIndex *index, HsimVec3 point, HsimVec3 preferred);

/* The line of a course that is not a loop stops at its last point. */
static inline LineIndex line_for_course(const LineIndex *index, bool loop)
{
    LineIndex line = *index;
    line.segment_count -= !loop && line.segment_count > 0;
    return line;
}

/* The level unit vector along `v`; zero if `v` is vertical or next to nothing. */
HsimVec3 hsim_level_heading(HsimVec3 v);

#endif
