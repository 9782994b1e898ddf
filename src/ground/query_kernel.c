/* Walking the tree. Lanes only rule out boxes and triangles, erring toward keeping them; what is
 * left is settled one triangle at a time, in the same order at every width. */

/* A node and a leaf are eight wide, so a wider unit works in its eight-lane registers. */
#if LANE_COUNT > 8
#undef LANE_COUNT
#define LANE_COUNT 8
#endif

#include "base/lanes.h"
#include "ground/tree.h"

/* A query that spans more cells than this starts at the top of the tree. */
#define MAX_START_CELLS 4
#define MAX_PENDING (MAX_START_CELLS + MAX_TREE_DEPTH * (FAN_OUT - 1))

/* More than floats can be out by, anywhere in the world. */
static const float MARGIN_M = 1.0f / 64.0f;
/* More than the relative error of a product of two differences. */
static const float PRODUCT_ERROR = 1e-6f;
/* No ray that starts in the world meets ground farther off. */
static const float LONGEST_RAY_M = 6.0f * HSIM_WORLD_LIMIT_M;

/* The links that are still to be looked into. */
typedef struct Walk {
    uint32_t count;
    Link pending[MAX_PENDING];
} Walk;

/* The triangle that is ahead so far: the one with the least score. */
typedef struct Best {
    float score;
    uint32_t triangle;
} Best;

