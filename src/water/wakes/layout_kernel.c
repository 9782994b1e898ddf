/* Laying out each trail for the sampler: its segments, and a wedge outside which its wake is zero.
 *
 * A wake lies within the discs that its width draws around the trail's points, and what is between
 * them. Each side of the wedge touches the farthest disc. */
#include "math/lanes.h"
#include "water/kernels.h"

/* Where things are put that are not to be found. */
#define NOWHERE_M (-1e9f)

/* A vector of a trail's points, each with the segment that starts there. */
typedef struct Stretch {
    Lanes x, z; /* From the head. */
    Lanes run_x, run_z;
    Lanes per_length_squared;
    Lanes reach;
    Mask exists;
    Mask laid;      /* The segment leaves a wake. */
    Mask own_feels; /* The point is far enough behind for the trail's own bike. */
} Stretch;

/* The farthest that the wake goes toward each side of its wedge. */
typedef struct Extent {
    Lanes back, left, right, front, own_front;
} Extent;

LANES_INLINE Lanes or_nowhere(Mask mask, Lanes v)
{
    return lanes_select(mask, v, lanes_of(NOWHERE_M));
}

/* The last lane of the newer ends reads the start of the Trail's next array, and is never laid. */
LANES_INLINE Stretch lay_out_stretch(Segments *segments, const Trail *trail, uint32_t first)
{
    const uint32_t head = trail->point_count - 1;
    const IntLanes index = ints_counting() + (int32_t)first;
    const Lanes x = lanes_load(trail->x + first);
    const Lanes z = lanes_load(trail->z + first);
    const Lanes run_x = lanes_load(trail->x + first + 1) - x;
    const Lanes run_z = lanes_load(trail->z + first + 1) - z;
    const Lanes squared = run_x * run_x + run_z * run_z;
    const Mask laid = MASK_OF(squared >= TRAIL_MIN_SEGMENT_M * TRAIL_MIN_SEGMENT_M) &
                      MASK_OF(squared <= TRAIL_MAX_SEGMENT_M * TRAIL_MAX_SEGMENT_M) &
                      MASK_OF(index < (int32_t)head);
    const Lanes inverse = 1.0f / lanes_select(laid, squared, lanes_of(1.0f));
    const Lanes behind = trail->arc[head] - lanes_load(trail->arc + first);
    const Lanes newer_behind = trail->arc[head] - lanes_load(trail->arc + first + 1);
    const Lanes reach = behind * WAKE_SPREAD + (WAKE_HALF_WIDTH_M + WAKE_EDGE_M + WEDGE_SLACK_M);

    lanes_store(segments->x + first, or_nowhere(laid, x));
    lanes_store(segments->own_x + first,
                or_nowhere(laid & MASK_OF(newer_behind >= WAKE_OWN_SKIP_M), x));
    lanes_store(segments->z + first, z);
    lanes_store(segments->run_x + first, run_x);
    lanes_store(segments->run_z + first, run_z);
    lanes_store(segments->share_x + first, run_x * inverse);
    lanes_store(segments->share_z + first, run_z * inverse);
    return (Stretch){
        .x = x - trail->x[head],
        .z = z - trail->z[head],
        .run_x = run_x,
        .run_z = run_z,
        .per_length_squared = inverse,
        .reach = or_nowhere(MASK_OF(index <= (int32_t)head), reach),
        .exists = MASK_OF(index < (int32_t)head),
        .laid = laid,
        .own_feels = MASK_OF(behind >= WAKE_OWN_SKIP_M),
    };
}

/* A point lies square to the segment that holds its foot, or else ahead of it. So a segment that
 * heads forward reaches back only by the sine of its angle to the axis. The exception is a foot on
 * the end of a trail or of a gap, but a full trail has faded to nothing by its end. */
