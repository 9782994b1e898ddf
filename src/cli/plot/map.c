/* The course from above. */
#include <math.h>

#include "cli/plot/parts.h"

#define MARGIN_PX 56.0
#define LEAST_SPAN_M 60.0
#define GRID_SPACING_PX 70.0
#define MAX_MARKS 500
#define MAX_GATE_LABELS 60
#define LABEL_RADIUS_PX 8.0
#define LEAST_MARK_PX 3.0

#define GATE_STYLE " stroke='" INK "' stroke-width='1.5'"
#define PAD_STYLE " fill='#2fc78a' fill-opacity='.75' stroke='#0b7a50'"

typedef struct MapBounds {
    HsimVec3 low, high;
} MapBounds;

static void include(MapBounds *bounds, float x, float z)
{
    bounds->low = (HsimVec3){fminf(bounds->low.x, x), 0, fminf(bounds->low.z, z)};
    bounds->high = (HsimVec3){fmaxf(bounds->high.x, x), 0, fmaxf(bounds->high.z, z)};
}

MapView fit_view(const RaceLog *log, const RaceHistory *history, SvgRect room)
{
    const HsimTrackDef *track = &hsim_track_info(log->def.track)->def;
    MapBounds bounds = {{INFINITY, 0, INFINITY}, {-INFINITY, 0, -INFINITY}};
    if (track->has_start)
        include(&bounds, track->start_position.x, track->start_position.z);
    for (uint32_t i = 0; i < track->gate_count; i++)
        include(&bounds, track->gates[i].position.x, track->gates[i].position.z);
    for (const BikeHistory *bike = history->bikes; bike < history->bikes + history->slot_count;
         bike++)
        for (uint32_t i = 0; i < bike->path_length; i++)
            include(&bounds, bike->path[i].x, bike->path[i].z);
    if (bounds.low.x > bounds.high.x)
        include(&bounds, 0, 0);

    const double width = fmax((double)(bounds.high.x - bounds.low.x), LEAST_SPAN_M);
    const double depth = fmax((double)(bounds.high.z - bounds.low.z), LEAST_SPAN_M);
    const double scale =
        fmin((room.width - 2 * MARGIN_PX) / width, (room.height - 2 * MARGIN_PX) / depth);
    return (MapView){room, (double)(bounds.low.x + bounds.high.x) / 2,
                     (double)(bounds.low.z + bounds.high.z) / 2, scale};
}

/* An object's position on the page, and its axes as seen from above. */
typedef struct MapFrame {
    SvgPoint origin, across, along;
} MapFrame;

static MapFrame frame_of(const MapView *view, HsimVec3 position, HsimQuat q)
{
    return (MapFrame){
        view_point(view, (double)position.x, (double)position.z),
        {(double)(1 - 2 * (q.y * q.y + q.z * q.z)), (double)(2 * (q.x * q.z - q.w * q.y))},
        {(double)(2 * (q.x * q.z + q.w * q.y)), (double)(1 - 2 * (q.x * q.x + q.y * q.y))},
    };
}

static MapFrame legend_frame(Legend *legend, const char *label)
{
    return (MapFrame){legend_add(legend, label), {0, -1}, {1, 0}};
}

static SvgPoint frame_point(const MapFrame *frame, double across, double along)
{
    return (SvgPoint){frame->origin.x + frame->across.x * across + frame->along.x * along,
                      frame->origin.y + frame->across.y * across + frame->along.y * along};
}

static void draw_shape(FILE *file, const MapFrame *frame, const SvgPoint *corners, size_t count,
                       const char *style)
{
    PathWriter path = path_begin(file);
    path_move_to(&path, frame_point(frame, corners[count - 1].x, corners[count - 1].y));
    for (size_t i = 0; i < count; i++)
        path_line_to(&path, frame_point(frame, corners[i].x, corners[i].y));
    path_end(&path, "%s", style);
}

