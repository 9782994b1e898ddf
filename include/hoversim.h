/* hoversim: a headless, deterministic simulation of hoverbikes racing over waves, wakes and land.
 *
 * These hold for every function unless its entry says otherwise.
 *
 * Units     Metres, seconds and radians. +Y is up; at yaw 0 a bike faces +Z, with +X to starboard.
 * Failure   A call that can fail returns an HsimStatus, NULL or a zero id, changes nothing, and
 *           fills `error` unless that is NULL. Any other NULL pointer is refused as
 *           HSIM_ERROR_BAD_ARGUMENT, and a NaN or an infinity as HSIM_ERROR_NOT_FINITE. A getter
 *           with no status to return gives zero or NULL for NULL. For a call that takes no
 *           `error`, hsim_status_message() puts its status into words.
 * Defs      Start each def from its function, such as hsim_world_def(), and change what you need.
 *           A zeroed def is refused, with a message that names that function. Only an HsimSeaDef
 *           may be all zero, which is flat water, or a struct whose own entry says so.
 * Lifetime  What a pointer argument points to is copied or used up before the call returns.
 * Threads   Any number of threads may share an object that they pass as const. A call that takes it
 *           without const needs sole use of it. Separate objects need no lock.
 * Memory    A world allocates only when it is created.
 */
#ifndef HOVERSIM_H
#define HOVERSIM_H

#include "hoversim/base.h"
#include "hoversim/bike.h"
#include "hoversim/bike_file.h"
#include "hoversim/command.h"
#include "hoversim/env.h"
#include "hoversim/events.h"
#include "hoversim/fields.h"
#include "hoversim/footprint.h"
#include "hoversim/generate.h"
#include "hoversim/intent.h"
#include "hoversim/moving.h"
#include "hoversim/observe.h"
#include "hoversim/packed_bike.h"
#include "hoversim/race.h"
#include "hoversim/render.h"
#include "hoversim/replay.h"
#include "hoversim/route.h"
#include "hoversim/sample.h"
#include "hoversim/script.h"
#include "hoversim/sea.h"
#include "hoversim/snapshot.h"
#include "hoversim/track.h"
#include "hoversim/world.h"

#endif
