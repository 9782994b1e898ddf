/* Comparing two states field by field. */
#ifndef HSIM_WORLD_DIFF_H
#define HSIM_WORLD_DIFF_H

#include "world/snapshot.h"

/* As hsim_save_diff(). Returns how many differences there are. */
uint32_t hsim_diff_states(const Save *first, const Save *second, HsimDifference *differences,
                          uint32_t capacity);

#endif
