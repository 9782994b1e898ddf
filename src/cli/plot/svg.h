/* The few pieces of SVG that the chart is made of. Lengths are in pixels, and y runs down. */
#ifndef HSIM_CLI_SVG_H
#define HSIM_CLI_SVG_H

#include "../cli.h"

#define INK "#1c2733"
#define FAINT_INK "#5d6b79"
#define RULE_COLOUR "#d5dce3"

/* Attributes of text. */
#define FAINT " fill='" FAINT_INK "'"
#define BOLD " font-weight='bold'"
#define CENTRED " text-anchor='middle'"
#define FLUSH_RIGHT " text-anchor='end'"
#define SMALL " font-size='11'"

typedef struct Point {
    double x, y;
} Point;

typedef struct Box {
    double x, y, width, height;
} Box;

/* `at` is on the baseline. The text may be anything. */
FORMATS(4, 5) void svg_text(FILE *file, Point at, const char *attributes, const char *format, ...);
void svg_escaped(FILE *file, const char *text);
void svg_box(FILE *file, Box box, const char *attributes);
void svg_line(FILE *file, Point from, Point to, const char *attributes);
void svg_disc(FILE *file, Point centre, double radius, const char *attributes);

/* Writes one path, leaving out the points that the eye would not miss. */
typedef struct Pen {
    FILE *file;
    Point written;     /* The last point in the file, as rounded. */
    Point held;        /* The farthest point of the straight stretch from there. */
    double reach;      /* To that point; 0 if none is held. */
    Point left, right; /* The directions between which the stretch may run on. */
} Pen;

Pen pen_begin(FILE *file);
void pen_move(Pen *pen, Point to);
void pen_line(Pen *pen, Point to);
FORMATS(2, 3) void pen_end(Pen *pen, const char *attributes, ...);

/* The least of 1, 2 or 5 times a power of ten that is no less than `least`, which is above 0. */
double round_step(double least);

#endif
