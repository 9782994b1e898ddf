/* The work behind the rows. Each leaves its results in the scene. */
#ifndef HSIM_BENCH_WORK_H
#define HSIM_BENCH_WORK_H

#include "scene.h"

/* By the point, footprint or ray. */
Work sample_heights, sample_heights_singly;
Work sample_footprints;
Work cast_rays, cast_rays_singly;

/* By the tick: a whole race from the grid, a tick a call. */
Work run_race, step_one_lap;
/* By the bike, at several moments of a race. */
Work observe_bikes;
Work observe_all_groups;
/* By the race. */
Work sweep_on_one_thread, sweep_on_two_threads;

/* By the call. */
Work save_world, restore_world, hash_world, roll_back_a_frame, build_track;

#endif
