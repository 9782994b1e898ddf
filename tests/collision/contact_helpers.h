/* Bikes for the tests of contacts. */
#ifndef HSIM_TESTS_CONTACT_HELPERS_H
#define HSIM_TESTS_CONTACT_HELPERS_H

#include "ground/ground_fixture.h"

#define TOP_SPEED_M_S 28.0f

/* A racer at its hover height above the sea, going forward at `speed`. */
HsimBikeDef racer_at(float x, float z, float yaw, float speed);
void drive(HsimWorld *world, HsimBikeId bike, float throttle, float steer);

/* Among the events of the last step. */
HsimEvent only_event(const HsimWorld *world, HsimEventKind kind);

/* How deep two hulls lie in each other. */
float hull_overlap(const HsimWorld *world, HsimBikeId a, HsimBikeId b);

#endif