static void draw_pad(FILE *file, const MapFrame *frame, double half_width, double half_length)
{
    const double x = fmax(half_width, LEAST_MARK_PX), y = fmax(half_length, LEAST_MARK_PX);
    const SvgPoint corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    draw_shape(file, frame, corners, COUNT_OF(corners), PAD_STYLE);
}

static void draw_start(FILE *file, const MapFrame *frame)
{
    static const SvgPoint CORNERS[] = {{0, 9}, {-7, -8}, {0, -4}, {7, -8}};
    draw_shape(file, frame, CORNERS, COUNT_OF(CORNERS),
               " class='start' fill='#fff' stroke='" INK "' stroke-width='1.5'");
}

static void draw_gate(FILE *file, const MapFrame *frame, double half_width, bool lap_line)
{
    const SvgPoint left = frame_point(frame, -half_width, 0),
                   right = frame_point(frame, half_width, 0);
    if (lap_line) {
        svg_line(file, left, right, " stroke='" INK "' stroke-width='5'");
        svg_line(file, left, right, " stroke='#fff' stroke-width='3' stroke-dasharray='3'");
        return;
    }
    svg_line(file, left, right, GATE_STYLE);
    svg_circle(file, left, 2, "");
    svg_circle(file, right, 2, "");
}

static void draw_rescue(FILE *file, SvgPoint at)
{
    fprintf(file, "<path d='M%.1f %.1fm-4-4 8 8m0-8-8 8' stroke='#d01c1c' stroke-width='2'/>\n",
            at.x, at.y);
}

/* The label goes beside the post that is farther from the middle of the map, where the course is
 * emptier. */
static void draw_gate_label(FILE *file, const MapView *view, const MapFrame *frame,
                            double half_width, uint32_t gate)
{
    const SvgPoint middle = view_point(view, view->centre_x, view->centre_z);
    const double outward = (frame->origin.x - middle.x) * frame->across.x +
                           (frame->origin.y - middle.y) * frame->across.y;
    const SvgPoint at = frame_point(frame, copysign(half_width + LABEL_RADIUS_PX + 4, outward), 0);
    svg_circle(file, at, LABEL_RADIUS_PX + (gate > 99 ? 3 : 0), " fill='#fff' stroke='" INK "'");
    svg_text(file, (SvgPoint){at.x, at.y + 3.5}, CENTRED " font-size='10'", "%" PRIu32, gate);
}

/* The stride through `count` things that draws no more than `most` of them. */
static uint32_t stride_for(uint32_t count, uint32_t most)
{
    return count > most ? (count + most - 1) / most : 1;
}

static void draw_course(FILE *file, const MapView *view, const HsimTrackDef *track)
{
    for (uint32_t i = 0; i < track->pad_count; i += stride_for(track->pad_count, MAX_MARKS)) {
        const HsimPad *pad = &track->pads[i];
        const MapFrame frame = frame_of(view, pad->position, pad->rotation);
        draw_pad(file, &frame, (double)pad->half_size.x * view->scale,
                 (double)pad->half_size.z * view->scale);
    }
    const uint32_t stride = stride_for(track->gate_count, MAX_MARKS);
    const uint32_t label_stride = stride * stride_for(track->gate_count / stride, MAX_GATE_LABELS);
    fputs("<g class='gates'>\n", file);
    for (uint32_t i = 0; i < track->gate_count; i += stride) {
        const HsimGate *gate = &track->gates[i];
        const MapFrame frame = frame_of(view, gate->position, gate->rotation);
        const double half_width = fmax((double)gate->half_width * view->scale, LEAST_MARK_PX);
        draw_gate(file, &frame, half_width, i == 0);
        if (i % label_stride == 0)
            draw_gate_label(file, view, &frame, half_width, i);
    }
    if (track->point_to_point && track->gate_count > 1) {
        const HsimGate *finish = &track->gates[track->gate_count - 1];
        const MapFrame frame = frame_of(view, finish->position, finish->rotation);
        draw_gate(file, &frame, fmax((double)finish->half_width * view->scale, LEAST_MARK_PX),
                  true);
    }
    fputs("</g>\n", file);
    const MapFrame start = frame_of(view, track->start_position,
                                    hsim_pose_orientation(&(HsimPose){.yaw = track->start_yaw}));
    if (track->has_start)
        draw_start(file, &start);
}

