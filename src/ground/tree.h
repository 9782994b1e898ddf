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

_Static_assert(HSIM_MAX_TRIANGLES < INT32_MAX / FAN_OUT / FAN_OUT, "a triangle's name must fit");

/* A node's index, or LEAF_FLAG with a first triangle and a count. */
typedef uint32_t Link;
#define LEAF_FLAG 0x80000000u

enum {
    LOW_SIDE,
    HIGH_SIDE
};

/* Unused places hold EMPTY_BOX. The rest go from the lowest top to the highest. */
typedef struct Node {
    float sides[2][3][FAN_OUT]; /* By side of the box, axis and place. */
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

/* The grid along one axis. The end cells reach on for ever. */
typedef struct Ruler {
    float origin, cells_per_m, last_cell;
} Ruler;

struct Ground {
    uint32_t triangle_count;
    size_t bytes;
    Box bounds;
    /* For each leaf, rows of `count` floats: x, y and z of the corners in turn, then of the normal.
     * Each triangle is wound so that its normal does not point down. */
    float *rows;
    uint8_t *materials;
    Node *nodes; /* The tree, then the cells' roots, aligned within `node_memory`. */
    void *node_memory;
    Ruler along_x, along_z;
    uint32_t columns, first_root;
};

/* Which of a triangle's vectors, after corners 0, 1 and 2. */
#define NORMAL_ROWS 3
#define ROWS_PER_LEAF 12
/* More than floats can be out by, anywhere in the world. */
#define MARGIN_M (1.0f / 64.0f)

static inline Link link_of(Leaf leaf)
{
    return LEAF_FLAG | (leaf.first * FAN_OUT + leaf.count - 1);
}

static inline Leaf leaf_of(Link link)
{
    return (Leaf){(link & ~LEAF_FLAG) / FAN_OUT, link % FAN_OUT + 1};
}

/* FAN_OUT floats can be read from it, of which those past the leaf's count mean nothing. */
static inline float *leaf_row(const Ground *ground, Leaf leaf, uint32_t vector, uint32_t axis)
{
    return ground->rows + (size_t)leaf.first * ROWS_PER_LEAF +
           (size_t)(vector * 3 + axis) * leaf.count;
}

static inline HsimVec3 leaf_vector(const Ground *ground, Leaf leaf, uint32_t place, uint32_t vector)
{
    return (HsimVec3){leaf_row(ground, leaf, vector, 0)[place],
                      leaf_row(ground, leaf, vector, 1)[place],
                      leaf_row(ground, leaf, vector, 2)[place]};
}

/* A triangle's name is its leaf's link, less the flag, and its place. */
static inline uint32_t triangle_name(Leaf leaf, uint32_t place)
{
    return (link_of(leaf) & ~LEAF_FLAG) * FAN_OUT + place;
}

static inline HsimMaterial material_at(const Ground *ground, uint32_t triangle)
{
    return (HsimMaterial)ground->materials[leaf_of(triangle / FAN_OUT).first + triangle % FAN_OUT];
}

static inline HsimVec3 normal_at(const Ground *ground, uint32_t triangle)
{
    return leaf_vector(ground, leaf_of(triangle / FAN_OUT), triangle % FAN_OUT, NORMAL_ROWS);
}

/* Its corners alone. */
static inline Triangle leaf_triangle(const Ground *ground, Leaf leaf, uint32_t place)
{
    return (Triangle){.corners = {leaf_vector(ground, leaf, place, 0),
                                  leaf_vector(ground, leaf, place, 1),
                                  leaf_vector(ground, leaf, place, 2)}};
}

static inline Branch node_branch(const Node *node, uint32_t place)
{
    return (Branch){{{node->sides[LOW_SIDE][0][place], node->sides[LOW_SIDE][1][place],
                      node->sides[LOW_SIDE][2][place]},
                     {node->sides[HIGH_SIDE][0][place], node->sides[HIGH_SIDE][1][place],
                      node->sides[HIGH_SIDE][2][place]}},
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

/* Fills the ground's rows, materials and bounds, and appends the tree to `nodes`. */
HsimStatus hsim_tree_build(Ground *ground, const Triangle *triangles, Buffer *nodes,
                           HsimError *error);

/* Sets the ground's rulers and columns to fit up to `most` cells, or one, over the tree. Returns
 * how many there are. */
uint32_t hsim_grid_plan(Ground *ground, const Node *tree, uint32_t node_count, uint32_t most);
void hsim_grid_fill(Ground *ground, uint32_t cell_count);

typedef struct DropKernels {
    void (*drop)(const Ground *ground, const VerticalRay *plumbs, GroundHit *drops, size_t count);
    GroundHit (*drop_one)(const Ground *ground, const VerticalRay *plumb);
} DropKernels;

typedef struct RayKernels {
    HsimRayHit (*cast)(const Ground *ground, const HsimRay *ray);
} RayKernels;

typedef struct VolumeKernels {
    bool (*is_near)(const Ground *ground, const Box *box);
    Overlap (*overlap)(const Ground *ground, const Capsule *capsule);
} VolumeKernels;

DECLARE_KERNELS(DropKernels, hsim_drop_kernels, drop_kernels)
DECLARE_KERNELS(RayKernels, hsim_ray_kernels, ray_kernels)
DECLARE_KERNELS(VolumeKernels, hsim_volume_kernels, volume_kernels)

#endif
