#include "plot.h"

#include "../results.h"
#include "../text.h"
#include "parts.h"

#define PAGE_WIDTH 1200.0
#define PAGE_MARGIN 28.0
#define HEADER_HEIGHT 78.0
#define SIDE_WIDTH 300.0
#define SIDE_X (PAGE_WIDTH - PAGE_MARGIN - SIDE_WIDTH)
#define GUTTER 24.0
#define MAP_HEIGHT 640.0
#define TIMELINES_HEIGHT 330.0
#define MAX_TITLE_CHARACTERS 48

static void draw_header(FILE *file, const Heat *heat)
{
    const char *title = track_title(heat), *end = title;
    for (int i = 0; i < MAX_TITLE_CHARACTERS && *end; i++)
        text_next_character(&end);
    svg_text(file, (Point){PAGE_MARGIN, 40}, BOLD " font-size='22'", "%.*s%s", (int)(end - title),
             title, *end ? "..." : "");
    svg_text(file, (Point){PAGE_MARGIN, 62}, FAINT " font-size='13'", "%s",
             describe_heat(heat).text);
    svg_text(file, (Point){PAGE_WIDTH - PAGE_MARGIN, 62}, FAINT FLUSH_RIGHT SMALL,
             "hoversim: %" PRIu64 " ticks, hash %016" PRIx64, heat->ticks, heat->hash);
}

void plot_heat(FILE *file, const Heat *heat, const History *history)
{
    const Box room = {PAGE_MARGIN, HEADER_HEIGHT, SIDE_X - GUTTER - PAGE_MARGIN, MAP_HEIGHT};
    const View view = fit_view(heat, history, room);
    const Box timelines = {PAGE_MARGIN, view.box.y + view.box.height + 8,
                           PAGE_WIDTH - 2 * PAGE_MARGIN, TIMELINES_HEIGHT};
    const Box page = {0, 0, PAGE_WIDTH, timelines.y + timelines.height + 18};
    fprintf(file,
            "<?xml version='1.0' encoding='UTF-8'?>\n"
            "<svg xmlns='http://www.w3.org/2000/svg' width='%g' height='%g' viewBox='0 0 %g %g' "
            "font-family='Helvetica, Arial, sans-serif' font-size='12' fill='" INK "' "
            "stroke-linejoin='round'>\n<title>",
            page.width, page.height, page.width, page.height);
    svg_escaped(file, track_title(heat));
    fputs("</title>\n", file);
    svg_box(file, page, " fill='#fff'");
    draw_header(file, heat);
    const double y = draw_results(file, (Point){SIDE_X, room.y + 12}, SIDE_WIDTH, heat);
    draw_speed_scale(file, (Box){SIDE_X, y + 46, SIDE_WIDTH, 10}, heat, history);
    Key key = {file, {SIDE_X, y + 96}, 0};
    draw_map(file, &view, heat, history, &key);
    const double below_key = key_place(&key, key.count + 1).y + 8;
    draw_lap_times(file, (Box){SIDE_X, below_key, SIDE_WIDTH, room.y + room.height - below_key},
                   heat);
    draw_timelines(file, timelines, heat, history);
    fputs("</svg>\n", file);
}
