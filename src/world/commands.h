/* The one list of commands. A command's check, its dispatch, its bytes in a replay, its JSON and
 * the random-call tests all follow from its line in that list. */
#ifndef HSIM_WORLD_COMMANDS_H
#define HSIM_WORLD_COMMANDS_H

#include "bike/bike.h"
#include "schema/fields.h"

typedef enum CommandTarget {
    TARGET_WORLD,
    TARGET_BIKE,    /* The command's `bike`, which must be in the world. */
    TARGET_NEW_BIKE /* The command's `bike` is set when it is applied. */
} CommandTarget;

/* A command whose target and arguments have been checked. */
typedef struct CommandCall {
    HsimWorld *world;
    HsimCommand *command;
    Bike *bike; /* NULL unless the target is TARGET_BIKE. */
    HsimError *error;
} CommandCall;

typedef struct CommandType {
    const char *name;
    HsimStatus (*apply)(const CommandCall *call);
    CommandTarget target;
    const FieldTable *arguments; /* Of its member of HsimCommand.as. */
    const char *parameter;       /* What a message calls that member; NULL to name only a field. */
} CommandType;

/* NULL for a kind that this release does not know. */
const CommandType *hsim_command_type(HsimCommandKind kind);

/* hsim_world_apply(), which leaves the id of an added bike in `command`. */
HsimStatus hsim_world_submit(HsimWorld *world, HsimCommand *command, HsimError *error);

#endif
