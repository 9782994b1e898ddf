#include <hoversim.h>

#include "base/common.h"
#include "base/float_mode.h"

/* Below this frame rate the simulation slows down, so that a stall is not followed by a long run of
 * ticks. */
#define LOWEST_FRAME_RATE_HZ 4

HsimClock hsim_clock(uint32_t tick_rate)
{
    return (HsimClock){.tick_rate = tick_rate, .max_ticks = tick_rate / LOWEST_FRAME_RATE_HZ};
}

uint32_t hsim_clock_advance(HsimClock *clock, double frame_time)
{
    if (!clock)
        return 0;
    const FloatMode host = float_mode_enter();
    FLOAT_MODE_SETTLE(frame_time);
    double due = clock->pending + (frame_time > 0.0 ? frame_time * clock->tick_rate : 0.0);
    if (!(due > 0.0))
        due = 0.0;
    else if (due >= clock->max_ticks + 1.0)
        due = clock->max_ticks;
    const uint32_t ticks = (uint32_t)due;
    clock->pending = due - ticks;
    clock->blend = (float)clock->pending;
    float_mode_leave(host);
    return ticks;
}
