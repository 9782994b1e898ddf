/* Bringing the state of an earlier release into this release's layout.
 *
 * Each field of the new layout takes the value of the old field with the same path and type, or
 * else its default. A table of the old layout may then convert each of its rows that is in use, for
 * a field whose name or meaning has changed. That row is within the old ranges, but its indices
 * have not been checked against the track. The result is validated like any other state. */
#ifndef HSIM_SNAPSHOT_MIGRATE_H
#define HSIM_SNAPSHOT_MIGRATE_H

#include "snapshot/state.h"

struct Migration {
    const HsimWorldDef *def; /* Of the world that takes the state. */
    State state;             /* Every table has been filled by name. */
};

/* NULL for a version that this release does not know. */
const Layout *hsim_layout_find(uint32_t version);

/* Fills `bytes`, which has the layout and the rows of `shape`. Fails as HSIM_ERROR_BAD_SAVE. */
HsimStatus hsim_migrate(const StateBlock *old, const HsimWorldDef *def, const StateBlock *shape,
                        void *bytes, HsimError *error);

#endif