/* Lines of equal x and of equal z, each with its coordinate, and a scale bar of one square. */
static void draw_grid(FILE *file, const MapView *view)
{
    static const char LINE[] = " stroke='#2b5d7d' stroke-opacity='.1'";
    const SvgRect box = view->box;
    const double step = round_step(GRID_SPACING_PX / view->scale), side = step * view->scale;
    const HsimVec3 corner = view_place(view, (SvgPoint){box.x, box.y}, 0);
    const double first_x = floor((double)corner.x / step) + 1;
    const double first_z = floor((double)corner.z / step) + 1;
    for (int i = 0; i * side < fmax(box.width, box.height); i++) {
        const double x = (first_x + i) * step, z = (first_z + i) * step;
        const SvgPoint at = view_point(view, x, z);
        svg_line(file, (SvgPoint){at.x, box.y}, (SvgPoint){at.x, box.y + box.height}, LINE);
        svg_line(file, (SvgPoint){box.x, at.y}, (SvgPoint){box.x + box.width, at.y}, LINE);
        if (at.x < box.x + box.width - 60)
            svg_text(file, (SvgPoint){at.x + 3, box.y + 12}, FAINT " font-size='10'", "x = %g", x);
        if (at.y > box.y + 28)
            svg_text(file, (SvgPoint){box.x + 4, at.y - 3}, FAINT " font-size='10'", "z = %g", z);
    }
    const SvgPoint end = {box.x + box.width - 16, box.y + box.height - 14};
    fprintf(file, "<path d='M%.1f %.1fv5h%.1fv-5' fill='none'" GATE_STYLE "/>\n", end.x, end.y - 5,
            -side);
    svg_text(file, (SvgPoint){end.x - side / 2, end.y - 6}, CENTRED, "%g m", step);
}

static void legend_course(Legend *legend, const HsimTrackDef *track, const RaceHistory *history)
{
    if (track->has_start) {
        const MapFrame frame = legend_frame(legend, "start");
        draw_start(legend->file, &frame);
    }
    if (track->gate_count > 0) {
        MapFrame frame = {
            legend_add(legend, track->point_to_point ? "timing line" : "lap line"), {1, 0}, {0, 1}};
        draw_gate(legend->file, &frame, 10, true);
        frame.origin = legend_add(legend, "gate");
        draw_gate(legend->file, &frame, 9, false);
    }
    if (track->pad_count > 0) {
        const MapFrame frame = legend_frame(legend, "boost pad");
        draw_pad(legend->file, &frame, 5, 9);
    }
    if (history->rescue_count > 0)
        draw_rescue(legend->file, legend_add(legend, "rescue"));
}

void draw_map(FILE *file, const MapView *view, const RaceLog *log, const RaceHistory *history,
              Legend *legend)
{
    const HsimTrackDef *track = &hsim_track_info(log->def.track)->def;
    fputs("<clipPath id='map'>", file);
    svg_rect(file, view->box, " rx='6'");
    fputs("</clipPath>\n<g clip-path='url(#map)'>\n", file);
    svg_rect(file, view->box, " fill='#c9e2f0'");
    const uint32_t layers = draw_land(file, view, log->def.track);
    draw_grid(file, view);
    draw_paths(file, view, log, history);
    draw_moving_ground(file, view, hsim_track_info(log->def.track));
    draw_course(file, view, track);
    for (const HsimVec3 *at = history->rescues; at < history->rescues + history->rescue_count; at++)
        draw_rescue(file, view_point(view, (double)at->x, (double)at->z));
    fputs("</g>\n", file);

    legend_course(legend, track, history);
    legend_moving_ground(legend, track);
    legend_land(legend, layers);
}
