/* Laying out wakes from trails, with one trail in each lane. */
#include "math/lanes_math.h"
#include "math/lanes_rows.h"
#include "water/kernels.h"

/* Keeps the reciprocal of a length finite. */
#define MIN_LENGTH_M 1e-4f

typedef struct NodeLanes {
    Lanes x[WAKE_NODES], z[WAKE_NODES];
} NodeLanes;

/* Returns whether any point has a gain. */
LANES_INLINE bool find_gains(TrailGains *halves, const Trail *trail)
{
    float gains[HSIM_TRAIL_POINTS];
    Mask positive = ints_of(0);
    UNROLLED
    for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i += LANE_COUNT) {
        const Lanes left = lanes_decay(lanes_load(trail->age + i) * (1.0f / WAKE_AGE_CONSTANT_S));
        const Lanes gain = lanes_load(trail->strength + i) * left - WAKE_GAIN_FLOOR;
        lanes_store(gains + i, lanes_at_least(gain, 0.0f));
        positive |= MASK_OF(gain > 0.0f);
    }
    for (size_t i = 0; i < COUNT_OF(halves->even); i++) {
        halves->even[i] = gains[2 * i];
        halves->odd[i] = gains[2 * i + 1];
    }
    return mask_any(positive);
}

/* Crumbs are half a node's spacing apart, so node i lies between points 2i and 2i + 1. Returns the
 * nodes as measured from the head. */
LANES_INLINE NodeLanes place_nodes(WakeColumns *wakes, uint32_t lane, const Trail *const *trails)
{
    _Static_assert(2 * WAKE_NODES == HSIM_TRAIL_POINTS, "each node has two points of the trail");
    Lanes x[HSIM_TRAIL_POINTS], z[HSIM_TRAIL_POINTS];
    const float *rows_x[LANE_COUNT], *rows_z[LANE_COUNT];
    UNROLLED
    for (uint32_t i = 0; i < LANE_COUNT; i++) {
        rows_x[i] = trails[i]->x;
        rows_z[i] = trails[i]->z;
    }
    UNROLLED
    for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i += TRANSPOSED_COLUMNS) {
        lanes_transpose(x + i, rows_x, i);
        lanes_transpose(z + i, rows_z, i);
    }
    const Lanes gap = lanes_at_most(lanes_hypot(x[1] - x[0], z[1] - z[0]), TRAIL_SPACING_M);
    lanes_store(wakes->head_x + lane, x[0]);
    lanes_store(wakes->head_z + lane, z[0]);
    lanes_store(wakes->head_gap + lane, gap);
    lanes_store(wakes->per_head_gap + lane, 1.0f / lanes_at_least(gap, MIN_LENGTH_M));

    const Lanes share = gap * (1.0f / TRAIL_SPACING_M);
    NodeLanes nodes;
    nodes.x[0] = nodes.z[0] = lanes_of(0.0f);
    UNROLLED
    for (size_t i = 1; i < WAKE_NODES; i++) {
        nodes.x[i] = (x[2 * i + 1] - x[0]) + (x[2 * i] - x[2 * i + 1]) * share;
        nodes.z[i] = (z[2 * i + 1] - z[0]) + (z[2 * i] - z[2 * i + 1]) * share;
        const Lanes step_x = (nodes.x[i - 1] - nodes.x[i]) * (2.0f * WAKE_SQUARE_SCALE);
        const Lanes step_z = (nodes.z[i - 1] - nodes.z[i]) * (2.0f * WAKE_SQUARE_SCALE);
        const Lanes at_midpoint =
            step_x * (nodes.x[i - 1] + nodes.x[i]) + step_z * (nodes.z[i - 1] + nodes.z[i]);
        NodeTerms *terms = &wakes->nodes[i - 1];
        lanes_store(terms->x + lane, step_x);
        lanes_store(terms->z + lane, step_z);
        lanes_store(terms->constant + lane, 0.5f - 0.5f * at_midpoint);
    }
    lanes_store(wakes->tail_x + lane, nodes.x[WAKE_LAST_NODE]);
    lanes_store(wakes->tail_z + lane, nodes.z[WAKE_LAST_NODE]);
    return nodes;
}

/* The nodes in the axes of their wedge, and how far they are from a straight line. */
typedef struct NodeSpread {
    Lanes along[WAKE_NODES], across[WAKE_NODES];
    Lanes least_advance, most_sidestep; /* From one node to the next. */
    Lanes most_offset;
} NodeSpread;

LANES_INLINE NodeSpread measure_spread(const NodeLanes *nodes, Lanes axis_x, Lanes axis_z)
{
    NodeSpread spread;
    spread.along[0] = spread.across[0] = lanes_of(0.0f);
    spread.most_sidestep = spread.most_offset = lanes_of(0.0f);
    spread.least_advance = lanes_of(WAKE_NODE_SPACING_M);
    UNROLLED
    for (uint32_t i = 1; i < WAKE_NODES; i++) {
        const Lanes along = nodes->x[i] * axis_x + nodes->z[i] * axis_z;
        const Lanes across = nodes->x[i] * axis_z - nodes->z[i] * axis_x;
        spread.along[i] = along;
        spread.across[i] = across;
        spread.least_advance = lanes_min(spread.least_advance, along - spread.along[i - 1]);
        spread.most_sidestep =
            lanes_max(spread.most_sidestep, lanes_abs(across - spread.across[i - 1]));
        spread.most_offset = lanes_max(spread.most_offset, lanes_abs(across));
    }
    spread.least_advance = lanes_at_least(spread.least_advance, 0.0f);
    return spread;
}

