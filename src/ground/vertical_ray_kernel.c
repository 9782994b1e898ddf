/* Rays straight down. Casting one ray is a long chain of dependent steps. A batch goes through each
 * step together, so that the processor can overlap the work of several rays. */
#include "ground/traversal.h"

#define BATCH 32

/* More than the relative error of a product of two differences. */
#define PRODUCT_ERROR 1e-6f

/* A leaf that a ray passes through. */
typedef struct LeafTest {
    uint32_t ray;
    BvhLeaf leaf;
    uint32_t candidates; /* A bit for each triangle that the ray may hit. */
} LeafTest;

LANES_INLINE Mask may_be_no_less(Lanes product, Lanes other)
{
    return MASK_OF(product + lanes_abs(product) * PRODUCT_ERROR >= other);
}

/* Every triangle that crosses_y_axis() could accept. */
LANES_INLINE uint32_t triangles_over(const Ground *ground, BvhLeaf leaf, float point_x,
                                     float point_z)
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        const CornerLanes x = load_corners(ground, leaf, at, 0, point_x);
        const CornerLanes z = load_corners(ground, leaf, at, 2, point_z);
        bits |=
            mask_bits(may_be_no_less(z.b * x.c, x.b * z.c) & may_be_no_less(z.c * x.a, x.c * z.a) &
                      may_be_no_less(z.a * x.b, x.a * z.b))
            << at;
    }
    return within_leaf(bits, leaf);
}

LANES_INLINE Vec3d corner_from(const VerticalRay *ray, HsimVec3 corner)
{
    return (Vec3d){(double)corner.x - (double)ray->x, (double)corner.y,
                   (double)corner.z - (double)ray->z};
}

/* A hit's height starts at the ray's bottom, and rises with each higher triangle. */
LANES_INLINE void try_triangle(const Ground *ground, BvhLeaf leaf, uint32_t index,
                               const VerticalRay *ray, GroundHit *hit)
{
    double exact;
    if (!crosses_y_axis(corner_from(ray, leaf_vector(ground, leaf, index, 0)),
                        corner_from(ray, leaf_vector(ground, leaf, index, 1)),
                        corner_from(ray, leaf_vector(ground, leaf, index, 2)), &exact))
        return;
    const float height = (float)exact;
    const uint32_t triangle = triangle_id(leaf, index);
    if (height <= ray->top && (height > hit->height || (height == hit->height &&
                                                        wins_tie(ground, triangle, hit->triangle))))
        *hit = (GroundHit){height, triangle};
}

static void test_leaves(const Ground *ground, LeafTest *tests, uint32_t count,
                        const VerticalRay *rays, GroundHit *hits)
{
    for (LeafTest *test = tests; test < tests + count; test++)
        test->candidates = triangles_over(ground, test->leaf, rays[test->ray].x, rays[test->ray].z);
    for (const LeafTest *test = tests; test < tests + count; test++)
        for (uint32_t bits = test->candidates; bits; bits &= bits - 1)
            try_triangle(ground, test->leaf, lowest_bit(bits), &rays[test->ray], &hits[test->ray]);
}

LANES_INLINE BvhLink entry_under(const Ground *ground, const VerticalRay *ray)
{
    return ground->first_entry + cell_under(&ground->cells, ray->x, ray->z);
}

/* Returns the ray's bounding box. */
LANES_INLINE Box start_cast(BvhTraversal *traversal, const BvhNode *root, const VerticalRay *ray)
{
    const Box line = {{ray->x, ray->bottom, ray->z}, {ray->x, ray->top, ray->z}};
    traversal->count = 0;
    push_children(traversal, root, &line);
    return line;
}

static void cast_batch(const Ground *ground, const VerticalRay *rays, GroundHit *hits,
                       uint32_t count)
{
    BvhLink roots[BATCH];
    for (uint32_t i = 0; i < count; i++) {
        roots[i] = entry_under(ground, &rays[i]);
        hits[i] = (GroundHit){rays[i].bottom, NO_TRIANGLE};
    }
    LeafTest tests[BATCH];
    uint32_t test_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        BvhTraversal traversal;
        Box line = start_cast(&traversal, &ground->nodes[roots[i]], &rays[i]);
        while (next_leaf(&traversal, ground, &line, &tests[test_count].leaf)) {
            tests[test_count++].ray = i;
            if (test_count < BATCH)
                continue;
            test_leaves(ground, tests, test_count, rays, hits);
            test_count = 0;
            line.min.y = hits[i].height;
        }
    }
    test_leaves(ground, tests, test_count, rays, hits);
}

/* A lone ray has no other work to overlap, so each leaf is tested at once. A hit there shortens the
 * ray. */
static GroundHit cast_one(const Ground *ground, const VerticalRay *ray)
{
    GroundHit hit = {ray->bottom, NO_TRIANGLE};
    BvhTraversal traversal;
    Box line = start_cast(&traversal, &ground->nodes[entry_under(ground, ray)], ray);
    for (BvhLeaf leaf; next_leaf(&traversal, ground, &line, &leaf);) {
        for (uint32_t bits = triangles_over(ground, leaf, ray->x, ray->z); bits; bits &= bits - 1)
            try_triangle(ground, leaf, lowest_bit(bits), ray, &hit);
        line.min.y = hit.height;
    }
    return hit;
}

static void cast_all(const Ground *ground, const VerticalRay *rays, GroundHit *hits, size_t count)
{
    for (size_t first = 0; first < count; first += BATCH)
        cast_batch(ground, rays + first, hits + first, (uint32_t)min_size(count - first, BATCH));
}

const VerticalRayKernels KERNEL_NAME(hsim_vertical_ray_kernels) = {cast_all, cast_one};
