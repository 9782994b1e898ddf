/* The nodes lie on a 1 m lattice, with one node for each floor over a lattice point. Visiting them
 * all would cost the area, so a node has just two kinds of successor:
 *
 *   - Beside a wall or an edge, its eight neighbours. The search therefore follows every outline
 *     that it meets, and finds the doors and narrow roads in it.
 *   - On a line of a coarse grid, the next crossing of that grid, or the last node before whatever
 *     is in the way. The grid's cells grow with the distance from the start and the goal.
 */
#include "route/astar.h"

#include "base/common.h"
#include "math/random.h"
#include "route/string_pulling.h"

/* A metre beside a wall or an edge costs this many, so that a path prefers open ground. */
#define OUTLINE_COST 2.0f
/* What going over an edge costs, and each metre of the fall. */
#define EDGE_COST_M 20.0f
#define FALL_COST 3.0f
/* What crossing a barrier costs. */
#define BARRIER_COST_M 500.0f
/* A nearby path stays in the ellipse that holds all paths of this length. */
#define NEARBY_LENGTH_SHARE 1.3f
#define NEARBY_LENGTH_EXTRA_M 20.0f
#define NO_KERB_LENGTH_EXTRA_M 120.0f
/* A node tries to ride straight to the goal from within this many of the smallest cells. */
#define GOAL_RANGE_CELLS 1.5f
/* A hull stays within this range of a node as it moves to any of the eight neighbours. */
#define NEIGHBOURHOOD_M 2.0f

/* A step toward a floor that is this near in height ends on it, or at a wall. */
#define SAME_FLOOR_M 0.4f
/* No step along an outline costs less, however its length is rounded. */
#define LEAST_STEP_COST_M (0.99f * OUTLINE_COST)

#define NO_NODE UINT32_MAX

enum {
    DIRECTIONS = 8,
    HASH_BUCKETS = 1 << 15,
    /* Clearing the buckets takes about as long as this many steps of a sweep. */
    SETUP_WORK = 100,
    /* One search that fails must leave work for the others. */
    MAX_SEARCH_WORK = 2500000,
    GOAL_NODE = 0
};

/* Cells are `cell` metres wide up to `range` metres from the start or the goal. Both then double,
 * and so on. */
typedef struct CoarseGrid {
    int32_t cell, range;
} CoarseGrid;

/* The lines of the first can miss a narrow ramp that has nothing under it, so the second is tried
 * if the first gives no path, or one that crosses a barrier. */
static const CoarseGrid COARSE_GRIDS[] = {{16, 512}, {4, 384}};

typedef struct LatticePoint {
    int32_t x, z; /* m from the start */
} LatticePoint;

/* The two axes come first, and the second half is the opposite of the first. */
static const LatticePoint STEPS[DIRECTIONS] = {{1, 0},  {0, 1},  {1, 1},   {1, -1},
                                               {-1, 0}, {0, -1}, {-1, -1}, {-1, 1}};

typedef struct AstarNode {
    LatticePoint point;
    float height, cost;
    uint32_t parent;
    uint32_t next_in_bucket; /* GOAL_NODE, which is in no bucket, ends the list. */
    bool closed;
    bool outlined; /* Whether the outline has been followed from it, which no grid changes. */
} AstarNode;

typedef struct OpenEntry {
    float estimate;
    uint32_t node;
} OpenEntry;

typedef struct Astar {
    Pathfinder *finder;
    const PathQuery *query;
    CoarseGrid grid;
    Box bounds;       /* Of the ground, the start and the goal. */
    float max_length; /* m from the start through a node to the goal, in straight lines. */
    Buffer nodes;     /* Of AstarNode. */
    Buffer open;      /* A binary heap of OpenEntry. A node may be in it several times. */
    uint32_t *buckets;
    HsimStatus status;
    HsimError *error;
} Astar;

static AstarNode *node_at(const Astar *astar, uint32_t index)
{
    ASSERT(index < astar->nodes.size / sizeof(AstarNode));
    return (AstarNode *)astar->nodes.data + index;
}

static HsimVec3 place_at(const Astar *astar, LatticePoint point, float height)
{
    return (HsimVec3){astar->query->from.x + (float)point.x, height,
                      astar->query->from.z + (float)point.z};
}

static HsimVec3 place_of(const Astar *astar, uint32_t index)
{
    const AstarNode *node = node_at(astar, index);
    return index == GOAL_NODE ? astar->query->to : place_at(astar, node->point, node->height);
}

