/* The triangles of placed assets and of platforms, and the limits on their number. */
#ifndef HSIM_GROUND_PLACEMENT_H
#define HSIM_GROUND_PLACEMENT_H

#include "base/memory.h"

/* The functions below take a def whose fields are in range. */

/* Checks what ranges cannot: the assets' indices, and the limits on floats and on triangles. */
HsimStatus hsim_placements_check(const HsimTrackDef *def, HsimError *error);

/* The kind that a placement is simulated as, which its asset's archetype may override. */
HsimPlacementKind hsim_placement_kind(const HsimTrackDef *def, const HsimPlacement *placement);

static inline bool kind_floats(HsimPlacementKind kind)
{
    return kind == HSIM_PLACEMENT_FLOAT || kind == HSIM_PLACEMENT_SPINNING_FLOAT;
}

static inline bool placement_floats(const HsimTrackDef *def, const HsimPlacement *placement)
{
    return kind_floats(hsim_placement_kind(def, placement));
}

#define RECENT_FLOAT_TYPES 16

/* Floats of one type have the same triangles and move in the same way. Start from {0}. */
typedef struct FloatTypeIndex {
    const HsimPlacement *recent[RECENT_FLOAT_TYPES]; /* A ring of the newest types. */
    uint32_t count;
} FloatTypeIndex;

/* The type of the next float: a recent one that it matches, or else a new one. */
uint32_t hsim_float_type_of(FloatTypeIndex *types, const HsimTrackDef *def,
                            const HsimPlacement *placement);

/* The half-width of a placement's first collider, as scaled. Its asset must have one. */
float hsim_placement_half_width(const HsimTrackDef *def, const HsimPlacement *placement);

/* Appends the Triangle items of one placement: in world space if it is fixed, and in its own frame
 * if it floats. Adds their number to `given_count`, as hsim_soup_gather() counts them. */
HsimStatus hsim_placement_gather(const HsimTrackDef *def, uint32_t index, Buffer *triangles,
                                 uint32_t *given_count, HsimError *error);

/* hsim_placement_gather() for every fixed placement. */
HsimStatus hsim_placements_gather_fixed(const HsimTrackDef *def, Buffer *triangles,
                                        uint32_t *given_count, HsimError *error);

/* Fills the empty `triangles` with a platform's, in its own frame. */
HsimStatus hsim_platform_gather(const HsimTrackDef *def, uint32_t index, Buffer *triangles,
                                HsimError *error);

#endif
