#include "ground/circle_grid.h"

/* The margin, and more than any rounding error. */
#define LISTED_WITHIN_M (CIRCLE_MARGIN_M + 0.125f)
#define MIN_CELL_M 4.0f
#define CELLS_PER_CIRCLE 256
#define MAX_CELLS (1 << 17)
#define MAX_ENTRIES_PER_CIRCLE 32

static Box box_of(const Circle *circle, float margin)
{
    const float reach = circle->radius + margin;
    return (Box){{circle->x - reach, 0.0f, circle->z - reach},
                 {circle->x + reach, 0.0f, circle->z + reach}};
}

static CellRange cells_listing(const CircleGrid *grid, uint32_t circle)
{
    const Box box = box_of(&grid->circles[circle], LISTED_WITHIN_M);
    return cells_under(&grid->cells, &box);
}

static GridAxis axis_over(float low, float high, float cell)
{
    const float border = LISTED_WITHIN_M + 1.5f * cell, origin = low - border;
    return (GridAxis){origin, 1.0f / cell, round_f((high + border - origin) / cell)};
}

/* Returns the number of cells. */
static size_t lay_out_cells(CircleGrid *grid, float cell)
{
    const GridAxis x = axis_over(grid->bounds.min.x, grid->bounds.max.x, cell);
    const GridAxis z = axis_over(grid->bounds.min.z, grid->bounds.max.z, cell);
    grid->cells = (UniformGrid){x, z, (uint32_t)x.last_cell + 1};
    return grid_cell_count(&grid->cells);
}

static uint64_t count_entries(const CircleGrid *grid, uint32_t count)
{
    uint64_t entries = 0;
    for (uint32_t i = 0; i < count; i++)
        entries += cell_range_count(cells_listing(grid, i));
    return entries;
}

/* A counting sort. The first pass counts each cell's circles, and the second files them. */
static void file_circles(CircleGrid *grid, uint32_t count, bool counting)
{
    for (uint32_t i = count; i-- > 0;) {
        const CellRange cells = cells_listing(grid, i);
        for (uint32_t row = cells.back; row <= cells.front; row++) {
            for (uint32_t column = cells.left; column <= cells.right; column++) {
                uint32_t *start = &grid->starts[row * grid->cells.columns + column];
                const uint16_t earlier = (uint16_t)((column > cells.left ? LISTED_TO_THE_LEFT : 0) |
                                                    (row > cells.back ? LISTED_BEHIND : 0));
                if (counting)
                    ++*start;
                else
                    grid->entries[--*start] = (CircleEntry){(uint16_t)i, earlier};
            }
        }
    }
}

HsimStatus hsim_circle_grid_build(CircleGrid *grid, const Circle *circles, uint32_t count,
                                  Arena *arena, HsimError *error)
{
    ASSERT(count > 0 && count <= MAX_CIRCLES);
    *grid = (CircleGrid){.circles = circles, .bounds = EMPTY_BOX};
    for (uint32_t i = 0; i < count; i++)
        grid->bounds = box_join(grid->bounds, box_of(&circles[i], 0.0f));

    const size_t most_cells = min_size((size_t)count * CELLS_PER_CIRCLE, MAX_CELLS);
    float cell = MIN_CELL_M;
    while (lay_out_cells(grid, cell) > most_cells ||
           count_entries(grid, count) > (uint64_t)count * MAX_ENTRIES_PER_CIRCLE)
        cell *= 2.0f;
    const size_t cell_count = lay_out_cells(grid, cell);
    grid->starts = hsim_arena_allocate(arena, cell_count + 1, sizeof *grid->starts, error);
    grid->entries = hsim_arena_allocate(arena, (size_t)count_entries(grid, count),
                                        sizeof *grid->entries, error);
    if (!grid->starts || !grid->entries)
        return HSIM_ERROR_NO_MEMORY;
    file_circles(grid, count, true);
    for (size_t i = 1; i <= cell_count; i++)
        grid->starts[i] += grid->starts[i - 1];
    file_circles(grid, count, false);
    return HSIM_OK;
}

/* The entries of a row's cells lie side by side, so empty cells cost nothing. */
static void enter_row(CircleSearch *search, uint32_t row)
{
    const uint32_t *starts = &search->grid->starts[row * search->grid->cells.columns];
    search->row = row;
    search->at = starts[search->cells.left];
    search->second_cell = starts[search->cells.left + 1];
    search->end = starts[search->cells.right + 1];
}

static uint32_t max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

CircleSearch hsim_circle_search(const CircleGrid *grid, const Box *box)
{
    const Box inner = box_widen(*box, (HsimVec3){-CIRCLE_MARGIN_M, 0.0f, -CIRCLE_MARGIN_M});
    CellRange cells = cells_under(&grid->cells, &inner);
    cells.right = max_u32(cells.left, cells.right);
    cells.front = max_u32(cells.back, cells.front);
    CircleSearch search = {.grid = grid, .box = *box, .cells = cells};
    enter_row(&search, cells.back);
    return search;
}

bool hsim_circle_search_next(CircleSearch *search, uint32_t *index)
{
    const CircleGrid *grid = search->grid;
    for (;;) {
        const uint32_t rows_done = search->row > search->cells.back ? LISTED_BEHIND : 0;
        for (uint32_t at = search->at; at < search->end; at++) {
            const CircleEntry entry = grid->entries[at];
            const uint32_t done = rows_done | (at >= search->second_cell ? LISTED_TO_THE_LEFT : 0);
            if (!(entry.earlier & done) &&
                circle_meets_box(&grid->circles[entry.circle], &search->box)) {
                search->at = at + 1;
                *index = entry.circle;
                return true;
            }
        }
        if (search->row == search->cells.front)
            return false;
        enter_row(search, search->row + 1);
    }
}