LANES_INLINE Lanes reach_back(const Stretch *stretch, Mask closed, float back_x, float back_z)
{
    const Lanes along = stretch->run_x * back_x + stretch->run_z * back_z;
    const Lanes across = stretch->run_x * back_z - stretch->run_z * back_x;
    const Lanes sine = lanes_sqrt(across * across * stretch->per_length_squared);
    return lanes_select(stretch->laid & closed & MASK_OF(along < 0.0f),
                        stretch->reach * sine + WEDGE_SLACK_M,
                        stretch->reach + lanes_max(along, lanes_of(0.0f)));
}

/* Any direction is safe, and the chord from head to tail is a tight one. */
LANES_INLINE void aim_wedge(Wedges *wedges, uint32_t lane, const Trail *trail)
{
    const uint32_t head = trail->point_count - 1;
    const float chord_x = trail->x[0] - trail->x[head];
    const float chord_z = trail->z[0] - trail->z[head];
    const float chord = hypot_f(chord_x, chord_z);
    wedges->head_x[lane] = trail->x[head];
    wedges->head_z[lane] = trail->z[head];
    wedges->back_x[lane] = chord > WEDGE_SLACK_M ? chord_x / chord : 1.0f;
    wedges->back_z[lane] = chord > WEDGE_SLACK_M ? chord_z / chord : 0.0f;
    wedges->segments[lane].head_arc = trail->arc[head];
    wedges->segments[lane].tail_arc = trail_tail_arc(trail);
}

LANES_INLINE void fit_wedge(Wedges *wedges, uint32_t lane, const Trail *trail)
{
    const float back_x = wedges->back_x[lane];
    const float back_z = wedges->back_z[lane];
    const int32_t open_end = trail->point_count < HSIM_TRAIL_POINTS ? 0 : -1;

    const Lanes nowhere = lanes_of(NOWHERE_M);
    Extent far = {nowhere, nowhere, nowhere, nowhere, nowhere};
    for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i += LANE_COUNT) {
        const Stretch stretch = lay_out_stretch(&wedges->segments[lane], trail, i);
        const Lanes along = stretch.x * back_x + stretch.z * back_z;
        const Lanes across = (stretch.x * back_z - stretch.z * back_x) * WEDGE_COS;
        const Lanes side = stretch.reach - along * WAKE_SPREAD;
        const Mask closed = MASK_OF(ints_counting() + (int32_t)i > open_end);
        const Lanes back = along + reach_back(&stretch, closed, back_x, back_z);
        far.back = lanes_max(far.back, or_nowhere(stretch.exists, back));
        far.left = lanes_max(far.left, side + across);
        far.right = lanes_max(far.right, side - across);
        far.front = lanes_max(far.front, stretch.reach - along);
        far.own_front =
            lanes_max(far.own_front, or_nowhere(stretch.own_feels, stretch.reach - along));
    }
    wedges->back[lane] = lanes_highest(far.back);
    wedges->left[lane] = lanes_highest(far.left);
    wedges->right[lane] = lanes_highest(far.right);
    wedges->front[lane] = lanes_highest(far.front);
    wedges->own_front[lane] = lanes_highest(far.own_front);
}

static void lay_out(Wakes *wakes, const uint8_t *slots, uint32_t slot_count)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < slot_count; i++) {
        const Trail *trail = &wakes->trails[slots[i]];
        if (!trail_has_wake(trail, wakes->tick_s))
            continue;
        Wedges *wedges = &wakes->wedges[count / MAX_LANES];
        aim_wedge(wedges, count % MAX_LANES, trail);
        wedges->segments[count++ % MAX_LANES].slot = slots[i];
    }
    /* In a loop of its own, so that it does not wait for each square root above. */
    for (uint32_t i = 0; i < count; i++) {
        Wedges *wedges = &wakes->wedges[i / MAX_LANES];
        fit_wedge(wedges, i % MAX_LANES, &wakes->trails[wedges->segments[i % MAX_LANES].slot]);
    }
    wakes->count = count;
}

const LayoutKernels KERNEL_NAME(hsim_layout_kernels) = {lay_out};
