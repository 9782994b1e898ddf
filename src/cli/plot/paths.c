/* The bikes' paths, coloured by speed. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/plot/parts.h"

#define COLOUR_COUNT 9
#define FASTEST_M_S 200
/* The share of all points that may lie beyond each end of the colour scale. */
#define OUTLIER_SHARE 0.02
/* A step this much longer than its speed allows is a rescue, and is not drawn. */
#define MAX_JUMP_M 8.0

/* Slow to fast. Lightness rises all the way, so the order survives in grey. */
static const char *const COLOURS[COLOUR_COUNT] = {"#190c7a", "#4903a0", "#7401a8",
                                                  "#9c179e", "#bd3786", "#d8576b",
                                                  "#ed7953", "#f8992f", "#f2b705"};

typedef struct SpeedScale {
    double low, step; /* m/s */
} SpeedScale;

static SpeedScale fit_speed_scale(const RaceHistory *history)
{
    uint32_t counts[FASTEST_M_S + 1] = {0}, total = 0;
    for (const BikeHistory *bike = history->bikes; bike < history->bikes + history->slot_count;
         bike++)
        for (uint32_t i = 0; i < bike->path_length; i++, total++)
            counts[(int)fminf(bike->path[i].speed, FASTEST_M_S)]++;
    int slow = 0, fast = FASTEST_M_S;
    for (uint32_t passed = counts[slow]; passed < total * OUTLIER_SHARE;)
        passed += counts[++slow];
    for (uint32_t passed = counts[fast]; fast > slow && passed <= total * OUTLIER_SHARE;)
        passed += counts[--fast];
    const double colours = COLOUR_COUNT;
    const double step = ceil((fast + 1 - slow) / colours);
    return (SpeedScale){fmax(0, fast + 1 - colours * step), step};
}

/* The colour of the step to point `index`; COLOUR_COUNT for one that is not drawn. */
static size_t step_colour(const BikeHistory *bike, uint32_t index, double interval_s,
                          SpeedScale scale)
{
    const PathPoint from = bike->path[index - 1], to = bike->path[index];
    const double speed = (double)(from.speed + to.speed) / 2;
    if (to.follows_gap ||
        (double)hypotf(to.x - from.x, to.z - from.z) > speed * interval_s + MAX_JUMP_M)
        return COLOUR_COUNT;
    return (size_t)fmin(fmax((speed - scale.low) / scale.step, 0), COLOUR_COUNT - 1);
}

/* Draws one element for each colour. Slow stretches go on top, since they show incidents. */
static void draw_path(FILE *file, const MapView *view, const BikeHistory *bike, double interval_s,
                      SpeedScale scale)
{
    uint8_t *colours = allocate(bike->path_length, 1);
    for (uint32_t i = 0; i < bike->path_length; i++)
        colours[i] = (uint8_t)(i ? step_colour(bike, i, interval_s, scale) : COLOUR_COUNT);
    for (int colour = COLOUR_COUNT; colour-- > 0;) {
        if (!memchr(colours, colour, bike->path_length))
            continue;
        PathWriter path = path_begin(file);
        for (uint32_t i = 1; i < bike->path_length; i++) {
            const PathPoint *to = &bike->path[i], *from = to - 1;
            if (colours[i] == colour && colours[i - 1] != colour)
                path_move_to(&path, view_point(view, (double)from->x, (double)from->z));
            if (colours[i] == colour)
                path_line_to(&path, view_point(view, (double)to->x, (double)to->z));
        }
        path_end(&path, " stroke='%s'", COLOURS[colour]);
    }
    free(colours);
}

static double path_interval_s(const RaceLog *log, const RaceHistory *history)
{
    return history->path_interval_ticks / (double)log->def.tick_rate;
}

static double path_width_px(uint32_t bike_count)
{
    return bike_count <= 2 ? 2.0 : bike_count <= 16 ? 1.2 : 0.5;
}

/* Draws the paths of the host's bikes, or of the AI's, with the best placed on top. */
static void draw_group(FILE *file, const MapView *view, const RaceLog *log,
                       const RaceHistory *history, bool host_driven, double width_px)
{
    const SpeedScale scale = fit_speed_scale(history);
    fprintf(file, "<g class='paths' fill='none' stroke-width='%g' stroke-linecap='round'>\n",
            width_px);
    for (uint32_t rank = log->bike_count; rank > 0; rank--)
        if (bike_of_rank(log, rank)->is_host_driven == host_driven)
            draw_path(file, view, &history->bikes[slot_of_rank(log, rank)],
                      path_interval_s(log, history), scale);
    fputs("</g>\n", file);
}

/* Among the AI's bikes, those that the host drives are the ones to look at. */
void draw_paths(FILE *file, const MapView *view, const RaceLog *log, const RaceHistory *history)
{
    uint32_t host_driven = 0;
    for (uint32_t rank = 1; rank <= log->bike_count; rank++)
        host_driven += bike_of_rank(log, rank)->is_host_driven;
    const bool mixed = host_driven > 0 && host_driven < log->bike_count;
    const double width_px = path_width_px(log->bike_count);
    if (mixed)
        draw_group(file, view, log, history, false, width_px / 2);
    draw_group(file, view, log, history, host_driven > 0,
               mixed ? path_width_px(host_driven) : width_px);
}

void draw_speed_scale(FILE *file, SvgRect bar, const RaceLog *log, const RaceHistory *history)
{
    svg_text(file, (SvgPoint){bar.x, bar.y - 9}, BOLD, "Speed, m/s");
    if (history->ticks > history->path_ticks)
        svg_text(file, (SvgPoint){bar.x + bar.width, bar.y - 9}, FAINT FLUSH_RIGHT,
                 "paths of the first %.0f s", (double)history->path_ticks / log->def.tick_rate);
    const SpeedScale scale = fit_speed_scale(history);
    const double width = bar.width / COLOUR_COUNT;
    for (uint32_t i = 0; i < COLOUR_COUNT; i++) {
        char fill[sizeof " fill='#rrggbb'"];
        snprintf(fill, sizeof fill, " fill='%s'", COLOURS[i]);
        svg_rect(file, (SvgRect){bar.x + i * width, bar.y, width - 1, bar.height}, fill);
        if (i > 0)
            svg_text(file, (SvgPoint){bar.x + i * width, bar.y + bar.height + 14},
                     FAINT CENTRED SMALL, "%g", scale.low + i * scale.step);
    }
}
