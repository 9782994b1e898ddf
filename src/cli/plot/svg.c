#include "cli/plot/svg.h"

#include <math.h>
#include <stdarg.h>

#include "base/number_text.h"
#include "base/utf8.h"

#define PATH_TOLERANCE_PX 0.25
#define PATH_STEPS_PER_PX 10

void svg_escaped(FILE *file, const char *text)
{
    while (*text) {
        const char *start = text;
        const uint32_t character = hsim_utf8_next(&text);
        if (!hsim_is_printable(character))
            fputc('?', file);
        else if (character == '<' || character == '>' || character == '&')
            fputs(character == '<' ? "&lt;" : character == '>' ? "&gt;" : "&amp;", file);
        else
            fwrite(start, 1, (size_t)(text - start), file);
    }
}

void svg_text(FILE *file, SvgPoint at, const char *attributes, const char *format, ...)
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

void svg_rect(FILE *file, SvgRect box, const char *attributes)
{
    fprintf(file, "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f'%s/>\n", box.x, box.y,
            box.width, box.height, attributes);
}

void svg_line(FILE *file, SvgPoint from, SvgPoint to, const char *attributes)
{
    fprintf(file, "<path d='M%.1f %.1fL%.1f %.1f'%s/>\n", from.x, from.y, to.x, to.y, attributes);
}

void svg_circle(FILE *file, SvgPoint centre, double radius, const char *attributes)
{
    fprintf(file, "<circle cx='%.1f' cy='%.1f' r='%g'%s/>\n", centre.x, centre.y, radius,
            attributes);
}

PathWriter path_begin(FILE *file)
{
    fputs("<path d='M0 0", file);
    return (PathWriter){.file = file};
}

/* After a move, pairs of numbers are lines with no letter of their own. */
static void write_step(PathWriter *path, char lead, SvgPoint to)
{
    const SvgPoint step = {rint((to.x - path->written.x) * PATH_STEPS_PER_PX) / PATH_STEPS_PER_PX,
                           rint((to.y - path->written.y) * PATH_STEPS_PER_PX) / PATH_STEPS_PER_PX};
    char text[3 * NUMBER_TEXT_SIZE], *at = text;
    if (lead != ' ' || step.x >= 0)
        *at++ = lead;
    at = hsim_put_rounded(at, step.x, 1);
    if (step.y >= 0)
        *at++ = ' ';
    at = hsim_put_rounded(at, step.y, 1);
    fwrite(text, 1, (size_t)(at - text), path->file);
    path->written = (SvgPoint){path->written.x + step.x, path->written.y + step.y};
    path->reach = 0;
}

static void write_held(PathWriter *path)
{
    if (path->reach > 0)
        write_step(path, ' ', path->held);
}

void path_move_to(PathWriter *path, SvgPoint to)
{
    write_held(path);
    write_step(path, 'm', to);
}

/* Above 0 if `b` points to the right of `a`, on the page. */
static double turn(SvgPoint a, SvgPoint b)
{
    return a.x * b.y - a.y * b.x;
}

/* Each point narrows the wedge of straight lines that pass near all points since the last one that
 * was written. The first to fall outside the wedge, or to double back, ends the stretch. */
void path_line_to(PathWriter *path, SvgPoint to)
{
    const SvgPoint direction = {to.x - path->written.x, to.y - path->written.y};
    const double reach = sqrt(direction.x * direction.x + direction.y * direction.y);
    if (path->reach > 0 && (reach < path->reach || turn(path->left, direction) < 0 ||
                            turn(path->right, direction) > 0)) {
        write_held(path);
        path_line_to(path, to);
        return;
    }
    if (reach < PATH_TOLERANCE_PX)
        return;
    const double slack = PATH_TOLERANCE_PX / reach;
    const SvgPoint left = {direction.x + direction.y * slack, direction.y - direction.x * slack};
    const SvgPoint right = {direction.x - direction.y * slack, direction.y + direction.x * slack};
    if (path->reach == 0 || turn(path->left, left) > 0)
        path->left = left;
    if (path->reach == 0 || turn(path->right, right) < 0)
        path->right = right;
    path->held = to;
    path->reach = reach;
}

void path_end(PathWriter *path, const char *attributes, ...)
{
    write_held(path);
    fputc('\'', path->file);
    va_list values;
    va_start(values, attributes);
    vfprintf(path->file, attributes, values);
    va_end(values);
    fputs("/>\n", path->file);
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
