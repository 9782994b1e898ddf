/* Speed and ride height over time: three bikes, and the range of the whole field. */
#include <math.h>

#include "cli/plot/parts.h"
#include "cli/run/results.h"

#define NAMED_BIKES 3
#define LABEL_WIDTH_PX 30.0
#define TITLE_HEIGHT_PX 34.0
#define AXIS_HEIGHT_PX 22.0
#define VALUE_STEPS 4
#define TIME_STEPS 14
#define MAX_LAP_MARKS 16
#define RANGE_STYLE " fill='#dde4eb'"

typedef struct TimeChart {
    const RaceHistory *history;
    Measure measure;
    SvgRect box;
    uint32_t period_count;
    double period_s, duration_s;
    double low, high, step;
    Aggregate field[MAX_PERIODS];
} TimeChart;

static const char *const BIKE_STROKES[NAMED_BIKES] = {
    " fill='none' stroke='#14304f' stroke-width='1.5'",
    " fill='none' stroke='#e8772e' stroke-width='.9'",
    " fill='none' stroke='#2a9d9f' stroke-width='.9'",
};

static void gather_field(TimeChart *chart)
{
    const RaceHistory *history = chart->history;
    Aggregate whole = {.low = 0, .high = 1, .count = 1};
    for (uint32_t i = 0; i < chart->period_count; i++) {
        for (uint32_t bike = 0; bike < history->slot_count; bike++)
            chart->field[i] = aggregate_merge(chart->field[i],
                                              history->bikes[bike].aggregates[chart->measure][i]);
        whole = aggregate_merge(whole, chart->field[i]);
    }
    chart->low = (double)whole.low;
    chart->high = (double)whole.high + (double)(whole.high - whole.low) / 20;
    chart->step = round_step((chart->high - chart->low) / (VALUE_STEPS + 1));
}

static SvgPoint point_at(const TimeChart *chart, double time_s, double value)
{
    return (SvgPoint){chart->box.x + chart->box.width * fmin(time_s / chart->duration_s, 1),
                      chart->box.y +
                          chart->box.height * (chart->high - value) / (chart->high - chart->low)};
}

static void extend(PathWriter *path, const TimeChart *chart, uint32_t period, double value,
                   bool first)
{
    (first ? path_move_to : path_line_to)(path,
                                          point_at(chart, (period + 0.5) * chart->period_s, value));
}

/* Each run of periods that have a bike in them is one closed shape. */
static void draw_range(FILE *file, const TimeChart *chart)
{
    PathWriter path = path_begin(file);
    for (uint32_t first = 0, end = 0; first < chart->period_count; first = ++end) {
        for (; end < chart->period_count && chart->field[end].count > 0; end++)
            extend(&path, chart, end, (double)chart->field[end].high, end == first);
        for (uint32_t i = end; i-- > first;)
            extend(&path, chart, i, (double)chart->field[i].low, false);
    }
    path_end(&path, RANGE_STYLE);
}

static void draw_bike(FILE *file, const TimeChart *chart, uint32_t bike, const char *stroke)
{
    const Aggregate *aggregates = chart->history->bikes[bike].aggregates[chart->measure];
    PathWriter path = path_begin(file);
    for (uint32_t i = 0; i < chart->period_count; i++)
        if (aggregates[i].count > 0)
            extend(&path, chart, i, aggregates[i].sum / aggregates[i].count,
                   i == 0 || aggregates[i - 1].count == 0);
    path_end(&path, "%s", stroke);
}

static void draw_value_axis(FILE *file, const TimeChart *chart)
{
    for (int i = (int)ceil(chart->low / chart->step); i * chart->step <= chart->high; i++) {
        const SvgPoint left = point_at(chart, 0, i * chart->step);
        svg_line(file, left, (SvgPoint){left.x + chart->box.width, left.y},
                 i == 0 ? " stroke='" FAINT_INK "'" : " stroke='" INK "' stroke-opacity='.1'");
        svg_text(file, (SvgPoint){left.x - 7, left.y + 4}, FAINT FLUSH_RIGHT SMALL, "%g",
                 i * chart->step);
    }
}

static void draw_time_axis(FILE *file, const TimeChart *chart)
{
    const double step = round_step(chart->duration_s / TIME_STEPS);
    for (int i = 0; i * step <= chart->duration_s; i++) {
        const SvgPoint at = point_at(chart, i * step, chart->low);
        svg_line(file, (SvgPoint){at.x, at.y + 2}, (SvgPoint){at.x, at.y + 6},
                 " stroke='" FAINT_INK "'");
        svg_text(file, (SvgPoint){at.x, at.y + 19}, FAINT CENTRED SMALL, "%g s", i * step);
    }
}

