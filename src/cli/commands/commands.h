/* The tool's commands. Each is defined in the file of its name, and listed in main.c. */
#ifndef HSIM_CLI_COMMANDS_COMMANDS_H
#define HSIM_CLI_COMMANDS_COMMANDS_H

#include "cli/options/options.h"

extern const Subcommand RACE_COMMAND, SWEEP_COMMAND, SAMPLE_COMMAND, CHECK_COMMAND, VERIFY_COMMAND,
    DIFF_COMMAND, SHOW_COMMAND, RERECORD_COMMAND, GENERATE_COMMAND, EXPORT_COMMAND;

#endif
