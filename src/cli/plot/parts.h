/* The parts of the chart, which plot.c lays out. */
#ifndef HSIM_CLI_PLOT_PARTS_H
#define HSIM_CLI_PLOT_PARTS_H

#include "history.h"
#include "svg.h"

#define KEY_COLUMN_WIDTH 146
#define KEY_ROW_HEIGHT 20

/* Seen from above, a right-handed world with Y up has X to the right and Z down the page. */
typedef struct View {
    Box box;
    double centre_x, centre_z; /* m */
    double scale;              /* px/m */
} View;

static inline Point view_point(const View *view, double x, double z)
{
    return (Point){view->box.x + view->box.width / 2 + (x - view->centre_x) * view->scale,
                   view->box.y + view->box.height / 2 + (z - view->centre_z) * view->scale};
}

static inline HsimVec3 view_place(const View *view, Point point, double y)
{
    return (HsimVec3){
        (float)(view->centre_x + (point.x - view->box.x - view->box.width / 2) / view->scale),
        (float)y,
        (float)(view->centre_z + (point.y - view->box.y - view->box.height / 2) / view->scale)};
}

/* The map's key, in two columns. */
typedef struct Key {
    FILE *file;
    Point origin;
    int count;
} Key;

static inline Point key_place(const Key *key, int index)
{
    const int column = index % 2, row = index / 2;
    return (Point){key->origin.x + 10 + column * KEY_COLUMN_WIDTH,
                   key->origin.y + row * KEY_ROW_HEIGHT};
}

/* Writes the next label, and returns the middle of the room for its symbol. */
static inline Point key_add(Key *key, const char *label)
{
    const Point at = key_place(key, key->count++);
    svg_text(key->file, (Point){at.x + 18, at.y + 4}, "", "%s", label);
    return at;
}

/* Fits the course and the paths into `room`. */
View fit_view(const Heat *heat, const History *history, Box room);

/* Returns the layers that it drew, for their key. */
uint32_t draw_land(FILE *file, const View *view, const Setting *setting);
void key_land(Key *key, uint32_t layers);

void draw_paths(FILE *file, const View *view, const Heat *heat, const History *history);
void draw_speed_scale(FILE *file, Box bar, const Heat *heat, const History *history);

void draw_map(FILE *file, const View *view, const Heat *heat, const History *history, Key *key);

/* The table grows down from `origin`. Returns the baseline of its last line. */
double draw_results(FILE *file, Point origin, double width, const Heat *heat);
void draw_lap_times(FILE *file, Box box, const Heat *heat);

void draw_timelines(FILE *file, Box box, const Heat *heat, const History *history);

#endif
