/* Prop lines: rows of one asset along a curve. */
#ifndef HSIM_FORMATS_PROP_LINE_H
#define HSIM_FORMATS_PROP_LINE_H

#include "formats/spline.h"
#include "ground/ground.h"
#include "math/vec3d.h"
#include "schema/fields.h"

/* What the lines of one track share. Set `def` and `splines`, and zero the rest. */
typedef struct PropLineContext {
    const HsimTrackDef *def;
    Json splines;
    const char *spline_id; /* The spline that was last bound, whose points are kept. */
    SplinePoints spline;
    uint64_t point_count; /* Of all curves so far. */
    Ground *ground;       /* Made for the first line that is seated. */
} PropLineContext;

void hsim_prop_lines_close(PropLineContext *context);

/* A polyline, through anchors or else along part of a spline. */
typedef struct PropCurve {
    const Vec3d *anchors;
    const HsimVec3 *spline;
    uint32_t source_count; /* Of the anchors, or of the spline's points. */
    uint32_t first;        /* The spline's point at which it starts. */
    uint32_t point_count;
    bool closed;
} PropCurve;

typedef struct PropLine {
    Json json;
    uint32_t seed;
    PropCurve curve;
    double length;     /* m, seen from above */
    double copy_count; /* A whole number, which may be far over the limit. */

    bool closed, aligned, seated;
    uint32_t spacing_mode;
    double spacing, count, t0, t1;
    double side_offset, up_offset, yaw, scale;
    double jitter_radius, jitter_yaw, jitter_scale_min, jitter_scale_max;
} PropLine;

extern const FieldTable hsim_prop_line_fields;

/* Reads a line and counts its copies, without making any. */
PropLine hsim_prop_line_read(PropLineContext *context, Json json);

/* Sets the position, rotation and scale of each of the line's copies. */
void hsim_prop_line_expand(PropLineContext *context, const PropLine *line, HsimPlacement *copies);

#endif
