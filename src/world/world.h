/* A world: one state block, and scratch derived from it and the track. */
#ifndef HSIM_WORLD_WORLD_H
#define HSIM_WORLD_WORLD_H

#include "bike/move.h"
#include "world/state.h"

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
    Observer observer;
    EventLog events;

    Water *water;
    Surface surface;
    Fleet fleet;
    Contest contest;
    Mover *mover;
};

/* Derives all scratch anew, after the state has changed other than by a tick. */
void hsim_world_refresh(HsimWorld *world);

/* NULL for a NULL world or a stale id; `status` says which. */
Bike *hsim_world_find_bike(const HsimWorld *world, HsimBikeId id, HsimStatus *status);

#endif
