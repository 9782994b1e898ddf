/* Comparing two states field by field. */
#ifndef HSIM_SNAPSHOT_DIFF_H
#define HSIM_SNAPSHOT_DIFF_H

#include "snapshot/save.h"

/* As hsim_save_diff(). Returns how many differences there are. */
uint32_t hsim_diff_states(const Save *first, const Save *second, HsimDifference *differences,
                          uint32_t capacity);

#endif
