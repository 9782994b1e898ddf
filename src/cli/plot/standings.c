/* The table of results, and the lap times of the bikes in it. */
#include <math.h>

#include "base/number_text.h"
#include "cli/plot/parts.h"
#include "cli/run/results.h"

#define ROW_HEIGHT 21.0
#define MAX_RESULT_ROWS 10
#define MAX_LAP_DOTS 120
#define LAP_TIME_STEPS 5
#define LEAST_LAP_SPREAD_S 1.0

static void draw_row(FILE *file, SvgRect row, const char *const cells[5], bool heading)
{
    static const struct {
        double x; /* From the left if above 0, otherwise from the right. */
        const char *style, *heading_style;
    } COLUMNS[] = {
        {18, FLUSH_RIGHT BOLD, FLUSH_RIGHT FAINT SMALL},
        {50, FLUSH_RIGHT, FLUSH_RIGHT FAINT SMALL},
        {60, SMALL FAINT, FAINT SMALL},
        {-68, FLUSH_RIGHT, FLUSH_RIGHT FAINT SMALL},
        {0, FLUSH_RIGHT, FLUSH_RIGHT FAINT SMALL},
    };
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++)
        svg_text(file, (SvgPoint){row.x + COLUMNS[i].x + (COLUMNS[i].x > 0 ? 0 : row.width), row.y},
                 heading ? COLUMNS[i].heading_style : COLUMNS[i].style, "%s", cells[i]);
    svg_line(file, (SvgPoint){row.x, row.y + 6.5}, (SvgPoint){row.x + row.width, row.y + 6.5},
             " stroke='" RULE_COLOUR "'");
}

/* A bike's time, or else why it has none. */
static ShortText describe_result(const BikeLog *bike)
{
    if (bike->is_entrant && bike->progress.finished)
        return clock_time(bike->progress.finish_time);
    if (!bike_has_place(bike))
        return bike->is_present ? (ShortText){"not racing"} : (ShortText){"left"};
    ShortText text;
    snprintf(text.text, sizeof text.text, "on lap %" PRIu32, bike->progress.lap);
    return text;
}

static void draw_standing(FILE *file, SvgRect row, const RaceLog *log, uint32_t rank)
{
    const BikeLog *bike = bike_of_rank(log, rank);
    char place[NUMBER_TEXT_SIZE] = "", slot[NUMBER_TEXT_SIZE];
    if (bike_has_place(bike))
        *hsim_put_uint(place, rank) = '\0';
    *hsim_put_uint(slot, slot_of_rank(log, rank)) = '\0';
    ShortText kind;
    snprintf(kind.text, sizeof kind.text, "%s, %s", bike->class_name, bike->driver);
    const ShortText result = describe_result(bike), best = clock_time(bike->progress.best_lap);
    draw_row(file, row, (const char *[]){place, slot, kind.text, result.text, best.text}, false);
}

/* In a larger field, the last row counts the bikes that are left out. */
static uint32_t choose_rows(const RaceLog *log, uint32_t ranks[MAX_RESULT_ROWS])
{
    return race_log_choose_ranks(log, MAX_RESULT_ROWS - (log->bike_count > MAX_RESULT_ROWS), ranks);
}

double draw_results(FILE *file, SvgPoint origin, double width, const RaceLog *log)
{
    SvgRect row = {origin.x, origin.y, width, ROW_HEIGHT};
    svg_text(file, (SvgPoint){row.x, row.y}, BOLD, "%s",
             log->race.phase == HSIM_RACE_NONE        ? "Bikes"
             : log->race.phase == HSIM_RACE_FINISHED  ? "Results"
             : log->race.phase == HSIM_RACE_TIMED_OUT ? "Standings at the time limit"
                                                      : "Standings when stopped");
    row.y += row.height;
    draw_row(file, row, (const char *[]){"", "bike", "class, driver", "time", "best lap"}, true);
    uint32_t ranks[MAX_RESULT_ROWS];
    const uint32_t rows = choose_rows(log, ranks);
    for (uint32_t i = 0; i < rows; i++) {
        row.y += row.height;
        draw_standing(file, row, log, ranks[i]);
    }
    if (rows < log->bike_count) {
        row.y += row.height;
        svg_text(file, (SvgPoint){row.x, row.y}, FAINT,
                 "and %" PRIu32 " more; %" PRIu32 " finished in all", log->bike_count - rows,
                 log->race.finishers);
    }
    return row.y;
}