/* Any axis is safe, and the chord from the head to the last node gives a tight wedge.
 *
 * Let s be the nodes' spacing, A their least advance along the axis, and E = s^2 - A^2. Blend the
 * nodes as the sampler blends their distances, and call the result F. By induction, the sampler's
 * squared distance to a point p is at least |p - F|^2 - E. The wake therefore lies in the convex
 * hull of discs about the nodes, each with the radius sqrt(reach^2 + E).
 *
 * The wake also ends where the last node takes all the weight. That is at most (E + B C) / A past
 * it, where B bounds a point's offset from the axis and C is the largest sidestep. */
LANES_INLINE void fit_wedges(WakeColumns *wakes, uint32_t lane, const NodeLanes *nodes)
{
    const Lanes chord = lanes_hypot(nodes->x[WAKE_LAST_NODE], nodes->z[WAKE_LAST_NODE]);
    const Lanes bend =
        (WAKE_STRAIGHT_CHORD_M - chord) * (1.0f / (WAKE_STRAIGHT_CHORD_M - WAKE_BENT_CHORD_M));
    lanes_store(wakes->bend + lane, lanes_clamp(bend, 0.0f, 1.0f));
    const Mask has_chord = MASK_OF(chord > MIN_LENGTH_M);
    const Lanes per_chord = 1.0f / lanes_at_least(chord, MIN_LENGTH_M);
    const Lanes axis_x =
        lanes_select(has_chord, nodes->x[WAKE_LAST_NODE] * per_chord, lanes_of(1.0f));
    const Lanes axis_z = lanes_where(has_chord, nodes->z[WAKE_LAST_NODE] * per_chord);
    const NodeSpread spread = measure_spread(nodes, axis_x, axis_z);
    const Lanes excess =
        WAKE_NODE_SPACING_M * WAKE_NODE_SPACING_M - spread.least_advance * spread.least_advance;

    Lanes left = lanes_of(-FLT_MAX), right = left, back = left;
    Lanes front = lanes_of(FLT_MAX), own_front = front, widest = lanes_of(0.0f);
    UNROLLED
    for (uint32_t i = WAKE_NODES; i-- > 0;) {
        const float reach = wake_node_reach(i);
        const Lanes radius = lanes_sqrt(reach * reach + excess);
        const Lanes side = radius - spread.along[i] * WAKE_SPREAD;
        left = lanes_max(left, side + spread.across[i] * WEDGE_COS);
        right = lanes_max(right, side - spread.across[i] * WEDGE_COS);
        back = lanes_max(back, spread.along[i] + radius);
        front = lanes_min(front, spread.along[i] - radius);
        if (i == WAKE_LAST_NODE)
            widest = radius;
        if (i == WAKE_OWN_FIRST_NODE)
            own_front = front;
    }
    const Lanes tail = (excess + (widest + spread.most_offset) * spread.most_sidestep) /
                       lanes_at_least(spread.least_advance, MIN_LENGTH_M);
    back = lanes_min(back, chord + tail + WEDGE_SLACK_M);

    const Lanes ahead = (left + right) * (0.5f / WAKE_SPREAD);
    const Lanes aside = (left - right) * (0.5f / WEDGE_COS);
    lanes_store(wakes->apex_x + lane,
                lanes_load(wakes->head_x + lane) + (aside * axis_z - ahead * axis_x));
    lanes_store(wakes->apex_z + lane,
                lanes_load(wakes->head_z + lane) - (aside * axis_x + ahead * axis_z));
    lanes_store(wakes->axis_x + lane, axis_x);
    lanes_store(wakes->axis_z + lane, axis_z);
    lanes_store(wakes->front + lane, front + ahead);
    lanes_store(wakes->own_front + lane, own_front + ahead);
    lanes_store(wakes->back + lane, back + ahead);
}

LANES_INLINE void mix_amplitude(AmplitudeTable *restrict table, const SeaFrame *frame)
{
    const AmplitudeBasis *basis = &frame->sea->wake_amplitude;
    const SinCos time = sin_cos(TAU_F * frame->scallop_phase);
    for (uint32_t term = 0; term < AMPLITUDE_TERMS; term++)
        for (uint32_t i = 0; i < AMPLITUDE_PIECES; i++)
            table->terms[term][i] =
                basis->mean.terms[term][i] + (basis->times_cos.terms[term][i] * time.cos +
                                              basis->times_sin.terms[term][i] * time.sin);
}

static void lay_out(Wakes *wakes, const SeaFrame *frame, const TrailList *list)
{
    ASSERT(list->count <= HSIM_MAX_BIKES);
    const Trail *trails[HSIM_MAX_BIKES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const Trail *trail = &list->trails[list->slots[i]];
        WakeColumns *columns = &wakes->columns[count / MAX_LANES];
        if (trail_is_laid(trail) && find_gains(&columns->gains[count % MAX_LANES], trail)) {
            columns->slot[count % MAX_LANES] = list->slots[i];
            trails[count++] = trail;
        }
    }
    wakes->count = count;
    wakes->filters = frame->filters;
    if (count == 0)
        return;

    mix_amplitude(&wakes->amplitude, frame);
    for (uint32_t i = count; i % LANE_COUNT != 0; i++)
        trails[i] = trails[0];
    for (uint32_t first = 0; first < count; first += LANE_COUNT) {
        WakeColumns *columns = &wakes->columns[first / MAX_LANES];
        const NodeLanes nodes = place_nodes(columns, first % MAX_LANES, trails + first);
        fit_wedges(columns, first % MAX_LANES, &nodes);
    }
}

static bool has_gain(const Trail *trail)
{
    TrailGains gains;
    return trail_is_laid(trail) && find_gains(&gains, trail);
}

const LayoutKernels KERNEL_NAME(hsim_layout_kernels) = {lay_out, has_gain};
