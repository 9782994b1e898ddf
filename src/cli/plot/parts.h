/* The parts of the chart, which plot.c lays out. */
#ifndef HSIM_CLI_PLOT_PARTS_H
#define HSIM_CLI_PLOT_PARTS_H

#include "cli/plot/history.h"
#include "cli/plot/svg.h"

#define LEGEND_COLUMN_WIDTH 146
#define LEGEND_ROW_HEIGHT 20

#define FLOAT_INK "#6e4420"
#define FLOAT_STYLE " fill='#d9a566' stroke='" FLOAT_INK "'"
#define PLATFORM_INK "#5b3a94"
#define PLATFORM_STYLE " fill='#b9a1e3' fill-opacity='.8' stroke='" PLATFORM_INK "'"

/* Seen from above, a right-handed world with Y up has X to the right and Z down the page. */
typedef struct MapView {
    SvgRect box;
    double centre_x, centre_z; /* m */
    double scale;              /* px/m */
} MapView;

static inline SvgPoint view_point(const MapView *view, double x, double z)
{
    return (SvgPoint){view->box.x + view->box.width / 2 + (x - view->centre_x) * view->scale,
                      view->box.y + view->box.height / 2 + (z - view->centre_z) * view->scale};
}

static inline HsimVec3 view_place(const MapView *view, SvgPoint point, double y)
{
    return (HsimVec3){
        (float)(view->centre_x + (point.x - view->box.x - view->box.width / 2) / view->scale),
        (float)y,
        (float)(view->centre_z + (point.y - view->box.y - view->box.height / 2) / view->scale)};
}

/* The map's legend, in two columns. */
typedef struct Legend {
    FILE *file;
    SvgPoint origin;
    int count;
} Legend;

static inline SvgPoint legend_place(const Legend *legend, int index)
{
    const int column = index % 2, row = index / 2;
    return (SvgPoint){legend->origin.x + 10 + column * LEGEND_COLUMN_WIDTH,
                      legend->origin.y + row * LEGEND_ROW_HEIGHT};
}

/* Writes the next label, and returns the middle of the room for its symbol. */
static inline SvgPoint legend_add(Legend *legend, const char *label)
{
    const SvgPoint at = legend_place(legend, legend->count++);
    svg_text(legend->file, (SvgPoint){at.x + 18, at.y + 4}, "", "%s", label);
    return at;
}

/* Fits the course and the paths into `room`. */
MapView fit_view(const RaceLog *log, const RaceHistory *history, SvgRect room);

/* Returns the layers that it drew, for their legend. */
uint32_t draw_land(FILE *file, const MapView *view, const HsimTrack *track);
void legend_land(Legend *legend, uint32_t layers);

void draw_moving_ground(FILE *file, const MapView *view, const HsimTrackInfo *track);
void legend_moving_ground(Legend *legend, const HsimTrackDef *track);

void draw_paths(FILE *file, const MapView *view, const RaceLog *log, const RaceHistory *history);
void draw_speed_scale(FILE *file, SvgRect bar, const RaceLog *log, const RaceHistory *history);

void draw_map(FILE *file, const MapView *view, const RaceLog *log, const RaceHistory *history,
              Legend *legend);

/* The table grows down from `origin`. Returns the baseline of its last line. */
double draw_results(FILE *file, SvgPoint origin, double width, const RaceLog *log);
void draw_lap_times(FILE *file, SvgRect box, const RaceLog *log);

void draw_timelines(FILE *file, SvgRect box, const RaceLog *log, const RaceHistory *history);

#endif