static bool append(Astar *astar, Buffer *buffer, const void *item, size_t size)
{
    if (astar->status == HSIM_OK)
        astar->status = hsim_buffer_append(buffer, item, size, astar->error);
    return astar->status == HSIM_OK;
}

static void push_open(Astar *astar, OpenEntry entry)
{
    size_t at = astar->open.size / sizeof entry;
    if (!append(astar, &astar->open, &entry, sizeof entry))
        return;
    OpenEntry *heap = astar->open.data;
    for (; at > 0 && heap[(at - 1) / 2].estimate > entry.estimate; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static uint32_t pop_open(Astar *astar)
{
    OpenEntry *heap = astar->open.data;
    astar->open.size -= sizeof *heap;
    const size_t count = astar->open.size / sizeof *heap;
    const uint32_t best = heap[0].node;
    const OpenEntry last = heap[count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && heap[child + 1].estimate < heap[child].estimate)
            child++;
        if (heap[child].estimate >= last.estimate)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return best;
}

static uint32_t *bucket_of(const Astar *astar, LatticePoint point)
{
    return &astar->buckets[random_bits((uint32_t)point.x, (uint32_t)point.z) % HASH_BUCKETS];
}

static uint32_t find_node(const Astar *astar, LatticePoint point, float height)
{
    for (uint32_t index = *bucket_of(astar, point); index != GOAL_NODE;) {
        const AstarNode *node = node_at(astar, index);
        if (node->point.x == point.x && node->point.z == point.z &&
            fabsf(node->height - height) <= WALK_STEP_M)
            return index;
        index = node->next_in_bucket;
    }
    return NO_NODE;
}

static void relax(Astar *astar, uint32_t index, uint32_t parent, float cost)
{
    if (parent != NO_NODE &&
        hsim_path_crosses_barrier(astar->query, place_of(astar, parent), place_of(astar, index))) {
        if (astar->query->scope != PATH_ANYWHERE)
            return;
        cost += BARRIER_COST_M;
    }
    AstarNode *node = node_at(astar, index);
    if (node->closed || node->cost <= cost)
        return;
    node->cost = cost;
    node->parent = parent;
    push_open(astar,
              (OpenEntry){cost + level_distance(place_of(astar, index), astar->query->to), index});
}

static void reach(Astar *astar, LatticePoint point, float height, uint32_t parent, float cost)
{
    const HsimVec3 place = place_at(astar, point, height);
    if (level_distance(astar->query->from, place) + level_distance(place, astar->query->to) >
        astar->max_length)
        return;
    uint32_t index = find_node(astar, point, height);
    if (index == NO_NODE) {
        uint32_t *bucket = bucket_of(astar, point);
        const AstarNode node = {point, height, FLT_MAX, NO_NODE, *bucket, false, false};
        index = (uint32_t)(astar->nodes.size / sizeof node);
        if (!append(astar, &astar->nodes, &node, sizeof node))
            return;
        *bucket = index;
    }
    relax(astar, index, parent, cost);
}

static LatticePoint advance(LatticePoint point, LatticePoint step, int32_t count)
{
    return (LatticePoint){point.x + count * step.x, point.z + count * step.z};
}

/* Whether a step leads to a node that has already been reached at no greater cost. */
static bool is_needless(const Astar *astar, const AstarNode *node, LatticePoint step)
{
    const uint32_t index = find_node(astar, advance(node->point, step, 1), node->height);
    if (index == NO_NODE)
        return false;
    const AstarNode *known = node_at(astar, index);
    return fabsf(known->height - node->height) <= SAME_FLOOR_M &&
           (known->closed || known->cost <= node->cost + LEAST_STEP_COST_M);
}

/* Returns whether the step meets a wall or an edge. */
static bool try_step(Astar *astar, uint32_t index, LatticePoint step, LandSweep *move)
{
    const HsimVec3 to = place_at(astar, advance(node_at(astar, index)->point, step, 1), 0.0f);
    *move = hsim_path_sweep(astar->finder, astar->query, place_of(astar, index), to, true);
    return move->stop == LAND_WALL || move->fall > 0.0f;
}

/* Tries the steps to the neighbours, and returns whether any meets a wall or an edge. The needless
 * steps come last. Once the answer is known they are not tried, and count as walls. */
static bool try_steps(Astar *astar, uint32_t index, LandSweep moves[DIRECTIONS])
{
    bool needless[DIRECTIONS], on_outline = false;
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        needless[i] = is_needless(astar, node_at(astar, index), STEPS[i]);
        moves[i] = (LandSweep){.stop = LAND_WALL};
        if (!needless[i])
            on_outline |= try_step(astar, index, STEPS[i], &moves[i]);
    }
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        if (needless[i] && on_outline)
            pathfinder_spend(astar->finder, 1);
        else if (needless[i])
            on_outline = try_step(astar, index, STEPS[i], &moves[i]);
    }
    return on_outline;
}

