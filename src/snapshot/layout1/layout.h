/* Layout 1, the state of release 1.0.0. The structs and the ranges in this folder are a literal
 * copy that owes nothing to today's headers, and they never change. Only the functions that convert
 * them do. */
#ifndef HSIM_SNAPSHOT_LAYOUT1_LAYOUT_H
#define HSIM_SNAPSHOT_LAYOUT1_LAYOUT_H

#include "snapshot/migrate.h"

extern const Table hsim_layout1_race, hsim_layout1_racers, hsim_layout1_bikes,
    hsim_layout1_splashes, hsim_layout1_trails;

extern const Layout hsim_layout1;

#endif