LANES_INLINE void start_walk(Walk *walk, const Ground *ground, const Box *box)
{
    const uint32_t left = cell_at(&ground->along_x, box->min.x);
    const uint32_t right = cell_at(&ground->along_x, box->max.x);
    const uint32_t back = cell_at(&ground->along_z, box->min.z);
    const uint32_t front = cell_at(&ground->along_z, box->max.z);
    walk->count = 0;
    if ((right - left + 1) * (front - back + 1) > MAX_START_CELLS) {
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
    return spans_meet(lanes_load(&node->min[axis][at]), lanes_load(&node->max[axis][at]), low,
                      high);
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

/* Finds the next leaf that meets the box, higher ones first. The box may shrink between calls. */
LANES_INLINE bool next_leaf(Walk *walk, const Ground *ground, const Box *box, Leaf *leaf)
{
    while (walk->count > 0) {
        const Link link = walk->pending[--walk->count];
        if (link & LEAF_FLAG) {
            *leaf = leaf_of(link);
            return true;
        }
        const Node *node = &ground->nodes[link];
        for (uint32_t bits = branches_in_box(node, box); bits; bits &= bits - 1)
            walk->pending[walk->count++] = node->links[lowest_bit(bits)];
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

LANES_INLINE uint32_t triangles_in_box(const Ground *ground, Leaf leaf, const Box *box)
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT)
        bits |= mask_bits(
                    corners_meet(load_corners(ground, leaf, at, 0, 0.0f), box->min.x, box->max.x) &
                    corners_meet(load_corners(ground, leaf, at, 1, 0.0f), box->min.y, box->max.y) &
                    corners_meet(load_corners(ground, leaf, at, 2, 0.0f), box->min.z, box->max.z))
                << at;
    return within_leaf(bits, leaf);
}

static bool is_near(const Ground *ground, const Box *box)
{
    Walk walk;
    start_walk(&walk, ground, box);
    for (Leaf leaf; next_leaf(&walk, ground, box, &leaf);)
        if (triangles_in_box(ground, leaf, box))
            return true;
    return false;
}

static Overlap overlap(const Ground *ground, const Capsule *capsule)
{
    const HsimVec3 half = capsule->half_axis;
    const float reach = capsule->radius + MARGIN_M;
    const Box box =
        box_widen((Box){capsule->centre, capsule->centre},
                  (HsimVec3){fabsf(half.x) + reach, fabsf(half.y) + reach, fabsf(half.z) + reach});
    Overlap deepest = {0};
    Walk walk;
    start_walk(&walk, ground, &box);
    for (Leaf leaf; next_leaf(&walk, ground, &box, &leaf);) {
        for (uint32_t bits = triangles_in_box(ground, leaf, &box); bits; bits &= bits - 1) {
            const Triangle triangle = leaf_triangle(ground, leaf, lowest_bit(bits));
            hsim_capsule_meet_triangle(capsule, &triangle, &deepest);
        }
    }
    return deepest;
}

/* A tie goes to the later material, so that a patch of ice laid flush with plain ground counts. */
LANES_INLINE bool beats(const Ground *ground, Best rival, Best best)
{
    if (rival.score != best.score)
        return rival.score < best.score;
    return best.triangle == NO_TRIANGLE ||
           ground->labels[rival.triangle].material > ground->labels[best.triangle].material;
}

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

LANES_INLINE GroundDrop drop_inline(const Ground *ground, float x, float z, float top, float bottom)
{
    const Wide foot = {(double)x, 0.0, (double)z};
    Box line = {{x, bottom, z}, {x, top, z}};
    Best best = {-bottom, NO_TRIANGLE};
    Walk walk;
    start_walk(&walk, ground, &line);
    for (Leaf leaf; next_leaf(&walk, ground, &line, &leaf);) {
        for (uint32_t bits = triangles_over(ground, leaf, x, z); bits; bits &= bits - 1) {
            const uint32_t place = lowest_bit(bits);
            double height;
            if (!crosses_y_axis(wide_sub(wide_of(leaf_corner(ground, leaf, place, 0)), foot),
                                wide_sub(wide_of(leaf_corner(ground, leaf, place, 1)), foot),
                                wide_sub(wide_of(leaf_corner(ground, leaf, place, 2)), foot),
                                &height))
                continue;
            const Best rival = {-(float)height, leaf.first + place};
            if ((float)height <= top && beats(ground, rival, best)) {
                best = rival;
                line.min.y = (float)height;
            }
        }
    }
    return (GroundDrop){line.min.y, best.triangle};
}

static GroundDrop drop(const Ground *ground, float x, float z, float top, float bottom)
{
    return drop_inline(ground, x, z, top, bottom);
}

LANES_INLINE void cast_down(const Ground *ground, const HsimRay *ray, HsimRayHit *hit)
{
    const HsimVec3 from = ray->origin;
    const float bottom = from.y - min_f(ray->max_distance, LONGEST_RAY_M) - MARGIN_M;
    const GroundDrop found = drop_inline(ground, from.x, from.z, from.y, bottom);
    const float distance = from.y - found.height;
    if (found.triangle == NO_TRIANGLE || distance > ray->max_distance) {
        *hit = (HsimRayHit){0};
        return;
    }
    const Triangle triangle = triangle_at(ground, found.triangle);
    *hit = (HsimRayHit){distance,
                        {from.x, found.height, from.z},
                        triangle_normal(&triangle),
                        triangle.material,
                        true};
}

/* A ray in any direction, made ready for boxes and for triangles. */
typedef struct Slant {
    Beam beam;
    float per_m[3]; /* Distance for each metre on each axis. */
} Slant;

static Slant slant_of(HsimVec3 origin, Wide unit)
{
    const double heading[3] = {unit.x, unit.y, unit.z};
    Slant slant = {.beam.origin = {origin.x, origin.y, origin.z}};
    Beam *beam = &slant.beam;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float part = (float)heading[axis];
        slant.per_m[axis] = 1.0f / (fabsf(part) > NEGLIGIBLE ? part : NEGLIGIBLE);
        if (fabs(heading[axis]) > fabs(heading[beam->along]))
            beam->along = axis;
    }
    beam->stretch = 1.0 / heading[beam->along];
    for (uint32_t i = 0; i < 2; i++) {
        beam->across[i] = (beam->along + 1 + i) % 3;
        beam->lean[i] = heading[beam->across[i]] / heading[beam->along];
    }
    return slant;
}

/* The branches that the ray enters within `length`, and at what distances. */
LANES_INLINE uint32_t branches_on_ray(const Node *node, const Slant *slant, float length,
                                      float entries[FAN_OUT])
{
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        Lanes entry = lanes_of(0.0f);
        Lanes leave = lanes_of(length);
        for (uint32_t axis = 0; axis < 3; axis++) {
            const float per_m = slant->per_m[axis];
            const float margin = copysignf(MARGIN_M, per_m);
            const float origin = slant->beam.origin[axis];
            const float *first = per_m > 0.0f ? node->min[axis] : node->max[axis];
            const float *last = per_m > 0.0f ? node->max[axis] : node->min[axis];
            entry = lanes_max(entry, (lanes_load(first + at) - (origin + margin)) * per_m);
            leave = lanes_min(leave, (lanes_load(last + at) - (origin - margin)) * per_m);
        }
        lanes_store(entries + at, entry);
        bits |= mask_bits(MASK_OF(entry <= leave)) << at;
    }
    return bits;
}

LANES_INLINE Corners load_sheared(const Ground *ground, Leaf leaf, uint32_t at, const Beam *beam,
                                  uint32_t i, Corners along)
{
    const uint32_t axis = beam->across[i];
    const Corners across = load_corners(ground, leaf, at, axis, beam->origin[axis]);
    const float lean = (float)beam->lean[i];
    return (Corners){across.a - along.a * lean, across.b - along.b * lean,
                     across.c - along.c * lean};
}

LANES_INLINE Lanes total_size(Corners corners)
{
    return lanes_abs(corners.a) + lanes_abs(corners.b) + lanes_abs(corners.c);
}

