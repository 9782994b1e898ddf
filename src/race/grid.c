/* Filling the starting grid. The route has laid its rows along the road, and each takes as many
 * bikes abreast as its width allows. */
#include "race/rules.h"

/* No wall, edge or post is this near to a bike's centre, and no other bike is this near. */
#define GROUND_CLEARANCE_M 1.2f
#define BIKE_CLEARANCE_M (0.98f * GRID_COLUMN_PITCH_M)
/* A bike that stands behind gate 0 can steer through it from this far inside its posts, and from a
 * metre farther out for each metre farther back. */
#define POST_CLEARANCE_M 1.0f

enum {
    /* A bike stands within this many stretches of its row's. */
    STRETCH_RANGE = 6
};

typedef struct GridPlace {
    HsimVec3 place;
    const GridRow *row;
} GridPlace;

typedef struct StartingGrid {
    Land land;
    uint32_t bikes, columns;
    GridPlace places[HSIM_MAX_BIKES];
    uint32_t count;
} StartingGrid;

void hsim_rules_place(const RaceContext *context, Bike *bike, HsimVec3 place, float yaw)
{
    const HsimVec3 from = {place.x, min_f(place.y + WALK_STEP_M, HSIM_WORLD_LIMIT_M), place.z};
    HsimSurfaceSample surface;
    hsim_surface_sample_points(context->surface, &from, &surface, 1);
    place.y = surface.height + max_f(bike->stats.hover_height, HULL_RADIUS_M);
    hsim_bike_place(bike,
                    &(HsimPose){.position = vec_clamp(place, HSIM_WORLD_LIMIT_M), .yaw = yaw});
}

/* A big field spreads out, as far as the lap line is wide. */
static uint32_t count_columns(const Course *course, uint32_t bikes)
{
    uint32_t columns = bikes < GRID_USUAL_COLUMNS ? bikes : GRID_USUAL_COLUMNS;
    while (columns * columns < bikes &&
           (float)(columns + 1) * GRID_COLUMN_PITCH_M <= 2.0f * course->gates[0].half_width)
        columns++;
    return columns;
}

float hsim_grid_run_up(const RaceContext *context, uint32_t bikes)
{
    const Route *route = context->track->route;
    const uint32_t columns = count_columns(&context->track->course, bikes);
    const GridRow *row = &route->rows[route->start_row];
    for (size_t places = 0; row + 1 < route->rows + route->row_count; row++) {
        places += min_size(grid_row_capacity(row), columns);
        if (places >= bikes)
            break;
    }
    const RoutePoint *point = &route->points[row->stretch];
    return max_f(-point->distance - route_local(point, row->centre).z, 0.0f);
}

static bool is_free(const StartingGrid *grid, HsimVec3 place)
{
    for (uint32_t i = grid->count; i-- > 0;) {
        const HsimVec3 offset = vec_sub(place, grid->places[i].place);
        if (vec_dot(offset, offset) < BIKE_CLEARANCE_M * BIKE_CLEARANCE_M)
            return false;
    }
    return true;
}

/* A row is centred on the road's own line, unless a wall or an edge pushes it to one side. */
static void fill_row(StartingGrid *grid, const GridRow *row)
{
    const uint32_t size = (uint32_t)min_size(min_size(grid_row_capacity(row), grid->columns),
                                             grid->bikes - grid->count);
    const float width = (float)(size - 1) * GRID_COLUMN_PITCH_M;
    const float first = min_f(max_f(-0.5f * width, row->low), row->high - width);
    for (uint32_t column = 0; column < size; column++) {
        const HsimVec3 wanted = vec2_move(row->centre, vec2_starboard(row->forward),
                                          first + (float)column * GRID_COLUMN_PITCH_M);
        const HsimVec3 place = hsim_land_sweep(&grid->land, row->centre, wanted, false).end;
        /* A single file has nowhere better to stand, however narrow the road. */
        const bool clear = grid_row_capacity(row) == 1 ||
                           hsim_land_is_open_water(&grid->land, place, GROUND_CLEARANCE_M) ||
                           hsim_land_is_clear(&grid->land, place, GROUND_CLEARANCE_M);
        if (clear && is_free(grid, place))
            grid->places[grid->count++] = (GridPlace){place, row};
    }
}

/* The grid begins at the start, and moves forward if the road behind is too short for it. */
static void fill_grid(StartingGrid *grid, const Route *route)
{
    for (uint32_t front = route->start_row;;) {
        grid->count = 0;
        for (uint32_t row = front; row < route->row_count && grid->count < grid->bikes; row++)
            fill_row(grid, &route->rows[row]);
        if (grid->count == grid->bikes || front == 0)
            break;
        const uint32_t rows_short = (grid->bikes - grid->count + grid->columns - 1) / grid->columns;
        front -= (uint32_t)min_size(rows_short, front);
    }
    /* In a pen with too few places bikes have to share, and contacts push them apart. */
    const GridRow *start = &route->rows[route->start_row];
    if (grid->count == 0)
        grid->places[grid->count++] = (GridPlace){start->centre, start};
    for (uint32_t i = grid->count; i < grid->bikes; i++)
        grid->places[i] = grid->places[i - grid->count];
}

/* A bike that would have to turn back to cross gate 0 starts on leg 0 instead. */
static uint32_t stretch_beside(const HsimTrack *track, const GridRow *row, HsimVec3 position)
{
    const Route *route = track->route;
    const Gate *gate = &track->course.gates[0];
    bool on_leg = row->stretch >= route->gate_points[0];
    if (row->at_gate) {
        const float depth = gate_depth(gate, position);
        const float reach = max_f(gate->half_width - POST_CLEARANCE_M, 0.5f * gate->half_width);
        on_leg = depth >= 0.0f || fabsf(gate_local(gate, position).x) > reach - depth;
    }
    RouteSpan span = on_leg ? route_leg(route, 0) : route_run_up(route);
    const uint32_t near =
        (uint32_t)min_size(row->stretch < span.first ? span.first : row->stretch, span.end - 1);
    span.first = near - (uint32_t)min_size(near - span.first, STRETCH_RANGE);
    span.end = (uint32_t)min_size(span.end, near + 1 + STRETCH_RANGE);
    return hsim_route_nearest(route, span, near, position, span.end - span.first);
}

void hsim_grid_line_up(const RaceContext *context, const uint8_t *slots, uint32_t count,
                       uint32_t *stretches)
{
    StartingGrid grid;
    grid.land = land_of(context);
    grid.bikes = count;
    grid.columns = count_columns(&context->track->course, count);
    fill_grid(&grid, context->track->route);
    for (uint32_t i = 0; i < count; i++) {
        Bike *bike = &context->pool->bikes[slots[i]];
        const GridRow *row = grid.places[i].row;
        hsim_rules_place(context, bike, grid.places[i].place,
                         atan2_f(row->forward.x, row->forward.z));
        stretches[i] = stretch_beside(context->track, row, bike->pose.position);
    }
}
