/* Finding a way round solid ground, by A* on a grid that is laid over the blocked part of a leg. */
#include "route/planner.h"

#define MIN_CELL_M 2.5f
/* The grid reaches past the blocked part by this, or by that part's own size. */
#define MIN_BORDER_M 60.0f
/* A cell beside a wall costs this many times more, so the way keeps off walls where it can. */
#define WALL_COST 6.0f
/* Arriving over or under the goal is not arriving. */
#define GOAL_HEIGHT_TOLERANCE_M 2.0f

enum {
    MAX_SIDE_CELLS = 160,
    NEIGHBOURS = 8,
    /* A search that fails floods its grid, and after so many in a row there is no way. */
    MAX_FAILED_SEARCHES = 12,
    /* A detour first tries to leave and rejoin the route this many points from the obstacle. */
    APPROACH_POINTS = 8
};

typedef struct AstarCell {
    float height, cost;
    uint32_t parent;
    bool seen, closed;
} AstarCell;

typedef struct OpenEntry {
    float estimate;
    uint32_t cell;
} OpenEntry;

/* A square grid, laid so that the start is the middle of a cell. */
typedef struct Astar {
    const Land *land;
    HsimVec3 corner, goal;
    float cell_size;
    uint32_t side;
    AstarCell *cells;
    OpenEntry *heap; /* A cell may be in it once for each neighbour. */
    uint32_t heap_count;
} Astar;

