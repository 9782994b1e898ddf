/* The options that choose a field's bikes: classes, bike files and moves. */
#ifndef HSIM_CLI_OPTIONS_BIKE_CHOICES_H
#define HSIM_CLI_OPTIONS_BIKE_CHOICES_H

#include "cli/options/options.h"

/* A class or a bike file. */
typedef struct BikeChoice {
    char *name; /* As the user gave it. */
    bool is_file;
    HsimBikeDef def; /* Set by load_bike_choices(). */
    HsimBikeClass bike_class;
} BikeChoice;

typedef struct BikeChoices {
    BikeChoice *items;
    uint32_t count;
} BikeChoices;

typedef struct MoveChoice {
    bool given;       /* If so, they replace those of a bike file. */
    bool class_moves; /* Each bike also gets the moves that King Tide gives its class. */
    uint32_t moves;
} MoveChoice;

void add_bike_list_option(Options *options, const char *name, BikeChoices *choices,
                          const char *help);
void add_moves_option(Options *options, MoveChoice *moves);

/* Makes each def and prints the files' notices, or fails. An empty list becomes one racer. */
void load_bike_choices(BikeChoices *choices, MoveChoice moves, bool skip_missing);

void free_bike_choices(BikeChoices *choices);

#endif
