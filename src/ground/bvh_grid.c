/* The grid of entry nodes, which lets a query start deep in the BVH. */
#include "ground/bvh.h"

/* A bound on the work for one cell, which only a tangle of overlapping boxes reaches. */
#define MAX_OPENINGS 48

/* The part of an axis that cell_at() gives to one cell, in cells from the origin. */
typedef struct AxisSpan {
    float origin, cells_per_m;
    float from, to;
} AxisSpan;

typedef struct BvhCell {
    AxisSpan x, z;
} BvhCell;

/* The grid covers only the leaves' centres, so that one vast slab does not make every cell large.
 */
UniformGrid hsim_bvh_plan_grid(const BvhNode *bvh, uint32_t node_count, uint32_t most)
{
    Box box = EMPTY_BOX;
    for (uint32_t node = 0; node < node_count; node++) {
        for (uint32_t index = 0; index < FAN_OUT; index++) {
            const BvhChild child = node_child(&bvh[node], index);
            const HsimVec3 centre = vec_lerp(child.box.min, child.box.max, 0.5f);
            if (child.link & LEAF_FLAG)
                box = box_join(box, (Box){centre, centre});
        }
    }
    return hsim_grid_over(box, most);
}

static AxisSpan span_of(const GridAxis *axis, uint32_t cell)
{
    return (AxisSpan){axis->origin, axis->cells_per_m, cell > 0 ? (float)cell : -FLT_MAX,
                      (float)cell < axis->last_cell ? (float)(cell + 1) : FLT_MAX};
}

static inline bool spans(const AxisSpan *span, float low, float high)
{
    return ((low - span->origin) * span->cells_per_m < span->to) &
           ((high - span->origin) * span->cells_per_m >= span->from);
}

static inline bool is_over(const Box *box, const BvhCell *cell)
{
    const bool in_column = spans(&cell->x, box->min.x, box->max.x);
    const bool in_row = spans(&cell->z, box->min.z, box->max.z);
    return in_column & in_row & (box->min.x <= box->max.x);
}

/* A leaf of scattered triangles has a wide box, of which little or nothing may be over the cell. */
static Box part_over(const Ground *ground, BvhLeaf leaf, const BvhCell *cell)
{
    Box part = EMPTY_BOX;
    for (uint32_t index = 0; index < leaf.count; index++) {
        const Triangle triangle = leaf_triangle(ground, leaf, index);
        const Box box = triangle_box(&triangle);
        if (is_over(&box, cell))
            part = box_join(part, box);
    }
    return part;
}

static uint32_t children_over(const Ground *ground, BvhLink node, const BvhCell *cell,
                              BvhChild found[FAN_OUT])
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < FAN_OUT; index++) {
        BvhChild child = node_child(&ground->nodes[node], index);
        if (!is_over(&child.box, cell))
            continue;
        if (child.link & LEAF_FLAG)
            child.box = part_over(ground, leaf_of(child.link), cell);
        if (is_over(&child.box, cell))
            found[count++] = child;
    }
    return count;
}

/* Starts at the root, and replaces each node by those of its children that are over the cell, for
 * as long as they all fit in one node. */
static BvhNode entry_for(const Ground *ground, const BvhCell *cell)
{
    BvhChild held[FAN_OUT];
    uint32_t count = children_over(ground, ROOT_NODE, cell, held);
    uint32_t openings = 0;
    for (uint32_t at = 0, passed = 0; passed < count && openings < MAX_OPENINGS; at++) {
        at = at < count ? at : 0;
        passed++;
        if (held[at].link & LEAF_FLAG)
            continue;
        BvhChild found[FAN_OUT];
        const uint32_t found_count = children_over(ground, held[at].link, cell, found);
        openings++;
        if (count - 1 + found_count > FAN_OUT)
            continue;
        held[at] = held[--count];
        for (uint32_t i = 0; i < found_count; i++)
            held[count++] = found[i];
        passed = 0;
    }
    return hsim_bvh_node(held, count);
}

void hsim_bvh_fill_grid(Ground *ground)
{
    const UniformGrid *grid = &ground->cells;
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) {
        const BvhCell cell = {span_of(&grid->x, i % grid->columns),
                              span_of(&grid->z, i / grid->columns)};
        ground->nodes[ground->first_entry + i] = entry_for(ground, &cell);
    }
}
