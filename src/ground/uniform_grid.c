#include "ground/uniform_grid.h"

#define MIN_GRID_SIZE_M 1.0f

UniformGrid hsim_grid_over(Box area, uint32_t most)
{
    const float width = max_f(area.max.x - area.min.x, MIN_GRID_SIZE_M);
    const float depth = max_f(area.max.z - area.min.z, MIN_GRID_SIZE_M);
    const uint32_t cells = most ? most : 1;
    const uint32_t columns =
        (uint32_t)clamp_f(sqrtf((float)cells * width / depth), 1.0f, (float)cells);
    const uint32_t rows = cells / columns;
    return (UniformGrid){{area.min.x, (float)columns / width, (float)(columns - 1)},
                         {area.min.z, (float)rows / depth, (float)(rows - 1)},
                         columns};
}
