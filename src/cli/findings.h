/* What `show`, `diff` and `verify` report alike: a replay's inputs, and fields that differ. */
#ifndef HSIM_CLI_FINDINGS_H
#define HSIM_CLI_FINDINGS_H

#include "json.h"

/* A command as JSON. */
typedef struct CommandText {
    char text[HSIM_COMMAND_JSON_SIZE];
} CommandText;

CommandText command_text(const HsimCommand *command);
/* null for an index past the last. */
void json_input(Json *json, const char *key, const HsimReplay *replay, uint32_t index);

/* Holds no more than `capacity` of the `count` that there are. */
typedef struct Differences {
    HsimDifference *items;
    uint32_t capacity, count;
} Differences;

static inline uint32_t differences_kept(const Differences *differences)
{
    return differences->count < differences->capacity ? differences->count : differences->capacity;
}

/* The members "difference_count" and "differences". */
void json_differences(Json *json, const Differences *differences);
/* The members that say where two runs part, and their differences. */
void json_divergence(Json *json, const HsimDivergence *divergence, const Differences *differences);

#endif