/* Every triangle that hsim_beam_distance() could accept within `length`. */
LANES_INLINE uint32_t triangles_on_ray(const Ground *ground, Leaf leaf, const Beam *beam,
                                       float length)
{
    const float end = length / (float)beam->stretch;
    uint32_t bits = 0;
    for (uint32_t at = 0; at < FAN_OUT; at += LANE_COUNT) {
        const Corners y = load_corners(ground, leaf, at, beam->along, beam->origin[beam->along]);
        const Corners x = load_sheared(ground, leaf, at, beam, 0, y);
        const Corners z = load_sheared(ground, leaf, at, beam, 1, y);
        const Corners weights = {z.b * x.c - x.b * z.c, z.c * x.a - x.c * z.a,
                                 z.a * x.b - x.a * z.b};
        const Lanes slack = (total_size(x) + total_size(z) + MARGIN_M) * MARGIN_M;
        const Mask inside =
            MASK_OF(lanes_min(lanes_min(weights.a, weights.b), weights.c) >= -slack) |
            MASK_OF(lanes_max(lanes_max(weights.a, weights.b), weights.c) <= slack);
        bits |= mask_bits(inside & corners_meet(x, -MARGIN_M, MARGIN_M) &
                          corners_meet(z, -MARGIN_M, MARGIN_M) &
                          corners_meet(y, min_f(end, 0.0f) - MARGIN_M, max_f(end, 0.0f) + MARGIN_M))
                << at;
    }
    return within_leaf(bits, leaf);
}

/* Adds a node's branches so that the one which the ray enters first is looked into first. */
LANES_INLINE void add_nearest_last(Walk *walk, float *entries, const Node *node, const Slant *slant,
                                   float length)
{
    float found[FAN_OUT];
    const uint32_t first = walk->count;
    for (uint32_t bits = branches_on_ray(node, slant, length, found); bits; bits &= bits - 1) {
        const uint32_t place = lowest_bit(bits);
        uint32_t at = walk->count++;
        for (; at > first && entries[at - 1] < found[place]; at--) {
            walk->pending[at] = walk->pending[at - 1];
            entries[at] = entries[at - 1];
        }
        walk->pending[at] = node->links[place];
        entries[at] = found[place];
    }
}

static Best first_on_ray(const Ground *ground, const Slant *slant, const Box *path, float length)
{
    Best best = {length, NO_TRIANGLE};
    Walk walk;
    float entries[MAX_PENDING];
    start_walk(&walk, ground, path);
    memset(entries, 0, MAX_START_CELLS * sizeof *entries);
    while (walk.count > 0) {
        const Link link = walk.pending[--walk.count];
        if (entries[walk.count] > best.score)
            continue;
        if (!(link & LEAF_FLAG)) {
            add_nearest_last(&walk, entries, &ground->nodes[link], slant, best.score);
            continue;
        }
        const Leaf leaf = leaf_of(link);
        for (uint32_t bits = triangles_on_ray(ground, leaf, &slant->beam, best.score); bits;
             bits &= bits - 1) {
            const uint32_t place = lowest_bit(bits);
            const Triangle triangle = leaf_triangle(ground, leaf, place);
            const Best rival = {hsim_beam_distance(&slant->beam, &triangle), leaf.first + place};
            if (rival.score >= 0.0f && beats(ground, rival, best))
                best = rival;
        }
    }
    return best;
}

static HsimRayHit cast_slanted(const Ground *ground, const HsimRay *ray)
{
    const Wide unit = wide_unit(wide_of(ray->direction));
    const HsimVec3 heading = wide_narrow(unit);
    const float length = min_f(ray->max_distance, LONGEST_RAY_M);
    const Box path =
        box_widen(box_between(ray->origin, vec_add_scaled(ray->origin, heading, length)),
                  (HsimVec3){MARGIN_M, MARGIN_M, MARGIN_M});
    if (!boxes_meet(&ground->reach, &path))
        return (HsimRayHit){0};
    const Slant slant = slant_of(ray->origin, unit);
    const Best best = first_on_ray(ground, &slant, &path, length);
    if (best.triangle == NO_TRIANGLE)
        return (HsimRayHit){0};
    const Triangle triangle = triangle_at(ground, best.triangle);
    const HsimVec3 normal = triangle_normal(&triangle);
    return (HsimRayHit){fabsf(best.score), vec_add_scaled(ray->origin, heading, best.score),
                        vec_dot(normal, heading) > 0.0f ? vec_scale(normal, -1.0f) : normal,
                        triangle.material, true};
}

static void cast(const Ground *ground, const HsimRay *rays, HsimRayHit *hits, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const HsimVec3 direction = rays[i].direction;
        if (direction.x == 0.0f && direction.z == 0.0f && direction.y < 0.0f)
            cast_down(ground, &rays[i], &hits[i]);
        else
            hits[i] = cast_slanted(ground, &rays[i]);
    }
}

const GroundKernels KERNEL_NAME(hsim_ground_kernels) = {is_near, drop, cast, overlap};
