/* Rays straight down. One drop is a long chain of steps, each waiting on the last, so a batch goes
 * through each step together and the processor works on several drops at once. */
#include "ground/walk.h"

#define BATCH 32

/* More than the relative error of a product of two differences. */
#define PRODUCT_ERROR 1e-6f

/* A leaf that a plumb line passes through. */
typedef struct Visit {
    uint32_t plumb;
    Leaf leaf;
    uint32_t places; /* As bits: the triangles that it may meet. */
} Visit;

LANES_INLINE Mask may_be_no_less(Lanes product, Lanes other)
{
    return MASK_OF(product + lanes_abs(product) * PRODUCT_ERROR >= other);
}

/* Every triangle that crosses_y_axis() could accept. */
LANES_INLINE uint32_t triangles_over(const Ground *ground, Leaf leaf, float point_x, float point_z)
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        const Corners x = load_corners(ground, leaf, at, 0, point_x);
        const Corners z = load_corners(ground, leaf, at, 2, point_z);
        bits |=
            mask_bits(may_be_no_less(z.b * x.c, x.b * z.c) & may_be_no_less(z.c * x.a, x.c * z.a) &
                      may_be_no_less(z.a * x.b, x.a * z.b))
            << at;
    }
    return within_leaf(bits, leaf);
}

LANES_INLINE Vec3d corner_from(const VerticalRay *plumb, HsimVec3 corner)
{
    return (Vec3d){(double)corner.x - (double)plumb->x, (double)corner.y,
                   (double)corner.z - (double)plumb->z};
}

/* A drop's height starts at the plumb line's bottom, and rises with each higher triangle. */
LANES_INLINE void try_triangle(const Ground *ground, Leaf leaf, uint32_t place,
                               const VerticalRay *plumb, GroundHit *drop)
{
    double exact;
    if (!crosses_y_axis(corner_from(plumb, leaf_vector(ground, leaf, place, 0)),
                        corner_from(plumb, leaf_vector(ground, leaf, place, 1)),
                        corner_from(plumb, leaf_vector(ground, leaf, place, 2)), &exact))
        return;
    const float height = (float)exact;
    const uint32_t triangle = triangle_name(leaf, place);
    if (height <= plumb->top &&
        (height > drop->height ||
         (height == drop->height && wins_tie(ground, triangle, drop->triangle))))
        *drop = (GroundHit){height, triangle};
}

static void pay_visits(const Ground *ground, Visit *visits, uint32_t count,
                       const VerticalRay *plumbs, GroundHit *drops)
{
    for (Visit *visit = visits; visit < visits + count; visit++)
        visit->places =
            triangles_over(ground, visit->leaf, plumbs[visit->plumb].x, plumbs[visit->plumb].z);
    for (const Visit *visit = visits; visit < visits + count; visit++)
        for (uint32_t bits = visit->places; bits; bits &= bits - 1)
            try_triangle(ground, visit->leaf, lowest_bit(bits), &plumbs[visit->plumb],
                         &drops[visit->plumb]);
}

LANES_INLINE Link root_under(const Ground *ground, const VerticalRay *plumb)
{
    return cell_root(ground, cell_at(&ground->along_x, plumb->x),
                     cell_at(&ground->along_z, plumb->z));
}

/* Returns the box that the line is. */
LANES_INLINE Box start_drop(Walk *walk, const Node *root, const VerticalRay *plumb)
{
    const Box line = {{plumb->x, plumb->bottom, plumb->z}, {plumb->x, plumb->top, plumb->z}};
    walk->count = 0;
    add_branches(walk, root, &line);
    return line;
}

static void drop_batch(const Ground *ground, const VerticalRay *plumbs, GroundHit *drops,
                       uint32_t count)
{
    Link roots[BATCH];
    for (uint32_t i = 0; i < count; i++) {
        roots[i] = root_under(ground, &plumbs[i]);
        drops[i] = (GroundHit){plumbs[i].bottom, NO_TRIANGLE};
    }
    Visit visits[BATCH];
    uint32_t visit_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Walk walk;
        Box line = start_drop(&walk, &ground->nodes[roots[i]], &plumbs[i]);
        while (next_leaf(&walk, ground, &line, &visits[visit_count].leaf)) {
            visits[visit_count++].plumb = i;
            if (visit_count < BATCH)
                continue;
            pay_visits(ground, visits, visit_count, plumbs, drops);
            visit_count = 0;
            line.min.y = drops[i].height;
        }
    }
    pay_visits(ground, visits, visit_count, plumbs, drops);
}

/* With nothing to work on meanwhile, each leaf is best settled at once, and may hide the next. */
static GroundHit drop_one(const Ground *ground, const VerticalRay *plumb)
{
    GroundHit drop = {plumb->bottom, NO_TRIANGLE};
    Walk walk;
    Box line = start_drop(&walk, &ground->nodes[root_under(ground, plumb)], plumb);
    for (Leaf leaf; next_leaf(&walk, ground, &line, &leaf);) {
        for (uint32_t bits = triangles_over(ground, leaf, plumb->x, plumb->z); bits;
             bits &= bits - 1)
            try_triangle(ground, leaf, lowest_bit(bits), plumb, &drop);
        line.min.y = drop.height;
    }
    return drop;
}

static void drop(const Ground *ground, const VerticalRay *plumbs, GroundHit *drops, size_t count)
{
    for (size_t first = 0; first < count; first += BATCH)
        drop_batch(ground, plumbs + first, drops + first, (uint32_t)min_size(count - first, BATCH));
}

const DropKernels KERNEL_NAME(hsim_drop_kernels) = {drop, drop_one};
