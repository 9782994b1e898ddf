#include "cli/plot/plot.h"

#include "base/utf8.h"
#include "cli/plot/parts.h"
#include "cli/run/results.h"

#define PAGE_WIDTH 1200.0
#define PAGE_MARGIN 28.0
#define HEADER_HEIGHT 78.0
#define SIDE_WIDTH 300.0
#define SIDE_X (PAGE_WIDTH - PAGE_MARGIN - SIDE_WIDTH)
#define GUTTER 24.0
#define MAP_HEIGHT 640.0
#define TIMELINES_HEIGHT 330.0
#define MAX_TITLE_CHARACTERS 48

/* A replay does not hold the name of the track's file, so that is no fallback. */
static const char *chart_title(const RaceLog *log)
{
    const char *name = hsim_track_info(log->def.track)->def.name;
    return name && *name ? name : "Unnamed track";
}

static void draw_header(FILE *file, const RaceLog *log)
{
    const char *title = chart_title(log), *end = title;
    for (int i = 0; i < MAX_TITLE_CHARACTERS && *end; i++)
        hsim_utf8_next(&end);
    svg_text(file, (SvgPoint){PAGE_MARGIN, 40}, BOLD " font-size='22'", "%.*s%s",
             (int)(end - title), title, *end ? "..." : "");
    svg_text(file, (SvgPoint){PAGE_MARGIN, 62}, FAINT " font-size='13'", "%s",
             describe_race(log).text);
    svg_text(file, (SvgPoint){PAGE_WIDTH - PAGE_MARGIN, 62}, FAINT FLUSH_RIGHT SMALL,
             "hoversim: %" PRIu64 " ticks, hash %016" PRIx64, log->ticks, log->hash);
}

void plot_race(FILE *file, const RaceLog *log, const RaceHistory *history)
{
    const SvgRect room = {PAGE_MARGIN, HEADER_HEIGHT, SIDE_X - GUTTER - PAGE_MARGIN, MAP_HEIGHT};
    const MapView view = fit_view(log, history, room);
    const SvgRect timelines = {PAGE_MARGIN, view.box.y + view.box.height + 8,
                               PAGE_WIDTH - 2 * PAGE_MARGIN, TIMELINES_HEIGHT};
    const SvgRect page = {0, 0, PAGE_WIDTH, timelines.y + timelines.height + 18};
    fprintf(file,
            "<?xml version='1.0' encoding='UTF-8'?>\n"
            "<svg xmlns='http://www.w3.org/2000/svg' width='%g' height='%g' viewBox='0 0 %g %g' "
            "font-family='Helvetica, Arial, sans-serif' font-size='12' fill='" INK "' "
            "stroke-linejoin='round'>\n<title>",
            page.width, page.height, page.width, page.height);
    svg_escaped(file, chart_title(log));
    fputs("</title>\n", file);
    svg_rect(file, page, " fill='#fff'");
    draw_header(file, log);
    const double y = draw_results(file, (SvgPoint){SIDE_X, room.y + 12}, SIDE_WIDTH, log);
    draw_speed_scale(file, (SvgRect){SIDE_X, y + 46, SIDE_WIDTH, 10}, log, history);
    Legend legend = {file, {SIDE_X, y + 96}, 0};
    draw_map(file, &view, log, history, &legend);
    const double below_legend = legend_place(&legend, legend.count + 1).y + 8;
    draw_lap_times(file,
                   (SvgRect){SIDE_X, below_legend, SIDE_WIDTH, room.y + room.height - below_legend},
                   log);
    draw_timelines(file, timelines, log, history);
    fputs("</svg>\n", file);
}
