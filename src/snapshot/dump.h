/* The whole of a state, as JSON or for a host's visitor. */
#ifndef HSIM_SNAPSHOT_DUMP_H
#define HSIM_SNAPSHOT_DUMP_H

#include "snapshot/save.h"

/* As hsim_save_to_json(). */
HsimStatus hsim_dump_save(const Save *save, char *text, size_t capacity, size_t *length,
                          HsimError *error);

#endif
