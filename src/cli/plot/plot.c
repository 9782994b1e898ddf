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
#define LEAST_MAP_HEIGHT 480.0
#define MOST_MAP_HEIGHT 680.0
#define TIMELINES_HEIGHT 310.0
#define ROW_HEIGHT 21.0
#define MAX_RESULT_ROWS 10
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

static void draw_row(FILE *file, double y, const char *const cells[5], bool heading)
{
    static const struct {
        double x;
        const char *style, *heading_style;
    } COLUMNS[] = {
        {18, FLUSH_RIGHT BOLD, FLUSH_RIGHT FAINT SMALL},
        {50, FLUSH_RIGHT, FLUSH_RIGHT FAINT SMALL},
        {60, SMALL FAINT, FAINT SMALL},
        {SIDE_WIDTH - 68, FLUSH_RIGHT, FLUSH_RIGHT FAINT SMALL},
        {SIDE_WIDTH, FLUSH_RIGHT, FLUSH_RIGHT FAINT SMALL},
    };
    for (size_t i = 0; i < LENGTH(COLUMNS); i++)
        svg_text(file, (Point){SIDE_X + COLUMNS[i].x, y},
                 heading ? COLUMNS[i].heading_style : COLUMNS[i].style, "%s", cells[i]);
    svg_line(file, (Point){SIDE_X, y + 6.5}, (Point){SIDE_X + SIDE_WIDTH, y + 6.5},
             " stroke='" RULE_COLOUR "'");
}

static void draw_standing(FILE *file, double y, const Heat *heat, uint32_t place)
{
    const uint32_t index = entrant_in_place(heat, place);
    const Entrant *entrant = &heat->entrants[index];
    char rank[NUMBER_SIZE], bike[NUMBER_SIZE];
    *put_whole(rank, place) = '\0';
    *put_whole(bike, index) = '\0';
    Phrase kind, time = clock_time(entrant->progress.finish_time);
    snprintf(kind.text, sizeof kind.text, "%s, %s", hsim_bike_class_name(entrant->bike_class),
             driver_name(entrant));
    if (!entrant->progress.finished)
        snprintf(time.text, sizeof time.text, "on lap %" PRIu32, entrant->progress.lap);
    const Phrase best = clock_time(entrant->progress.best_lap);
    draw_row(file, y, (const char *[]){rank, bike, kind.text, time.text, best.text}, false);
}

/* Returns the baseline of its last line. */
static double draw_results(FILE *file, const Heat *heat)
{
    double y = HEADER_HEIGHT + 12;
    svg_text(file, (Point){SIDE_X, y}, BOLD, "%s",
             heat->race.phase == HSIM_RACE_FINISHED    ? "Results"
             : heat->race.phase == HSIM_RACE_TIMED_OUT ? "Standings at the time limit"
                                                       : "Standings when stopped");
    y += ROW_HEIGHT;
    draw_row(file, y, (const char *[]){"", "bike", "class, driver", "time", "best lap"}, true);
    for (uint32_t place = 1; place <= heat->entrant_count; place++) {
        y += ROW_HEIGHT;
        if (place == MAX_RESULT_ROWS && heat->entrant_count > place) {
            svg_text(file, (Point){SIDE_X, y}, FAINT,
                     "and %" PRIu32 " more; %" PRIu32 " finished in all",
                     heat->entrant_count - place + 1, heat->race.finishers);
            break;
        }
        draw_standing(file, y, heat, place);
    }
    return y;
}

void plot_heat(FILE *file, const Heat *heat, const History *history)
{
    const Box room = {PAGE_MARGIN, HEADER_HEIGHT, SIDE_X - GUTTER - PAGE_MARGIN, MOST_MAP_HEIGHT};
    const View view = fit_view(heat, history, room, LEAST_MAP_HEIGHT);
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
    const double y = draw_results(file, heat);
    draw_speed_scale(file, (Box){SIDE_X, y + 48, SIDE_WIDTH, 10}, heat, history);
    draw_map(file, &view, heat, history, (Point){SIDE_X, y + 102});
    draw_timelines(file, timelines, heat, history);
    fputs("</svg>\n", file);
}
