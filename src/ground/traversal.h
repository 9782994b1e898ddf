/* BVH traversal, for the kernels. The vector tests only cull boxes and triangles, conservatively.
 * Those that remain are tested exactly, one at a time, in the same order at every width. */
#ifndef HSIM_GROUND_TRAVERSAL_H
#define HSIM_GROUND_TRAVERSAL_H

/* A node and a leaf are eight wide, so a wider unit works in its eight-lane registers. */
#if LANE_COUNT > 8
#undef LANE_COUNT
#define LANE_COUNT 8
#endif

#include "ground/bvh.h"
#include "math/lanes.h"

/* No ray meets ground farther off. */
#define LONGEST_RAY_M (6.0f * HSIM_WORLD_LIMIT_M)
#define MAX_START_CELLS 4
#define MAX_PENDING (MAX_START_CELLS + MAX_BVH_DEPTH * (FAN_OUT - 1))

/* The stack of links that are still to be visited. */
typedef struct BvhTraversal {
    uint32_t count;
    BvhLink pending[MAX_PENDING];
} BvhTraversal;

/* Starting from several cells is quicker than from the root, but may visit a leaf more than once.
 */
LANES_INLINE void start_traversal(BvhTraversal *traversal, const Ground *ground, const Box *box,
                                  uint32_t most_cells)
{
    const CellRange cells = cells_under(&ground->cells, box);
    traversal->count = 0;
    if (cell_range_count(cells) > most_cells) {
        traversal->pending[traversal->count++] = ROOT_NODE;
        return;
    }
    for (uint32_t row = cells.back; row <= cells.front; row++)
        for (uint32_t column = cells.left; column <= cells.right; column++)
            traversal->pending[traversal->count++] =
                ground->first_entry + row * ground->cells.columns + column;
}

LANES_INLINE Mask spans_meet(Lanes min, Lanes max, float low, float high)
{
    return MASK_OF(min <= high) & MASK_OF(max >= low);
}

LANES_INLINE Mask child_spans_meet(const BvhNode *node, uint32_t at, uint32_t axis, float low,
                                   float high)
{
    return spans_meet(lanes_load(&node->sides[LOW_SIDE][axis][at]),
                      lanes_load(&node->sides[HIGH_SIDE][axis][at]), low, high);
}

LANES_INLINE uint32_t children_in_box(const BvhNode *node, const Box *box)
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT)
        bits |= mask_bits(child_spans_meet(node, at, 0, box->min.x, box->max.x) &
                          child_spans_meet(node, at, 1, box->min.y, box->max.y) &
                          child_spans_meet(node, at, 2, box->min.z, box->max.z))
                << at;
    return bits;
}

LANES_INLINE void push_children(BvhTraversal *traversal, const BvhNode *node, const Box *box)
{
    for (uint32_t bits = children_in_box(node, box); bits; bits &= bits - 1)
        traversal->pending[traversal->count++] = node->links[lowest_bit(bits)];
    ASSERT(traversal->count <= MAX_PENDING);
}

/* Pushes the children in `bits` so that the one with the least distance in `found` is popped first.
 * `entries` keeps the distance of each pending link. */
LANES_INLINE void push_nearest_last(BvhTraversal *traversal, float *entries, const BvhNode *node,
                                    uint32_t bits, const float found[FAN_OUT])
{
    const uint32_t first = traversal->count;
    for (; bits; bits &= bits - 1) {
        const uint32_t index = lowest_bit(bits);
        uint32_t at = traversal->count++;
        for (; at > first && entries[at - 1] < found[index]; at--) {
            traversal->pending[at] = traversal->pending[at - 1];
            entries[at] = entries[at - 1];
        }
        traversal->pending[at] = node->links[index];
        entries[at] = found[index];
    }
}

/* Finds the next leaf that meets the box, higher ones first. The box may shrink between calls. */
LANES_INLINE bool next_leaf(BvhTraversal *traversal, const Ground *ground, const Box *box,
                            BvhLeaf *leaf)
{
    while (traversal->count > 0) {
        const BvhLink link = traversal->pending[--traversal->count];
        if (link & LEAF_FLAG) {
            *leaf = leaf_of(link);
            return true;
        }
        push_children(traversal, &ground->nodes[link], box);
    }
    return false;
}

typedef struct Vec3Lanes {
    Lanes x, y, z;
} Vec3Lanes;

/* One coordinate of the three corners of LANE_COUNT triangles. */
typedef struct CornerLanes {
    Lanes a, b, c;
} CornerLanes;

LANES_INLINE CornerLanes load_corners(const Ground *ground, BvhLeaf leaf, uint32_t at,
                                      uint32_t axis, float origin)
{
    return (CornerLanes){lanes_load(leaf_row(ground, leaf, 0, axis) + at) - origin,
                         lanes_load(leaf_row(ground, leaf, 1, axis) + at) - origin,
                         lanes_load(leaf_row(ground, leaf, 2, axis) + at) - origin};
}

LANES_INLINE Mask corners_meet(CornerLanes corners, float low, float high)
{
    return spans_meet(lanes_min(lanes_min(corners.a, corners.b), corners.c),
                      lanes_max(lanes_max(corners.a, corners.b), corners.c), low, high);
}

LANES_INLINE uint32_t within_leaf(uint32_t bits, BvhLeaf leaf)
{
    return bits & ((1u << leaf.count) - 1);
}

/* Between two triangles that a ray meets at once, the later material wins, so that a patch of ice
 * laid flush with plain ground counts. */
static inline bool wins_tie(const Ground *ground, uint32_t candidate, uint32_t current)
{
    return current == NO_TRIANGLE || material_at(ground, candidate) > material_at(ground, current);
}

#endif