/* Maps a lap time to a place across the page. */
typedef struct LapAxis {
    double first_s, last_s;
    double x, width;
} LapAxis;

static double lap_x(const LapAxis *axis, double time_s)
{
    return axis->x + axis->width * (time_s - axis->first_s) / (axis->last_s - axis->first_s);
}

/* A bike that entered part of the way round has a short lap, which its best lap leaves out. */
static bool is_whole_lap(const BikeLog *bike, uint32_t lap)
{
    return bike->progress.best_lap > 0 && bike->laps[lap].time_s >= bike->progress.best_lap;
}

/* Where the dots of several laps would overlap, only the first is drawn. */
static void draw_lap_row(FILE *file, const LapAxis *axis, double y, const BikeLog *bike)
{
    bool drawn[MAX_LAP_DOTS + 1] = {false};
    for (uint32_t lap = 0; lap < bike->lap_count; lap++) {
        if (!is_whole_lap(bike, lap))
            continue;
        const double x = lap_x(axis, bike->laps[lap].time_s);
        const int column = (int)((x - axis->x) / axis->width * MAX_LAP_DOTS);
        if (!drawn[column])
            svg_circle(file, (SvgPoint){x, y}, 3.2,
                       bike->laps[lap].number == 1 ? " fill='#fff' stroke='" INK "'"
                                                   : " fill-opacity='.7'");
        drawn[column] = true;
    }
}

void draw_lap_times(FILE *file, SvgRect box, const RaceLog *log)
{
    uint32_t ranks[MAX_RESULT_ROWS];
    const uint32_t rows = choose_rows(log, ranks);
    LapAxis axis = {HUGE_VAL, 0, box.x + 56, box.width - 64};
    for (uint32_t row = 0; row < rows; row++) {
        const BikeLog *bike = bike_of_rank(log, ranks[row]);
        for (uint32_t lap = 0; lap < bike->lap_count; lap++) {
            if (!is_whole_lap(bike, lap))
                continue;
            axis.first_s = fmin(axis.first_s, bike->laps[lap].time_s);
            axis.last_s = fmax(axis.last_s, bike->laps[lap].time_s);
        }
    }
    if (axis.first_s > axis.last_s)
        return;
    const double step =
        round_step(fmax(axis.last_s - axis.first_s, LEAST_LAP_SPREAD_S) / LAP_TIME_STEPS);
    axis.first_s = floor(axis.first_s / step) * step;
    const int steps = (int)((axis.last_s - axis.first_s) / step) + 1;
    axis.last_s = axis.first_s + steps * step;

    svg_text(file, (SvgPoint){box.x, box.y + 8}, BOLD, "Lap times, s");
    svg_text(file, (SvgPoint){box.x + box.width, box.y + 8}, FAINT FLUSH_RIGHT SMALL,
             "the first lap is hollow");
    const double top = box.y + 17, row_height = fmin((box.height - 33) / rows, ROW_HEIGHT);
    for (int i = 0; i <= steps; i++) {
        const SvgPoint foot = {lap_x(&axis, axis.first_s + i * step), top + rows * row_height};
        svg_line(file, (SvgPoint){foot.x, top}, foot, " stroke='" RULE_COLOUR "'");
        svg_text(file, (SvgPoint){foot.x, foot.y + 14}, FAINT CENTRED SMALL, "%g",
                 axis.first_s + i * step);
    }
    for (uint32_t row = 0; row < rows; row++) {
        const uint32_t index = slot_of_rank(log, ranks[row]);
        const double y = top + (row + 0.5) * row_height;
        svg_text(file, (SvgPoint){box.x, y + 4}, FAINT SMALL, "bike %" PRIu32, index);
        draw_lap_row(file, &axis, y, &log->bikes[index]);
    }
}