static void follow_outline(Astar *astar, uint32_t index)
{
    const AstarNode node = *node_at(astar, index);
    const HsimVec3 here = place_of(astar, index);
    const Land *land = &astar->finder->land;
    if (hsim_land_is_open_water(land, here, NEIGHBOURHOOD_M) ||
        hsim_path_is_afloat(land, here, here, NEIGHBOURHOOD_M))
        return;
    LandSweep moves[DIRECTIONS];
    if (!try_steps(astar, index, moves))
        return;
    /* The top of a thin wall has an edge on both sides, and is no road. */
    for (uint32_t axis = 0; axis < 2 && node.parent != NO_NODE; axis++)
        if (moves[axis].fall > 0.0f && moves[axis + DIRECTIONS / 2].fall > 0.0f)
            return;
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        const float fall = moves[i].fall > 0.0f ? EDGE_COST_M + FALL_COST * moves[i].fall : 0.0f;
        if (moves[i].stop == LAND_ARRIVED)
            reach(astar, advance(node.point, STEPS[i], 1), moves[i].end.y, index,
                  node.cost + OUTLINE_COST * level_distance(here, moves[i].end) + fall);
    }
}

/* Rides `count` steps of the lattice from a node, or as many as are free. */
static void run_along(Astar *astar, uint32_t index, LatticePoint step, int32_t count)
{
    const AstarNode node = *node_at(astar, index);
    const uint32_t known = find_node(astar, advance(node.point, step, count), node.height);
    if (known != NO_NODE && node_at(astar, known)->closed)
        return;
    const HsimVec3 here = place_of(astar, index);
    const LandSweep whole =
        hsim_path_sweep(astar->finder, astar->query, here,
                        place_at(astar, advance(node.point, step, count), 0.0f), false);
    HsimVec3 end = whole.end;
    if (whole.stop != LAND_ARRIVED) {
        /* The sweep stopped between lattice points. Go back to one, and then on by single steps. */
        const int32_t most = count;
        int32_t next = (int32_t)(level_distance(here, end) / hypot_f((float)step.x, (float)step.z));
        for (count = 0; next <= most; count = next++) {
            const LandSweep move =
                hsim_path_sweep(astar->finder, astar->query, end,
                                place_at(astar, advance(node.point, step, next), 0.0f), false);
            if (move.stop != LAND_ARRIVED)
                break;
            end = move.end;
        }
        if (count == 0)
            return;
    }
    reach(astar, advance(node.point, step, count), end.y, index,
          node.cost + level_distance(here, end));
}

/* The steps from `coordinate`, in the direction `sign`, to the next multiple of `cell`. */
static int32_t steps_to_line(int32_t coordinate, int32_t sign, int32_t cell)
{
    return cell - (int32_t)((uint32_t)(coordinate * sign) % (uint32_t)cell);
}

static void follow_grid(Astar *astar, uint32_t index)
{
    const LatticePoint point = node_at(astar, index)->point;
    const HsimVec3 here = place_of(astar, index);
    const float range =
        min_f(level_distance(here, astar->query->from), level_distance(here, astar->query->to));
    int32_t cell = astar->grid.cell;
    for (int32_t limit = astar->grid.range; (float)limit < range; limit *= 2)
        cell *= 2;
    const Box near =
        box_widen((Box){here, here}, (HsimVec3){2.0f * (float)cell, FLT_MAX, 2.0f * (float)cell});
    if (!boxes_meet(&near, &astar->bounds))
        return;
    const bool on_x_line = point.z % cell == 0, on_z_line = point.x % cell == 0;
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        const LatticePoint step = STEPS[i];
        if ((step.x == 0 || on_x_line) && (step.z == 0 || on_z_line))
            run_along(astar, index, step,
                      step.x != 0 ? steps_to_line(point.x, step.x, cell)
                                  : steps_to_line(point.z, step.z, cell));
    }
}

static void expand(Astar *astar, uint32_t index)
{
    const HsimVec3 here = place_of(astar, index);
    const float left = level_distance(here, astar->query->to);
    if (left <= GOAL_RANGE_CELLS * (float)COARSE_GRIDS[0].cell &&
        hsim_path_connects(astar->finder, astar->query, here, astar->query->to))
        relax(astar, GOAL_NODE, index, node_at(astar, index)->cost + left);
    if (!node_at(astar, index)->outlined)
        follow_outline(astar, index);
    node_at(astar, index)->outlined = true;
    follow_grid(astar, index);
    pathfinder_spend(astar->finder, 1);
}

