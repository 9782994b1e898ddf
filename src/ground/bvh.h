/* The ground is indexed by a bounding volume hierarchy (BVH). A node has up to eight children, and
 * a leaf has up to eight triangles.
 *
 * A grid in X and Z lets a query skip the upper levels. Each cell has an entry node, whose children
 * are the deepest nodes or leaves that still cover everything above and below the cell. On even
 * ground they are all leaves, so a query reads one node. Elsewhere it reads no more nodes than it
 * would from the root. */
#ifndef HSIM_GROUND_BVH_H
#define HSIM_GROUND_BVH_H

#include "base/memory.h"
#include "base/simd.h"
#include "ground/ground.h"
#include "ground/uniform_grid.h"

#define FAN_OUT 8
#define MAX_BVH_DEPTH 24
#define ROOT_NODE 0u

_Static_assert(HSIM_MAX_TRIANGLES < INT32_MAX / FAN_OUT / FAN_OUT, "a triangle's id must fit");

/* A node's index, or LEAF_FLAG with a first triangle and a count. */
typedef uint32_t BvhLink;
#define LEAF_FLAG 0x80000000u

enum {
    LOW_SIDE,
    HIGH_SIDE
};

/* Unused children hold EMPTY_BOX. The others are sorted by the height of their tops, lowest first.
 */
typedef struct BvhNode {
    float sides[2][3][FAN_OUT]; /* By side of the box, axis and child. */
    BvhLink links[FAN_OUT];
} BvhNode;

typedef struct BvhChild {
    Box box;
    BvhLink link;
} BvhChild;

typedef struct BvhLeaf {
    uint32_t first, count;
} BvhLeaf;

/* Enough for a footprint at speed, and for a tick's move. */
#define TOP_REACH_M 2.5f

/* For each cell, a height that no ground within TOP_REACH_M of it in X and Z exceeds. */
typedef struct TopGrid {
    UniformGrid cells;
    float *heights;
} TopGrid;

struct Ground {
    uint32_t triangle_count;
    uint32_t kept_count; /* Those in leaves. The build drops most copies of a triangle. */
    size_t bytes;
    Box bounds;
    /* For each leaf, rows of `count` floats: x, y and z of the corners in turn, then of the normal.
     * Each triangle is wound so that its normal does not point down. */
    float *rows;
    uint8_t *materials; /* With INSIDE_OUT_FLAG, as in Triangle. */
    BvhNode *nodes;     /* The BVH, then the cells' entry nodes, aligned within `node_memory`. */
    void *node_memory;
    UniformGrid cells;
    uint32_t first_entry;
    TopGrid tops;
};

/* A triangle's vectors 0, 1 and 2 are its corners, and this one is its normal. */
#define NORMAL_ROWS 3
#define ROWS_PER_LEAF 12
#define INSIDE_OUT_FLAG 0x80u
static inline BvhLink link_of(BvhLeaf leaf)
{
    return LEAF_FLAG | (leaf.first * FAN_OUT + leaf.count - 1);
}

static inline BvhLeaf leaf_of(BvhLink link)
{
    return (BvhLeaf){(link & ~LEAF_FLAG) / FAN_OUT, link % FAN_OUT + 1};
}

/* It is safe to read FAN_OUT floats from a row. Those past the leaf's count mean nothing. */
static inline float *leaf_row(const Ground *ground, BvhLeaf leaf, uint32_t vector, uint32_t axis)
{
    return ground->rows + (size_t)leaf.first * ROWS_PER_LEAF +
           (size_t)(vector * 3 + axis) * leaf.count;
}

static inline HsimVec3 leaf_vector(const Ground *ground, BvhLeaf leaf, uint32_t index,
                                   uint32_t vector)
{
    return (HsimVec3){leaf_row(ground, leaf, vector, 0)[index],
                      leaf_row(ground, leaf, vector, 1)[index],
                      leaf_row(ground, leaf, vector, 2)[index]};
}

/* A triangle's id is made of its leaf's link, without the flag, and its index in the leaf. */
static inline uint32_t triangle_id(BvhLeaf leaf, uint32_t index)
{
    return (link_of(leaf) & ~LEAF_FLAG) * FAN_OUT + index;
}

static inline HsimMaterial material_at(const Ground *ground, uint32_t triangle)
{
    const uint32_t at = leaf_of(triangle / FAN_OUT).first + triangle % FAN_OUT;
    return (HsimMaterial)(ground->materials[at] & ~INSIDE_OUT_FLAG);
}

static inline HsimVec3 normal_at(const Ground *ground, uint32_t triangle)
{
    return leaf_vector(ground, leaf_of(triangle / FAN_OUT), triangle % FAN_OUT, NORMAL_ROWS);
}

/* The result has no material. */
static inline Triangle leaf_triangle(const Ground *ground, BvhLeaf leaf, uint32_t index)
{
    return (Triangle){.corners = {leaf_vector(ground, leaf, index, 0),
                                  leaf_vector(ground, leaf, index, 1),
                                  leaf_vector(ground, leaf, index, 2)}};
}

static inline BvhChild node_child(const BvhNode *node, uint32_t index)
{
    return (BvhChild){{{node->sides[LOW_SIDE][0][index], node->sides[LOW_SIDE][1][index],
                        node->sides[LOW_SIDE][2][index]},
                       {node->sides[HIGH_SIDE][0][index], node->sides[HIGH_SIDE][1][index],
                        node->sides[HIGH_SIDE][2][index]}},
                      node->links[index]};
}

/* A node of up to FAN_OUT children. */
BvhNode hsim_bvh_node(const BvhChild *children, uint32_t count);

/* Fills the ground's rows, materials and bounds, and appends the BVH to `nodes`. */
HsimStatus hsim_bvh_build(Ground *ground, const Triangle *triangles, Buffer *nodes,
                          HsimError *error);

/* The cells for the entry nodes, of which there are at most `most`. */
UniformGrid hsim_bvh_plan_grid(const BvhNode *bvh, uint32_t node_count, uint32_t most);
void hsim_bvh_fill_grid(Ground *ground);

/* The cells for the grid of tops, in the memory that the rest of the ground leaves. */
UniformGrid hsim_top_grid_plan(const Ground *ground);
void hsim_top_grid_fill(TopGrid *grid, const Triangle *triangles, size_t count);

typedef struct VerticalRayKernels {
    void (*cast_all)(const Ground *ground, const VerticalRay *rays, GroundHit *hits, size_t count);
    GroundHit (*cast_one)(const Ground *ground, const VerticalRay *ray);
} VerticalRayKernels;

typedef struct RayKernels {
    HsimRayHit (*cast)(const Ground *ground, const HsimRay *ray);
} RayKernels;

typedef struct SphereKernels {
    HsimRayHit (*cast)(const Ground *ground, const HsimRay *ray, float radius);
} SphereKernels;

typedef struct VolumeKernels {
    bool (*is_near)(const Ground *ground, const Box *box);
    Penetration (*overlap)(const Ground *ground, const Capsule *capsule);
    bool (*touches)(const Ground *ground, const Capsule *capsule);
} VolumeKernels;

DECLARE_KERNELS(VerticalRayKernels, hsim_vertical_ray_kernels, vertical_ray_kernels)
DECLARE_KERNELS(RayKernels, hsim_ray_kernels, ray_kernels)
DECLARE_KERNELS(SphereKernels, hsim_sphere_kernels, sphere_kernels)
DECLARE_KERNELS(VolumeKernels, hsim_volume_kernels, volume_kernels)

#endif
