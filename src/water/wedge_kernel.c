/* Fitting a wedge around each wake, outside which it is zero.
 *
 * A wake lies within the discs that its width draws around the trail's points, and what is between
 * them. Each side of the wedge touches the farthest disc. */
#include "base/lanes.h"
#include "water/kernels.h"

/* Far more than the rounding of any test against the wedge. */
#define SLACK_M 0.05f
#define NOWHERE_M (-1e9f)

static void fit_wedge(Wedges *wedges, uint32_t lane, const Trail *trail)
{
    const uint32_t head = trail->point_count - 1;
    const float head_x = trail->x[head];
    const float head_z = trail->z[head];
    const float chord_x = trail->x[0] - head_x;
    const float chord_z = trail->z[0] - head_z;
    const float chord = hypot_f(chord_x, chord_z);
    /* Any direction is safe, and this one is tight. */
    const float back_x = chord > SLACK_M ? chord_x / chord : 1.0f;
    const float back_z = chord > SLACK_M ? chord_z / chord : 0.0f;

    Lanes back = lanes_of(NOWHERE_M);
    Lanes left = back;
    Lanes right = back;
    Lanes front = back;
    Lanes own_front = back;
    for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i += LANE_COUNT) {
        const Lanes x = lanes_load(trail->x + i) - head_x;
        const Lanes z = lanes_load(trail->z + i) - head_z;
        const Lanes along = x * back_x + z * back_z;
        const Lanes across = (x * back_z - z * back_x) * WEDGE_COS;
        const Lanes behind =
            lanes_max(trail->arc[head] - lanes_load(trail->arc + i), lanes_of(0.0f));
        const Lanes radius =
            lanes_select(MASK_OF(ints_counting() + (int32_t)i <= (int32_t)head),
                         behind * WAKE_SPREAD + (WAKE_HALF_WIDTH_M + WAKE_EDGE_M + SLACK_M),
                         lanes_of(NOWHERE_M));
        const Lanes side = radius - along * WAKE_SPREAD;
        back = lanes_max(back, radius + along);
        left = lanes_max(left, side + across);
        right = lanes_max(right, side - across);
        front = lanes_max(front, radius - along);
        own_front = lanes_max(own_front, lanes_select(MASK_OF(behind >= WAKE_OWN_SKIP_M),
                                                      radius - along, lanes_of(NOWHERE_M)));
    }
    wedges->head_x[lane] = head_x;
    wedges->head_z[lane] = head_z;
    wedges->back_x[lane] = back_x;
    wedges->back_z[lane] = back_z;
    wedges->back[lane] = lanes_highest(back);
    wedges->left[lane] = lanes_highest(left);
    wedges->right[lane] = lanes_highest(right);
    wedges->front[lane] = lanes_highest(front);
    wedges->own_front[lane] = lanes_highest(own_front);
}

static void fit(Wakes *wakes, const uint8_t *slots, uint32_t slot_count)
{
    /* With half a tick to spare, rounding cannot add or lose one. */
    const float life_s = WAKE_LIFE_S + 0.5f * wakes->tick_s;
    uint32_t count = 0;
    for (uint32_t i = 0; i < slot_count; i++) {
        const Trail *trail = &wakes->trails[slots[i]];
        if (!trail_is_laid(trail) || trail->age[trail->point_count - 1] > life_s)
            continue;
        Wedges *wedges = &wakes->wedges[count / MAX_LANES];
        fit_wedge(wedges, count % MAX_LANES, trail);
        wedges->slot[count++ % MAX_LANES] = slots[i];
    }
    wakes->count = count;
}

const WedgeKernels KERNEL_NAME(hsim_wedge_kernels) = {fit};
