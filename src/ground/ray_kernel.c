/* Rays in any direction. */
#include "ground/walk.h"

/* No ray meets ground farther off. */
#define LONGEST_RAY_M (6.0f * HSIM_WORLD_LIMIT_M)

/* The first triangle on a ray so far. */
typedef struct Best {
    float distance;
    uint32_t triangle;
} Best;

/* A ray's way through the boxes on one axis. Each box is taken as wider by MARGIN_M. */
typedef struct Crossing {
    float per_m; /* Distance along the ray for each metre on the axis. */
    float entry_origin, exit_origin;
    uint32_t entry_side; /* LOW_SIDE or HIGH_SIDE. */
} Crossing;

/* A ray made ready for boxes and for triangles. */
typedef struct Slant {
    Crossing crossings[3];
    Beam beam;
} Slant;

LANES_INLINE Crossing crossing_of(float origin, float heading)
{
    const float per_m = 1.0f / (fabsf(heading) > NEGLIGIBLE ? heading : NEGLIGIBLE);
    const float margin = copysignf(MARGIN_M, per_m);
    return (Crossing){per_m, origin + margin, origin - margin, per_m > 0.0f ? LOW_SIDE : HIGH_SIDE};
}

LANES_INLINE Beam beam_of(HsimVec3 origin, Vec3d unit)
{
    const double heading[3] = {unit.x, unit.y, unit.z};
    uint32_t along = fabs(unit.y) > fabs(unit.x) ? 1 : 0;
    along = fabs(unit.z) > fabs(heading[along]) ? 2 : along;
    const uint32_t first = along == 0 ? 1 : 0;
    const uint32_t second = along == 2 ? 1 : 2;
    return (Beam){.origin = {origin.x, origin.y, origin.z},
                  .along = along,
                  .across = {first, second},
                  .lean = {heading[first] / heading[along], heading[second] / heading[along]},
                  .stretch = 1.0 / heading[along]};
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
            const Crossing *way = &slant->crossings[axis];
            const Lanes first = lanes_load(&node->sides[way->entry_side][axis][at]);
            const Lanes last = lanes_load(&node->sides[1 - way->entry_side][axis][at]);
            entry = lanes_max(entry, (first - way->entry_origin) * way->per_m);
            leave = lanes_min(leave, (last - way->exit_origin) * way->per_m);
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
    start_walk(&walk, ground, path, MAX_START_CELLS);
    memset(entries, 0, MAX_START_CELLS * sizeof *entries);
    while (walk.count > 0) {
        const Link link = walk.pending[--walk.count];
        if (entries[walk.count] > best.distance)
            continue;
        if (!(link & LEAF_FLAG)) {
            add_nearest_last(&walk, entries, &ground->nodes[link], slant, best.distance);
            continue;
        }
        const Leaf leaf = leaf_of(link);
        for (uint32_t bits = triangles_on_ray(ground, leaf, &slant->beam, best.distance); bits;
             bits &= bits - 1) {
            const uint32_t place = lowest_bit(bits);
            const Triangle triangle = leaf_triangle(ground, leaf, place);
            const Best rival = {hsim_beam_distance(&slant->beam, &triangle),
                                triangle_name(leaf, place)};
            if (rival.distance >= 0.0f && (rival.distance < best.distance ||
                                           (rival.distance == best.distance &&
                                            wins_tie(ground, rival.triangle, best.triangle))))
                best = rival;
        }
    }
    return best;
}

static HsimRayHit cast(const Ground *ground, const HsimRay *ray)
{
    const Vec3d unit = vec3d_unit(vec3d_of(ray->direction));
    const HsimVec3 heading = vec3d_narrow(unit);
    const float length = min_f(ray->max_distance, LONGEST_RAY_M);
    const Box path =
        box_widen(box_between(ray->origin, vec_add_scaled(ray->origin, heading, length)),
                  (HsimVec3){MARGIN_M, MARGIN_M, MARGIN_M});
    if (!boxes_meet(&ground->bounds, &path))
        return (HsimRayHit){0};
    const Slant slant = {{crossing_of(ray->origin.x, heading.x),
                          crossing_of(ray->origin.y, heading.y),
                          crossing_of(ray->origin.z, heading.z)},
                         beam_of(ray->origin, unit)};
    const Best best = first_on_ray(ground, &slant, &path, length);
    if (best.triangle == NO_TRIANGLE)
        return (HsimRayHit){0};
    const HsimVec3 normal = normal_at(ground, best.triangle);
    return (HsimRayHit){fabsf(best.distance), vec_add_scaled(ray->origin, heading, best.distance),
                        vec_dot(normal, heading) > 0.0f ? vec_scale(normal, -1.0f) : normal,
                        material_at(ground, best.triangle), true};
}

const RayKernels KERNEL_NAME(hsim_ray_kernels) = {cast};
