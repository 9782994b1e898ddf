/* A world: one state block, and scratch derived from it and the track. */
#ifndef HSIM_WORLD_WORLD_H
#define HSIM_WORLD_WORLD_H

#include "ai/driver.h"
#include "bike/move.h"
#include "bike/ride.h"
#include "render/water_view.h"
#include "snapshot/save.h"
#include "snapshot/state.h"
#include "snapshot/validate.h"

/* The one slot through which a recorder sees all that changes a world. */
typedef struct Observer {
    void *context;
    /* After a command has been carried out. That of an added bike holds its new id. */
    void (*command)(void *context, const HsimCommand *command);
    void (*tick)(void *context);
    /* The world is about to be destroyed. */
    void (*detach)(void *context);
} Observer;

struct HsimWorld {
    HsimWorldDef def;     /* As created; the state holds the seed and the options in force. */
    HsimTrack *own_track; /* The default sea, if the def named no track. */
    State state;
    void *state_memory; /* The state lies in this, aligned so that it hashes and copies quickly. */
    Save view;          /* Of the state. */
    void *spare;        /* Room for one save, through which a copy or a migration passes. */
    Observer observer;
    EventLog events;

    Water *water;
    PlatformPool platforms;
    Surface surface;
    Surface fixed_surface; /* Without the moving ground. */
    Surface still_surface; /* With the floats as they would lie in still water. */
    BikePool pool;
    RaceContext race;
    ProbeSet probes;
    ContactSolver *solver;
    Validator *validator;
    HsimFilter filters[HSIM_MAX_BIKES]; /* The water's copy, filled only if it needs one. */
};

/* Derives all scratch anew, after the state has changed other than by a tick. */
void hsim_world_refresh(HsimWorld *world);

/* The part of that which a tick needs too. */
void hsim_world_refresh_sea(HsimWorld *world);

/* The part of it that follows from the bikes' filters. */
void hsim_world_refresh_filters(HsimWorld *world);

/* Puts the state as it is in a new world. */
void hsim_world_clear(HsimWorld *world);

/* Adds a bike in a free slot, from a def that has been checked. No recorder sees it. */
HsimBikeId hsim_world_put_bike(HsimWorld *world, uint32_t slot, const HsimBikeDef *def);

/* Checks a save, then copies it into the state. The scratch is left stale. */
HsimStatus hsim_world_load(HsimWorld *world, const void *bytes, size_t size, HsimError *error);

/* As hsim_bike_correct(), for the bike in `slot`. */
HsimStatus hsim_world_correct(HsimWorld *world, uint32_t slot, const HsimPackedBike *packed,
                              HsimError *error);

extern const FieldTable hsim_world_def_fields;

static inline bool world_has_option(const HsimWorld *world, WorldOption option)
{
    return (world->state.world->options & option) != 0;
}

/* Refuses a list, called `name`, that does not have one item for each bike. */
HsimStatus hsim_world_check_list(const HsimWorld *world, const void *items, uint32_t count,
                                 const char *name, HsimError *error);

/* NULL for a NULL world or a stale id; `status` says which. */
Bike *hsim_world_find_bike(const HsimWorld *world, HsimBikeId id, HsimStatus *status);

#endif
