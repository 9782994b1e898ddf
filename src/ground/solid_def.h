/* The field tables of the solids that a track's ground is made of. */
#ifndef HSIM_GROUND_SOLID_DEF_H
#define HSIM_GROUND_SOLID_DEF_H

#include "schema/fields.h"

#define WORLD_LIMIT_M ((double)HSIM_WORLD_LIMIT_M)
#define MIN_TERRAIN_CELL_M 0.001

/* The arrays of a mesh and a terrain are opaque here. hsim_soup_gather() checks their items. */
extern const FieldTable hsim_mesh_fields, hsim_terrain_fields, hsim_prop_fields;

/* As files spell them. */
extern const char *const hsim_material_names[HSIM_MATERIAL_COUNT];

/* The X of a terrain's column, or the Z of its row. */
static inline float grid_line(float origin, float cell, uint32_t index)
{
    return (float)((double)origin + (double)cell * index);
}

static inline double terrain_triangle_count(const HsimTerrain *terrain)
{
    return 2.0 * (terrain->columns - 1) * (terrain->rows - 1);
}

#endif