/* Marks where the leader ended each lap, or every nth lap in a long race. */
static void draw_laps(FILE *file, const TimeChart *chart, const RaceLog *log)
{
    const BikeLog *leader = bike_of_rank(log, 1);
    const uint32_t stride =
        (uint32_t)round_step(fmax(1, leader->lap_count / (double)MAX_LAP_MARKS));
    for (uint32_t i = 0; i < leader->lap_count; i++) {
        const uint32_t lap = leader->laps[i].number;
        const double time_s = (double)leader->laps[i].riding_ticks / log->def.tick_rate;
        if (lap % stride != 0)
            continue;
        const SvgPoint top = point_at(chart, time_s, chart->high);
        svg_line(file, top, point_at(chart, time_s, chart->low),
                 " stroke='" FAINT_INK "' stroke-dasharray='2 3'");
        if (chart->measure == MEASURE_SPEED)
            svg_text(file, (SvgPoint){top.x - 4, point_at(chart, 0, chart->low).y - 5},
                     FAINT FLUSH_RIGHT SMALL, "lap %" PRIu32, lap);
    }
}

static ShortText place_label(const RaceLog *log, uint32_t rank)
{
    static const char *const SUFFIXES[] = {"th", "st", "nd", "rd"};
    const uint32_t units = rank / 10 % 10 == 1 ? 0 : rank % 10;
    ShortText label = {""};
    if (bike_has_place(bike_of_rank(log, rank)))
        snprintf(label.text, sizeof label.text, "%" PRIu32 "%s: ", rank,
                 SUFFIXES[units < COUNT_OF(SUFFIXES) ? units : 0]);
    return label;
}

static void draw_legend(FILE *file, SvgPoint right, const RaceLog *log, const uint32_t *ranks,
                        uint32_t count)
{
    double x = right.x - 150;
    svg_rect(file, (SvgRect){x, right.y - 10, 20, 12}, RANGE_STYLE);
    svg_text(file, (SvgPoint){x + 26, right.y}, FAINT, "range of all bikes");
    for (uint32_t i = count; i-- > 0;) {
        x -= 124;
        svg_line(file, (SvgPoint){x, right.y - 4}, (SvgPoint){x + 20, right.y - 4},
                 BIKE_STROKES[i]);
        svg_text(file, (SvgPoint){x + 26, right.y}, FAINT, "%sbike %" PRIu32,
                 place_label(log, ranks[i]).text, slot_of_rank(log, ranks[i]));
    }
}

void draw_timelines(FILE *file, SvgRect box, const RaceLog *log, const RaceHistory *history)
{
    static const char *const TITLES[] = {
        [MEASURE_SPEED] = "Speed, m/s", [MEASURE_RIDE_HEIGHT] = "Ride height above the surface, m"};
    const double tick_s = 1 / (double)log->def.tick_rate;
    const double height = (box.height - AXIS_HEIGHT_PX) / (int)MEASURE_COUNT;
    uint32_t ranks[NAMED_BIKES];
    const uint32_t count = race_log_choose_ranks(log, NAMED_BIKES, ranks);
    draw_legend(file, (SvgPoint){box.x + box.width, box.y + TITLE_HEIGHT_PX - 9}, log, ranks,
                count);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        TimeChart chart = {
            .history = history,
            .measure = measure,
            .box = {box.x + LABEL_WIDTH_PX, box.y + (int)measure * height + TITLE_HEIGHT_PX,
                    box.width - LABEL_WIDTH_PX, height - TITLE_HEIGHT_PX},
            .period_count =
                (uint32_t)((history->ticks + history->period_ticks - 1) / history->period_ticks),
            .period_s = (double)history->period_ticks * tick_s,
            .duration_s = fmax((double)history->ticks * tick_s, 1),
        };
        gather_field(&chart);
        svg_text(file, (SvgPoint){box.x, chart.box.y - 9}, BOLD, "%s", TITLES[measure]);
        draw_range(file, &chart);
        draw_value_axis(file, &chart);
        if (count > 0)
            draw_laps(file, &chart, log);
        for (uint32_t i = count; i-- > 0;)
            draw_bike(file, &chart, slot_of_rank(log, ranks[i]), BIKE_STROKES[i]);
        if (measure + 1 == MEASURE_COUNT)
            draw_time_axis(file, &chart);
    }
}
