/* What `show`, `diff` and `verify` report alike: a replay's inputs, and fields that differ. */
#ifndef HSIM_CLI_COMMANDS_DIFF_REPORT_H
#define HSIM_CLI_COMMANDS_DIFF_REPORT_H

#include "cli/io/json_line.h"

/* A command as JSON. */
typedef struct CommandText {
    char text[HSIM_COMMAND_JSON_SIZE];
} CommandText;

CommandText command_text(const HsimCommand *command);
/* null for an index past the last. */
void json_input(JsonWriter *json, const char *key, const HsimReplay *replay, uint32_t index);

/* Holds no more than `capacity` of the `count` that there are. */
typedef struct DifferenceList {
    HsimDifference *items;
    uint32_t capacity, count;
} DifferenceList;

static inline uint32_t differences_kept(const DifferenceList *differences)
{
    return differences->count < differences->capacity ? differences->count : differences->capacity;
}

/* The members "difference_count" and "differences". */
void json_differences(JsonWriter *json, const DifferenceList *differences);
/* The members that say where two runs diverge, and the fields that differ. */
void json_divergence(JsonWriter *json, const HsimDivergence *divergence,
                     const DifferenceList *differences);

#endif
