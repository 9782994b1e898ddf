/* How ground is laid out: a tree of boxes, eight to a node, with up to eight triangles in a leaf.
 * Over it lies a grid in X and Z, each of whose cells has a root of its own: eight boxes, from as
 * deep in the tree as will fit, that hold everything above and below the cell. On even ground those
 * are leaves, so a query reads one node. Elsewhere it is never worse off than from the top. */
#ifndef HSIM_GROUND_TREE_H
#define HSIM_GROUND_TREE_H

#include "base/memory.h"
#include "base/simd.h"
#include "ground/ground.h"

#define FAN_OUT 8
#define MAX_TREE_DEPTH 24
#define TOP_NODE 0u

/* A node's index, or LEAF_FLAG with a first triangle and a count. */
typedef uint32_t Link;
#define LEAF_FLAG 0x80000000u

/* Unused places hold EMPTY_BOX. The rest go from the lowest top to the highest. */
typedef struct Node {
    float min[3][FAN_OUT], max[3][FAN_OUT];
    Link links[FAN_OUT];
} Node;

/* One place of a node. */
typedef struct Branch {
    Box box;
    Link link;
} Branch;

typedef struct Leaf {
    uint32_t first, count;
} Leaf;

typedef struct Label {
    uint8_t material;
    uint8_t place; /* Its leaf's count less 1, times FAN_OUT, plus its own place in the leaf. */
} Label;

/* The grid along one axis. The end cells reach on for ever. */
typedef struct Ruler {
    float origin, cells_per_m, last_cell;
} Ruler;

struct Ground {
    GroundInfo info;
    Box reach; /* Of the triangles that are in the tree. */
    /* For each leaf, nine rows of `count` floats: corner 0's x, y and z, then corner 1's and 2's.
     * Each triangle is wound so that its normal does not point down. */
    float *rows;
    Label *labels;
    Node *nodes; /* The tree, then the cells' roots, aligned within `node_memory`. */
    void *node_memory;
    Ruler along_x, along_z;
    uint32_t columns, first_root;
};

#define ROWS_PER_LEAF 9

static inline Link link_of(Leaf leaf)
{
    return LEAF_FLAG | (leaf.first * FAN_OUT + leaf.count - 1);
}

static inline Leaf leaf_of(Link link)
{
    return (Leaf){(link & ~LEAF_FLAG) / FAN_OUT, link % FAN_OUT + 1};
}

/* FAN_OUT floats can be read from it, of which those past the leaf's count mean nothing. */
static inline float *leaf_row(const Ground *ground, Leaf leaf, uint32_t corner, uint32_t axis)
{
    return ground->rows + (size_t)leaf.first * ROWS_PER_LEAF +
           (size_t)(corner * 3 + axis) * leaf.count;
}

static inline HsimVec3 leaf_corner(const Ground *ground, Leaf leaf, uint32_t place, uint32_t corner)
{
    return (HsimVec3){leaf_row(ground, leaf, corner, 0)[place],
                      leaf_row(ground, leaf, corner, 1)[place],
                      leaf_row(ground, leaf, corner, 2)[place]};
}

static inline Triangle leaf_triangle(const Ground *ground, Leaf leaf, uint32_t place)
{
    return (Triangle){{leaf_corner(ground, leaf, place, 0), leaf_corner(ground, leaf, place, 1),
                       leaf_corner(ground, leaf, place, 2)},
                      (HsimMaterial)ground->labels[leaf.first + place].material};
}

static inline Triangle triangle_at(const Ground *ground, uint32_t index)
{
    const uint32_t place = ground->labels[index].place % FAN_OUT;
    const Leaf leaf = {index - place, ground->labels[index].place / FAN_OUT + 1u};
    return leaf_triangle(ground, leaf, place);
}

static inline Branch node_branch(const Node *node, uint32_t place)
{
    return (Branch){{{node->min[0][place], node->min[1][place], node->min[2][place]},
                     {node->max[0][place], node->max[1][place], node->max[2][place]}},
                    node->links[place]};
}

/* It never falls as `at` rises, so a box's cells hold every point of the box, whatever the
 * rounding. */
static inline uint32_t cell_at(const Ruler *ruler, float at)
{
    return (uint32_t)(int32_t)clamp_f((at - ruler->origin) * ruler->cells_per_m, 0.0f,
                                      ruler->last_cell);
}

static inline Link cell_root(const Ground *ground, uint32_t column, uint32_t row)
{
    return ground->first_root + row * ground->columns + column;
}

/* A node of up to FAN_OUT branches. */
Node hsim_node_make(const Branch *branches, uint32_t count);

/* Fills the ground's rows, labels, bounds and reach, and appends the tree to `nodes`. */
HsimStatus hsim_tree_build(Ground *ground, const Triangle *triangles, Buffer *nodes,
                           HsimError *error);

/* Sets the ground's rulers and columns to fit up to `most` cells, or one, over the tree. Returns
 * how many there are. */
uint32_t hsim_grid_plan(Ground *ground, const Node *tree, uint32_t node_count, uint32_t most);
void hsim_grid_fill(Ground *ground, uint32_t cell_count);

typedef struct GroundKernels {
    bool (*is_near)(const Ground *ground, const Box *box);
    GroundDrop (*drop)(const Ground *ground, float x, float z, float top, float bottom);
    void (*cast)(const Ground *ground, const HsimRay *rays, HsimRayHit *hits, size_t count);
    Overlap (*overlap)(const Ground *ground, const Capsule *capsule);
} GroundKernels;

DECLARE_KERNELS(GroundKernels, hsim_ground_kernels, ground_kernels)

#endif
