/* Spreads a batch of bikes over the vector lanes. */
#ifndef HSIM_AI_BATCH_LANES_H
#define HSIM_AI_BATCH_LANES_H

#include "ai/kernels.h"
#include "math/lanes_rows.h"
#include "math/vec2_lanes.h"

/* Spare lanes repeat the last bike. */
typedef struct DriverLaneIndices {
    IntLanes index; /* In the batch. */
    IntLanes slot;
} DriverLaneIndices;

LANES_INLINE DriverLaneIndices driver_lane_indices(const DriverBatch *batch, uint32_t first)
{
    ASSERT(first < batch->count && batch->count <= MAX_LANES);
    const IntLanes index = row_indices(first, batch->count);
    return (DriverLaneIndices){index, ints_gather(batch->slots, index)};
}

#endif
