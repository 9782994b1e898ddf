/* Marks each float and platform where it is at the start. The land's layers give their outlines,
 * but a buoy or a log is smaller than a pixel on most maps. */
#include <math.h>

#include "cli/plot/parts.h"

#define BUOY_RADIUS_M 0.4
#define LOG_HALF_LENGTH_M 1.2
#define LEAST_BUOY_RADIUS_PX 2.2
#define LEAST_LOG_HALF_LENGTH_PX 4.0
#define DOT_RADIUS_PX 1.5

#define BUOY_STYLE " fill='#f26b1d' stroke='#8a3505' stroke-width='.6'"
#define LOG_STYLE " stroke='" FLOAT_INK "' stroke-width='2.5' stroke-linecap='round'"

static bool is_float(const HsimPlacement *placement)
{
    return placement->kind == HSIM_PLACEMENT_FLOAT ||
           placement->kind == HSIM_PLACEMENT_SPINNING_FLOAT;
}

/* A log lies along its own X. */
static void draw_log(FILE *file, SvgPoint at, double half_length, HsimQuat q)
{
    const double yaw =
        atan2((double)(2 * (q.x * q.z + q.y * q.w)), (double)(1 - 2 * (q.x * q.x + q.y * q.y)));
    const double x = half_length * cos(yaw), y = -half_length * sin(yaw);
    svg_line(file, (SvgPoint){at.x - x, at.y - y}, (SvgPoint){at.x + x, at.y + y}, LOG_STYLE);
}

static void draw_float(FILE *file, const MapView *view, const HsimPlacement *placement,
                       HsimArchetype archetype)
{
    const SvgPoint at =
        view_point(view, (double)placement->position.x, (double)placement->position.z);
    if (archetype == HSIM_ARCHETYPE_BUOY)
        svg_circle(file, at, fmax(BUOY_RADIUS_M * view->scale, LEAST_BUOY_RADIUS_PX), BUOY_STYLE);
    else if (archetype == HSIM_ARCHETYPE_LOG)
        draw_log(file, at, fmax(LOG_HALF_LENGTH_M * view->scale, LEAST_LOG_HALF_LENGTH_PX),
                 placement->rotation);
    else
        svg_circle(file, at, DOT_RADIUS_PX, " fill='" FLOAT_INK "'");
}

void draw_moving_ground(FILE *file, const MapView *view, const HsimTrackInfo *track)
{
    const HsimTrackDef *def = &track->def;
    if (track->float_count + def->platform_count == 0)
        return;
    fputs("<g class='moving'>\n", file);
    for (uint32_t i = 0; i < def->placement_count; i++) {
        const HsimPlacement *placement = &def->placements[i];
        if (is_float(placement))
            draw_float(file, view, placement, def->assets[placement->asset].archetype);
    }
    for (uint32_t i = 0; i < def->platform_count; i++) {
        const HsimVec3 pivot = def->platforms[i].position;
        svg_circle(file, view_point(view, (double)pivot.x, (double)pivot.z), DOT_RADIUS_PX,
                   " fill='" PLATFORM_INK "'");
    }
    fputs("</g>\n", file);
}

static void legend_area(Legend *legend, const char *label, const char *style)
{
    const SvgPoint at = legend_add(legend, label);
    svg_rect(legend->file, (SvgRect){at.x - 10, at.y - 6, 20, 12}, style);
}

void legend_moving_ground(Legend *legend, const HsimTrackDef *track)
{
    bool has[HSIM_ARCHETYPE_COUNT] = {0};
    for (uint32_t i = 0; i < track->placement_count; i++)
        has[track->assets[track->placements[i].asset].archetype] |= is_float(&track->placements[i]);
    if (has[HSIM_ARCHETYPE_BUOY])
        svg_circle(legend->file, legend_add(legend, "buoy"), LEAST_BUOY_RADIUS_PX + 1, BUOY_STYLE);
    if (has[HSIM_ARCHETYPE_LOG])
        draw_log(legend->file, legend_add(legend, "log"), 2 * LEAST_LOG_HALF_LENGTH_PX,
                 (HsimQuat){.w = 1});
    if (has[HSIM_ARCHETYPE_NONE])
        legend_area(legend, "float", FLOAT_STYLE);
    if (track->platform_count > 0)
        legend_area(legend, "platform", PLATFORM_STYLE);
}