static void push(Astar *search, OpenEntry lead)
{
    uint32_t at = search->heap_count++;
    for (; at > 0 && search->heap[(at - 1) / 2].estimate > lead.estimate; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = lead;
}

static uint32_t pop(Astar *search)
{
    OpenEntry *heap = search->heap;
    const uint32_t best = heap[0].cell;
    const OpenEntry last = heap[--search->heap_count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < search->heap_count; at = child, child = 2 * at + 1) {
        if (child + 1 < search->heap_count && heap[child + 1].estimate < heap[child].estimate)
            child++;
        if (heap[child].estimate >= last.estimate)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return best;
}

static HsimVec3 place_of(const Astar *search, uint32_t cell)
{
    const uint32_t column = cell % search->side, row = cell / search->side;
    return (HsimVec3){search->corner.x + (float)column * search->cell_size,
                      search->cells[cell].height,
                      search->corner.z + (float)row * search->cell_size};
}

static void reach(Astar *search, uint32_t cell, uint32_t parent, HsimVec3 place, float cost)
{
    const AstarCell *known = &search->cells[cell];
    if (known->closed || (known->seen && known->cost <= cost))
        return;
    search->cells[cell] =
        (AstarCell){.height = place.y, .cost = cost, .parent = parent, .seen = true};
    push(search, (OpenEntry){cost + vec2_length(vec2_between(place, search->goal)), cell});
}

static void expand(Astar *search, uint32_t cell)
{
    const uint32_t side = search->side, column = cell % side, row = cell / side;
    if (column == 0 || row == 0 || column == side - 1 || row == side - 1)
        return;
    const uint32_t neighbours[NEIGHBOURS] = {cell - side - 1, cell - side,    cell - side + 1,
                                             cell - 1,        cell + 1,       cell + side - 1,
                                             cell + side,     cell + side + 1};
    const HsimVec3 here = place_of(search, cell);
    HsimVec3 places[NEIGHBOURS];
    bool open[NEIGHBOURS];
    float toll = 1.0f;
    for (uint32_t i = 0; i < NEIGHBOURS; i++) {
        places[i] = place_of(search, neighbours[i]);
        open[i] = hsim_land_walk(search->land, here, &places[i]);
        if (!open[i])
            toll = WALL_COST;
    }
    for (uint32_t i = 0; i < NEIGHBOURS; i++)
        if (open[i])
            reach(search, neighbours[i], cell, places[i],
                  search->cells[cell].cost + toll * vec_length(vec_sub(places[i], here)));
}

static bool arrives(const Astar *search, HsimVec3 place)
{
    HsimVec3 end = search->goal;
    return vec2_length(vec2_between(place, end)) <= 1.5f * search->cell_size &&
           hsim_land_walk(search->land, place, &end) &&
           fabsf(end.y - search->goal.y) <= GOAL_HEIGHT_TOLERANCE_M;
}

/* Adds the cells after the first of the way that ends at `cell`. */
static void add_way(Planner *planner, const Astar *search, uint32_t cell, uint32_t leg)
{
    uint32_t count = 0; /* The heap is done with, and holds the way backward. */
    for (; search->cells[cell].parent != cell; cell = search->cells[cell].parent)
        search->heap[count++].cell = cell;
    while (count > 0)
        hsim_planner_add(planner, place_of(search, search->heap[--count].cell), leg);
}

static bool run_search(Planner *planner, Astar *search, uint32_t start, HsimVec3 from, uint32_t leg)
{
    reach(search, start, start, from, 0.0f);
    while (search->heap_count > 0 && planner->search_cells_left > 0) {
        const uint32_t cell = pop(search);
        if (search->cells[cell].closed)
            continue;
        search->cells[cell].closed = true;
        planner->search_cells_left--;
        if (arrives(search, place_of(search, cell))) {
            add_way(planner, search, cell, leg);
            return true;
        }
        expand(search, cell);
    }
    return false;
}

/* Adds the points of a way between two places, and returns whether there is one. */
static bool add_detour(Planner *planner, HsimVec3 from, HsimVec3 to, uint32_t leg)
{
    const Vec2 span = vec2_between(from, to);
    const float size = max_f(fabsf(span.x), fabsf(span.z));
    const float half = 0.5f * size + max_f(size, MIN_BORDER_M);
    Astar search = {.land = &planner->land, .goal = to};
    search.cell_size = max_f(2.0f * half / MAX_SIDE_CELLS, MIN_CELL_M);
    search.side = (uint32_t)(2.0f * half / search.cell_size);
    const uint32_t column = (uint32_t)((half - 0.5f * span.x) / search.cell_size);
    const uint32_t row = (uint32_t)((half - 0.5f * span.z) / search.cell_size);
    search.corner = (HsimVec3){from.x - (float)column * search.cell_size, 0.0f,
                               from.z - (float)row * search.cell_size};

    /* Clearing the grid is work too, even for a search that ends at once. */
    const uint32_t count = search.side * search.side;
    if (planner->status != HSIM_OK || planner->search_cells_left < count)
        return false;
    planner->search_cells_left -= count / NEIGHBOURS;
    const HsimAllocator *allocator = &planner->next_points.allocator;
    search.cells = hsim_allocate(allocator, count, sizeof(AstarCell), planner->error);
    search.heap = hsim_allocate(allocator, count, NEIGHBOURS * sizeof(OpenEntry), planner->error);
    if (!search.cells || !search.heap)
        planner->status = HSIM_ERROR_NO_MEMORY;
    const bool found = planner->status == HSIM_OK &&
                       run_search(planner, &search, row * search.side + column, from, leg);
    planner->failed_searches = found ? 0 : planner->failed_searches + 1;
    if (planner->failed_searches == MAX_FAILED_SEARCHES)
        planner->search_cells_left = 0;
    hsim_release(allocator, search.cells);
    hsim_release(allocator, search.heap);
    return found;
}

static bool is_blocked(const Planner *planner, uint32_t stretch)
{
    const RoutePoint *point = &planner->route.points[stretch];
    HsimVec3 next = point[1].position;
    return !hsim_land_walk(&planner->land, point->position, &next);
}

static uint32_t first_blocked(const Planner *planner, uint32_t from, uint32_t end)
{
    while (from < end && !is_blocked(planner, from))
        from++;
    return from;
}

/* Ground has no inside, so the far side of an obstacle is just the next blocked stretch. The route
 * is rejoined past each in turn, until one can be reached. */
static uint32_t go_round(Planner *planner, uint32_t leave, uint32_t blocked, uint32_t last)
{
    const RoutePoint *points = planner->route.points;
    uint32_t rejoin = blocked;
    while (rejoin < last) {
        const uint32_t near = rejoin + APPROACH_POINTS < last ? rejoin + APPROACH_POINTS : last;
        const uint32_t next = first_blocked(planner, rejoin + 1, near);
        if (next < near) {
            rejoin = next;
            continue;
        }
        if (add_detour(planner, points[leave].position, points[near].position, points[leave].leg))
            return near;
        rejoin = first_blocked(planner, near, last);
        if (rejoin == last && near < last)
            rejoin = last - 1;
    }
    return leave + 1;
}

static void detour_leg(Planner *planner, uint32_t leg)
{
    /* The stretches that touch a gate stay, so that it is still crossed the right way. */
    const RouteSpan span = route_leg(&planner->route, leg);
    const uint32_t last = span.end - 1;
    uint32_t blocked = first_blocked(planner, span.first + 1, last);
    for (uint32_t i = span.first; i <= last;) {
        hsim_planner_add(planner, planner->route.points[i].position, leg);
        if (blocked == last || i == span.first || i + APPROACH_POINTS < blocked) {
            i++;
            continue;
        }
        const uint32_t rejoin = go_round(planner, i, blocked, last);
        blocked = rejoin > blocked ? first_blocked(planner, rejoin, last) : last;
        i = rejoin;
    }
}

void hsim_planner_detour(Planner *planner)
{
    for (uint32_t leg = 0; leg < planner->course->gate_count; leg++)
        detour_leg(planner, leg);
    hsim_planner_commit(planner);
}
