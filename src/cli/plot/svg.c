#include "svg.h"

#include <math.h>
#include <stdarg.h>

#include "../text.h"

#define PEN_TOLERANCE_PX 0.25
#define PEN_STEPS_PER_PX 10

void svg_escaped(FILE *file, const char *text)
{
    while (*text) {
        const char *start = text;
        const uint32_t character = text_next_character(&text);
        if (!text_is_printable(character))
            fputc('?', file);
        else if (character == '<' || character == '>' || character == '&')
            fputs(character == '<' ? "&lt;" : character == '>' ? "&gt;" : "&amp;", file);
        else
            fwrite(start, 1, (size_t)(text - start), file);
    }
}

void svg_text(FILE *file, Point at, const char *attributes, const char *format, ...)
{
    char text[HSIM_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    fprintf(file, "<text x='%.1f' y='%.1f'%s>", at.x, at.y, attributes);
    svg_escaped(file, text);
    fputs("</text>\n", file);
}

void svg_box(FILE *file, Box box, const char *attributes)
{
    fprintf(file, "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f'%s/>\n", box.x, box.y,
            box.width, box.height, attributes);
}

void svg_line(FILE *file, Point from, Point to, const char *attributes)
{
    fprintf(file, "<path d='M%.1f %.1fL%.1f %.1f'%s/>\n", from.x, from.y, to.x, to.y, attributes);
}

void svg_disc(FILE *file, Point centre, double radius, const char *attributes)
{
    fprintf(file, "<circle cx='%.1f' cy='%.1f' r='%g'%s/>\n", centre.x, centre.y, radius,
            attributes);
}

Pen pen_begin(FILE *file)
{
    fputs("<path d='M0 0", file);
    return (Pen){.file = file};
}

/* After a move, pairs of numbers are lines with no letter of their own. */
static void write_step(Pen *pen, char lead, Point to)
{
    const Point step = {rint((to.x - pen->written.x) * PEN_STEPS_PER_PX) / PEN_STEPS_PER_PX,
                        rint((to.y - pen->written.y) * PEN_STEPS_PER_PX) / PEN_STEPS_PER_PX};
    char text[3 * NUMBER_SIZE], *at = text;
    if (lead != ' ' || step.x >= 0)
        *at++ = lead;
    at = put_rounded(at, step.x, 1);
    if (step.y >= 0)
        *at++ = ' ';
    at = put_rounded(at, step.y, 1);
    fwrite(text, 1, (size_t)(at - text), pen->file);
    pen->written = (Point){pen->written.x + step.x, pen->written.y + step.y};
    pen->reach = 0;
}

static void write_held(Pen *pen)
{
    if (pen->reach > 0)
        write_step(pen, ' ', pen->held);
}

void pen_move(Pen *pen, Point to)
{
    write_held(pen);
    write_step(pen, 'm', to);
}

/* Above 0 if `b` points to the right of `a`, on the page. */
static double turn(Point a, Point b)
{
    return a.x * b.y - a.y * b.x;
}

/* Each point narrows the wedge of straight lines that pass near all points since the last one that
 * was written. The first to fall outside the wedge, or to double back, ends the stretch. */
void pen_line(Pen *pen, Point to)
{
    const Point way = {to.x - pen->written.x, to.y - pen->written.y};
    const double reach = sqrt(way.x * way.x + way.y * way.y);
    if (pen->reach > 0 &&
        (reach < pen->reach || turn(pen->left, way) < 0 || turn(pen->right, way) > 0)) {
        write_held(pen);
        pen_line(pen, to);
        return;
    }
    if (reach < PEN_TOLERANCE_PX)
        return;
    const double slack = PEN_TOLERANCE_PX / reach;
    const Point left = {way.x + way.y * slack, way.y - way.x * slack};
    const Point right = {way.x - way.y * slack, way.y + way.x * slack};
    if (pen->reach == 0 || turn(pen->left, left) > 0)
        pen->left = left;
    if (pen->reach == 0 || turn(pen->right, right) < 0)
        pen->right = right;
    pen->held = to;
    pen->reach = reach;
}

void pen_end(Pen *pen, const char *attributes, ...)
{
    write_held(pen);
    fputc('\'', pen->file);
    va_list values;
    va_start(values, attributes);
    vfprintf(pen->file, attributes, values);
    va_end(values);
    fputs("/>\n", pen->file);
}

double round_step(double least)
{
    double decade = 1;
    while (decade > least)
        decade /= 10;
    while (decade * 10 < least)
        decade *= 10;
    return decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}
