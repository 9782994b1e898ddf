/* Spreads a batch of bikes over the vector lanes. */
#ifndef HSIM_AI_BATCH_LANES_H
#define HSIM_AI_BATCH_LANES_H

#include "ai/kernels.h"
#include "math/vec2_lanes.h"

/* Spare lanes repeat the last bike. */
typedef struct DriverLaneIndices {
    IntLanes index; /* In the batch. */
    IntLanes slot;
} DriverLaneIndices;

LANES_INLINE DriverLaneIndices driver_lane_indices(const DriverBatch *batch, uint32_t first)
{
    ASSERT(first < batch->count && batch->count <= MAX_LANES);
    int32_t indices[LANE_COUNT], slots[LANE_COUNT];
    UNROLLED
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        indices[lane] = (int32_t)min_size(first + lane, batch->count - 1);
        slots[lane] = (int32_t)batch->slots[indices[lane]];
    }
    return (DriverLaneIndices){ints_load(indices), ints_load(slots)};
}

#endif