static void begin_search(Astar *astar)
{
    astar->nodes.size = astar->open.size = 0;
    for (uint32_t i = 0; i < HASH_BUCKETS; i++)
        astar->buckets[i] = GOAL_NODE;
    pathfinder_spend(astar->finder, SETUP_WORK);
    const AstarNode goal = {.cost = FLT_MAX};
    if (append(astar, &astar->nodes, &goal, sizeof goal))
        reach(astar, (LatticePoint){0, 0}, astar->query->from.y, NO_NODE, 0.0f);
}

/* A finer grid only adds successors, so a search that ran out of nodes goes on from all of them. */
static void reopen_nodes(Astar *astar)
{
    for (uint32_t i = GOAL_NODE + 1; i < astar->nodes.size / sizeof(AstarNode); i++) {
        AstarNode *node = node_at(astar, i);
        const float left = level_distance(place_of(astar, i), astar->query->to);
        node->closed = false;
        push_open(astar, (OpenEntry){node->cost + left, i});
    }
}

static bool search(Astar *astar)
{
    const uint32_t work = astar->finder->work_left;
    const uint32_t reserve = work > MAX_SEARCH_WORK ? work - MAX_SEARCH_WORK : 0;
    while (astar->status == HSIM_OK && astar->open.size > 0 && astar->finder->work_left > reserve) {
        const uint32_t index = pop_open(astar);
        if (index == GOAL_NODE)
            return true;
        if (!node_at(astar, index)->closed) {
            node_at(astar, index)->closed = true;
            expand(astar, index);
        }
    }
    astar->finder->cut_short |= astar->open.size > 0;
    return false;
}

/* Writes every node from the start to the goal. Returns false for want of memory. */
static bool write_path(Astar *astar)
{
    Buffer *path = &astar->finder->path;
    path->size = 0;
    for (uint32_t index = GOAL_NODE; index != NO_NODE; index = node_at(astar, index)->parent) {
        const HsimVec3 place = place_of(astar, index);
        if (!append(astar, path, &place, sizeof place))
            return false;
    }
    HsimVec3 *corners = path->data;
    const uint32_t count = path_corner_count(astar->finder);
    for (uint32_t i = 0; i < count / 2; i++) {
        const HsimVec3 swapped = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = swapped;
    }
    return true;
}

HsimStatus hsim_find_path(Pathfinder *finder, const PathQuery *query, HsimError *error)
{
    const HsimVec3 from = query->from, to = query->to;
    finder->path.size = 0;
    if (finder->work_left == 0) {
        finder->cut_short = true;
        return HSIM_OK;
    }
    const HsimAllocator *allocator = &finder->path.allocator;
    const float nearby =
        NEARBY_LENGTH_SHARE * level_distance(from, to) +
        (query->scope == PATH_NO_KERB ? NO_KERB_LENGTH_EXTRA_M : NEARBY_LENGTH_EXTRA_M);
    Astar astar = {
        .finder = finder,
        .query = query,
        .bounds = box_join(hsim_land_bounds(&finder->land), box_between(from, to)),
        .max_length = query->scope == PATH_ANYWHERE ? FLT_MAX : nearby,
        .nodes.allocator = *allocator,
        .open.allocator = *allocator,
        .buckets = hsim_allocate(allocator, HASH_BUCKETS, sizeof(uint32_t), error),
        .error = error,
    };
    if (!astar.buckets)
        return HSIM_ERROR_NO_MEMORY;
    const size_t grids = query->scope == PATH_ANYWHERE ? COUNT_OF(COARSE_GRIDS) : 1;
    for (size_t i = 0; i < grids && astar.status == HSIM_OK; i++) {
        astar.grid = COARSE_GRIDS[i];
        if (i == 0 || finder->path.size > 0)
            begin_search(&astar);
        else if (astar.open.size == 0)
            reopen_nodes(&astar);
        else
            break; /* It ran out of work, and a finer grid would need more. */
        if (search(&astar) && write_path(&astar) && hsim_path_simplify(finder, query))
            break;
    }
    if (astar.status != HSIM_OK)
        finder->path.size = 0;
    hsim_buffer_free(&astar.nodes);
    hsim_buffer_free(&astar.open);
    hsim_release(allocator, astar.buckets);
    return astar.status;
}
