/* Reading the heights that were recorded from another implementation. */
#ifndef HSIM_TESTS_WATER_RECORDING_H
#define HSIM_TESTS_WATER_RECORDING_H

#include "support/support.h"

#include <cJSON.h>

#include "reference/reference.h"

/* Returns how many rows of the case it checked. */
typedef size_t CheckCase(const cJSON *item, HsimSeaDef *def);

/* Checks each case of a file in the outside test data, with its sea. */
void check_file(const char *name, CheckCase *check);

const cJSON *member(const cJSON *object, const char *key);
/* 0 for null. */
double number(const cJSON *object, const char *key);
double cell(const cJSON *row, int column);

/* These fill the array, and point `def` at it. */
void read_zones(const cJSON *item, HsimSeaDef *def, HsimWaveZone zones[HSIM_MAX_ZONES]);
void read_stamps(const cJSON *item, HsimSeaDef *def, HsimWaveStamp stamps[HSIM_MAX_STAMPS]);

/* The pose and speed in a row of footprints, with the default probes. */
HsimFootprintQuery read_query(const cJSON *row);

/* The recording's rings have no cap, so its rows apply only where they sum to less than this. */
#define UNCAPPED_RINGS_M 0.6

#endif
