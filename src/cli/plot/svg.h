/* The few pieces of SVG that the chart is made of. Lengths are in pixels, and y runs down. */
#ifndef HSIM_CLI_PLOT_SVG_H
#define HSIM_CLI_PLOT_SVG_H

#include "cli/io/console.h"

#define INK "#1c2733"
#define FAINT_INK "#5d6b79"
#define RULE_COLOUR "#d5dce3"

/* Attributes of text. */
#define FAINT " fill='" FAINT_INK "'"
#define BOLD " font-weight='bold'"
#define CENTRED " text-anchor='middle'"
#define FLUSH_RIGHT " text-anchor='end'"
#define SMALL " font-size='11'"

typedef struct SvgPoint {
    double x, y;
} SvgPoint;

typedef struct SvgRect {
    double x, y, width, height;
} SvgRect;

/* `at` is on the baseline. The text may be anything. */
PRINTF_LIKE(4, 5)
void svg_text(FILE *file, SvgPoint at, const char *attributes, const char *format, ...);
void svg_escaped(FILE *file, const char *text);
void svg_rect(FILE *file, SvgRect box, const char *attributes);
void svg_line(FILE *file, SvgPoint from, SvgPoint to, const char *attributes);
void svg_circle(FILE *file, SvgPoint centre, double radius, const char *attributes);

/* Writes one path, simplified: a point within a quarter pixel of a straight line is left out. */
typedef struct PathWriter {
    FILE *file;
    SvgPoint written;     /* The last point in the file, as rounded. */
    SvgPoint held;        /* The farthest point of the straight stretch from there. */
    double reach;         /* The distance to that point; 0 if none is held. */
    SvgPoint left, right; /* The directions between which the stretch may run on. */
} PathWriter;

PathWriter path_begin(FILE *file);
void path_move_to(PathWriter *path, SvgPoint to);
void path_line_to(PathWriter *path, SvgPoint to);
PRINTF_LIKE(2, 3) void path_end(PathWriter *path, const char *attributes, ...);

/* The least of 1, 2 or 5 times a power of ten that is no less than `least`, which is above 0. */
double round_step(double least);

#endif
