/* The grid of short cuts into the tree. */
#include "ground/tree.h"

/* A bound on the work for one cell, which only a tangle of overlapping boxes reaches. */
#define MAX_OPENINGS 48
#define MIN_GRID_SIZE_M 1.0f

typedef struct Cell {
    uint32_t column, row;
} Cell;

/* Around the leaves' centres, so that one vast slab does not spread the cells thin. */
static Box box_of_leaf_centres(const Node *tree, uint32_t node_count)
{
    Box box = EMPTY_BOX;
    for (uint32_t node = 0; node < node_count; node++) {
        for (uint32_t place = 0; place < FAN_OUT; place++) {
            const Branch branch = node_branch(&tree[node], place);
            const HsimVec3 centre = vec_lerp(branch.box.min, branch.box.max, 0.5f);
            if (branch.link & LEAF_FLAG)
                box = box_join(box, (Box){centre, centre});
        }
    }
    return box;
}

uint32_t hsim_grid_plan(Ground *ground, const Node *tree, uint32_t node_count, uint32_t most)
{
    const Box box = box_of_leaf_centres(tree, node_count);
    const float width = max_f(box.max.x - box.min.x, MIN_GRID_SIZE_M);
    const float depth = max_f(box.max.z - box.min.z, MIN_GRID_SIZE_M);
    const uint32_t cells = most ? most : 1;
    const uint32_t columns =
        (uint32_t)clamp_f(sqrtf((float)cells * width / depth), 1.0f, (float)cells);
    const uint32_t rows = cells / columns;
    ground->along_x = (Ruler){box.min.x, (float)columns / width, (float)(columns - 1)};
    ground->along_z = (Ruler){box.min.z, (float)rows / depth, (float)(rows - 1)};
    ground->columns = columns;
    return columns * rows;
}

static bool spans(const Ruler *ruler, float low, float high, uint32_t cell)
{
    return cell_at(ruler, low) <= cell && cell <= cell_at(ruler, high);
}

static bool is_over(const Ground *ground, const Box *box, Cell cell)
{
    return box->min.x <= box->max.x &&
           spans(&ground->along_x, box->min.x, box->max.x, cell.column) &&
           spans(&ground->along_z, box->min.z, box->max.z, cell.row);
}

/* A leaf of scattered triangles has a wide box, of which little or nothing may be over the cell. */
static Box part_over(const Ground *ground, Leaf leaf, Cell cell)
{
    Box part = EMPTY_BOX;
    for (uint32_t place = 0; place < leaf.count; place++) {
        const Triangle triangle = leaf_triangle(ground, leaf, place);
        const Box box = triangle_box(&triangle);
        if (is_over(ground, &box, cell))
            part = box_join(part, box);
    }
    return part;
}

static uint32_t branches_over(const Ground *ground, Link node, Cell cell, Branch found[FAN_OUT])
{
    uint32_t count = 0;
    for (uint32_t place = 0; place < FAN_OUT; place++) {
        Branch branch = node_branch(&ground->nodes[node], place);
        if (!is_over(ground, &branch.box, cell))
            continue;
        if (branch.link & LEAF_FLAG)
            branch.box = part_over(ground, leaf_of(branch.link), cell);
        if (is_over(ground, &branch.box, cell))
            found[count++] = branch;
    }
    return count;
}

/* Starts at the top, and swaps nodes for their branches over the cell, in turn, while they fit. */
static Node root_for(const Ground *ground, Cell cell)
{
    Branch held[FAN_OUT];
    uint32_t count = branches_over(ground, TOP_NODE, cell, held);
    uint32_t openings = 0;
    for (uint32_t at = 0, passed = 0; passed < count && openings < MAX_OPENINGS; at++) {
        at = at < count ? at : 0;
        passed++;
        if (held[at].link & LEAF_FLAG)
            continue;
        Branch found[FAN_OUT];
        const uint32_t found_count = branches_over(ground, held[at].link, cell, found);
        openings++;
        if (count - 1 + found_count > FAN_OUT)
            continue;
        held[at] = held[--count];
        for (uint32_t i = 0; i < found_count; i++)
            held[count++] = found[i];
        passed = 0;
    }
    return hsim_node_make(held, count);
}

void hsim_grid_fill(Ground *ground, uint32_t cell_count)
{
    for (uint32_t i = 0; i < cell_count; i++) {
        const Cell cell = {i % ground->columns, i / ground->columns};
        ground->nodes[cell_root(ground, cell.column, cell.row)] = root_for(ground, cell);
    }
}
