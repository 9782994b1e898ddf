/* The results of a heat that has ended, as text and as JSON. */
#ifndef HSIM_CLI_RESULTS_H
#define HSIM_CLI_RESULTS_H

#include "heat.h"
#include "json.h"

typedef struct Phrase {
    char text[200];
} Phrase;

/* "1:02.345", or "-" for a time that is not set. */
Phrase clock_time(double seconds);

/* "8 bikes, 3 laps of 912 m, Beaufort 4, seed 0" */
Phrase describe_heat(const Heat *heat);

/* The track's own name, or failing that the one that the user gave. */
const char *track_title(const Heat *heat);

const char *driver_name(const Entrant *entrant);

/* The index of the entrant in `place`, from 1. */
uint32_t entrant_in_place(const Heat *heat, uint32_t place);

void print_results(FILE *file, const Heat *heat);

/* Members of an object that the caller begins and ends. */
void json_progress(Json *json, const HsimRaceProgress *progress);
void json_results(Json *json, const Heat *heat);

#endif
