/* Walking the tree, for the kernels. Lanes only rule out boxes and triangles, erring toward keeping
 * them; what is left is settled one triangle at a time, in the same order at every width. */
#ifndef HSIM_GROUND_WALK_H
#define HSIM_GROUND_WALK_H

/* A node and a leaf are eight wide, so a wider unit works in its eight-lane registers. */
#if LANE_COUNT > 8
#undef LANE_COUNT
#define LANE_COUNT 8
#endif

#include "ground/tree.h"
#include "math/lanes.h"

#define MAX_START_CELLS 4
#define MAX_PENDING (MAX_START_CELLS + MAX_TREE_DEPTH * (FAN_OUT - 1))

/* The links that are still to be looked into. */
typedef struct Walk {
    uint32_t count;
    Link pending[MAX_PENDING];
} Walk;

/* Starting from several cells is quicker than from the top, but may come to a leaf more than once.
 */
LANES_INLINE void start_walk(Walk *walk, const Ground *ground, const Box *box, uint32_t most_cells)
{
    const uint32_t left = cell_at(&ground->along_x, box->min.x);
    const uint32_t right = cell_at(&ground->along_x, box->max.x);
    const uint32_t back = cell_at(&ground->along_z, box->min.z);
    const uint32_t front = cell_at(&ground->along_z, box->max.z);
    walk->count = 0;
    if ((right - left + 1) * (front - back + 1) > most_cells) {
        walk->pending[walk->count++] = TOP_NODE;
        return;
    }
    for (uint32_t row = back; row <= front; row++)
        for (uint32_t column = left; column <= right; column++)
            walk->pending[walk->count++] = cell_root(ground, column, row);
}

LANES_INLINE Mask spans_meet(Lanes min, Lanes max, float low, float high)
{
    return MASK_OF(min <= high) & MASK_OF(max >= low);
}

LANES_INLINE Mask branch_spans_meet(const Node *node, uint32_t at, uint32_t axis, float low,
                                    float high)
{
    return spans_meet(lanes_load(&node->sides[LOW_SIDE][axis][at]),
                      lanes_load(&node->sides[HIGH_SIDE][axis][at]), low, high);
}

LANES_INLINE uint32_t branches_in_box(const Node *node, const Box *box)
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT)
        bits |= mask_bits(branch_spans_meet(node, at, 0, box->min.x, box->max.x) &
                          branch_spans_meet(node, at, 1, box->min.y, box->max.y) &
                          branch_spans_meet(node, at, 2, box->min.z, box->max.z))
                << at;
    return bits;
}

LANES_INLINE void add_branches(Walk *walk, const Node *node, const Box *box)
{
    for (uint32_t bits = branches_in_box(node, box); bits; bits &= bits - 1)
        walk->pending[walk->count++] = node->links[lowest_bit(bits)];
}

/* Finds the next leaf that meets the box, higher ones first. The box may shrink between calls. */
LANES_INLINE bool next_leaf(Walk *walk, const Ground *ground, const Box *box, Leaf *leaf)
{
    while (walk->count > 0) {
        const Link link = walk->pending[--walk->count];
        if (link & LEAF_FLAG) {
            *leaf = leaf_of(link);
            return true;
        }
        add_branches(walk, &ground->nodes[link], box);
    }
    return false;
}

/* One coordinate of the three corners of LANE_COUNT triangles. */
typedef struct Corners {
    Lanes a, b, c;
} Corners;

LANES_INLINE Corners load_corners(const Ground *ground, Leaf leaf, uint32_t at, uint32_t axis,
                                  float origin)
{
    return (Corners){lanes_load(leaf_row(ground, leaf, 0, axis) + at) - origin,
                     lanes_load(leaf_row(ground, leaf, 1, axis) + at) - origin,
                     lanes_load(leaf_row(ground, leaf, 2, axis) + at) - origin};
}

LANES_INLINE Mask corners_meet(Corners corners, float low, float high)
{
    return spans_meet(lanes_min(lanes_min(corners.a, corners.b), corners.c),
                      lanes_max(lanes_max(corners.a, corners.b), corners.c), low, high);
}

LANES_INLINE uint32_t within_leaf(uint32_t bits, Leaf leaf)
{
    return bits & ((1u << leaf.count) - 1);
}

/* Between two triangles that a ray meets at once, the later material wins, so that a patch of ice
 * laid flush with plain ground counts. */
static inline bool wins_tie(const Ground *ground, uint32_t rival, uint32_t holder)
{
    return holder == NO_TRIANGLE || material_at(ground, rival) > material_at(ground, holder);
}

#endif
