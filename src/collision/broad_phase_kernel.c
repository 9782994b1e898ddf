/* Each body has a proxy, which is tested against a vector of the others at a time. For as many
 * bodies as a world can hold, that is quicker than keeping them sorted. */
#include "collision/broad_phase.h"
#include "math/lanes_rows.h"

/* A circle in X and Z around all that each body covers during the move. */
typedef struct Proxies {
    float x[HSIM_MAX_BIKES], z[HSIM_MAX_BIKES], radius[HSIM_MAX_BIKES];
} Proxies;

static void body_set_add(BodySet *set, uint32_t body)
{
    set->words[body / BODY_SET_WORD_BITS] |= 1u << (body % BODY_SET_WORD_BITS);
}

LANES_INLINE void place_proxies(Proxies *proxies, const Body *bodies, const BodyMove *moves,
                                uint32_t count)
{
    for (uint32_t first = 0; first < count; first += LANE_COUNT) {
        const IntLanes index = row_indices(first, count);
        const Lanes half_x = 0.5f * MEMBER_OF(BodyMove, moves, index, free_travel.x);
        const Lanes half_z = 0.5f * MEMBER_OF(BodyMove, moves, index, free_travel.z);
        const Lanes reach = HULL_REACH_M + ROUNDING_M + MEMBER_OF(BodyMove, moves, index, margin);
        lanes_store(proxies->x + first, MEMBER_OF(Body, bodies, index, position.x) + half_x);
        lanes_store(proxies->z + first, MEMBER_OF(Body, bodies, index, position.z) + half_z);
        lanes_store(proxies->radius + first, reach + (lanes_abs(half_x) + lanes_abs(half_z)));
    }
}

/* A bit for each of the proxies from `first` on that overlaps that of `body`. */
LANES_INLINE uint32_t overlapping(const Proxies *proxies, uint32_t first, uint32_t body)
{
    const Lanes x = lanes_load(proxies->x + first) - proxies->x[body];
    const Lanes z = lanes_load(proxies->z + first) - proxies->z[body];
    const Lanes reach = lanes_load(proxies->radius + first) + proxies->radius[body];
    return mask_bits(MASK_OF(x * x + z * z <= reach * reach));
}

static HsimVec3 half_axis_of(BroadPhase *phase, const Body *bodies, uint32_t body)
{
    if (!body_set_has(&phase->has_half_axis, body))
        phase->half_axes[body] = body_capsule(&bodies[body]).half_axis;
    body_set_add(&phase->has_half_axis, body);
    return phase->half_axes[body];
}

static bool may_touch(BroadPhase *phase, const Body *bodies, const BodyMove *moves, uint32_t a,
                      uint32_t b)
{
    const float margin = moves[a].margin + moves[b].margin;
    const HsimVec3 offset = vec_sub(bodies[a].position, bodies[b].position);
    const HsimVec3 travel = vec_sub(moves[a].free_travel, moves[b].free_travel);
    const float travel_squared = max_f(vec_dot(travel, travel), NEGLIGIBLE);
    const float closest = clamp_f(-vec_dot(offset, travel) / travel_squared, 0.0f, 1.0f);
    if (vec_length(vec_add_scaled(offset, travel, closest)) > 2.0f * HULL_REACH_M + margin)
        return false;
    /* Bikes side by side stay within reach of each other for long, and seldom touch. */
    return !hulls_are_separated(offset, half_axis_of(phase, bodies, a),
                                half_axis_of(phase, bodies, b), sqrtf(travel_squared) + margin);
}

/* Returns whether the pair is new. */
static bool try_pair(BroadPhase *phase, const Body *bodies, const BodyMove *moves, uint32_t a,
                     uint32_t b)
{
    if (body_set_has(&phase->neighbours[a], b) ||
        !filters_match(bodies[a].filter, bodies[b].filter) ||
        !may_touch(phase, bodies, moves, a, b))
        return false;
    body_set_add(&phase->neighbours[a], b);
    body_set_add(&phase->neighbours[b], a);
    return phase->any_pairs = true;
}

static bool update(BroadPhase *phase, const Body *bodies, const BodyMove *moves)
{
    const uint32_t count = phase->body_count;
    Proxies proxies;
    place_proxies(&proxies, bodies, moves, count);
    bool found = false;
    for (uint32_t first = 0; first < count; first += LANE_COUNT) {
        for (uint32_t body = first + 1; body < count; body++) {
            const uint32_t earlier = (1u << min_size(body - first, LANE_COUNT)) - 1;
            for (uint32_t bits = overlapping(&proxies, first, body) & earlier; bits;
                 bits &= bits - 1)
                found |= try_pair(phase, bodies, moves, first + lowest_bit(bits), body);
        }
    }
    return found;
}

const BroadPhaseKernels KERNEL_NAME(hsim_broad_phase_kernels) = {update};
