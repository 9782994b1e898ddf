/* hoversim: a headless, deterministic simulation of hoverbikes racing over waves, wakes and land.
 *
 * A track is an immutable course. A world holds the bikes and the race on one track, and advances
 * in fixed time steps, called ticks. The host is the program that uses this library.
 *
 * These conventions hold for every function unless its comment says otherwise.
 *
 * Units     Values are in metres, seconds and radians. +Y is up. At yaw 0 a bike faces +Z, and +X
 *           is its starboard side.
 * Failure   A call that fails changes nothing, and returns a status other than HSIM_OK, a NULL
 *           pointer or a zero id. It also fills `error`, unless that is NULL. For a call that takes
 *           no `error`, hsim_status_message() explains the status. Any other NULL argument is
 *           refused as HSIM_ERROR_BAD_ARGUMENT, and a NaN or an infinity as HSIM_ERROR_NOT_FINITE.
 *           A getter that has no status to return gives zero or NULL for a NULL argument.
 * Defs      A def is a struct of settings. Start each from its function, such as hsim_world_def(),
 *           and change what you need. A zeroed def is refused, with a message that names that
 *           function. The exceptions are HsimSeaDef, for which all zero is flat water, and any
 *           struct whose own comment allows it.
 * Lifetime  A call keeps no pointer that you pass to it. It copies whatever it needs.
 * Threads   Any number of threads may share an object that they pass as const. A call that takes it
 *           without const needs exclusive access to it. Separate objects need no lock.
 * Memory    A world allocates only when it is created.
 * Growth    No struct changes its size within one major version: a new member takes the place of
 *           part of `reserved`, so leave that as the def's function set it, or else zero. A call
 *           refuses a struct whose `reserved` is not zero. Enums are 32 bits wide, and a later
 *           release may add values, so ignore any kind of event that you do not know.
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
