/* A command lists its options once, each with its limits and its help, and this parses them and
 * prints --help. A bad value fails the tool, naming the option, what was wanted and what was found.
 * A target keeps its value unless its option is given. */
#ifndef HSIM_CLI_OPTIONS_OPTIONS_H
#define HSIM_CLI_OPTIONS_OPTIONS_H

#include "cli/io/console.h"
#include "cli/io/output_file.h"

#define MAX_OPTIONS 32
#define MAX_LIST_LENGTH HSIM_MAX_BIKES

typedef struct Subcommand {
    const char *name;
    const char *operands; /* As the usage line shows them. */
    int min_operands, max_operands;
    const char *summary;
    const char *description;
    ExitStatus (*run)(int argc, char **argv);
} Subcommand;

typedef struct Option Option;

/* Stores in option->target what `text` stands for. */
typedef void ValueReader(const Option *option, const char *text);

/* The name of choice `index`, from 0; NULL past the last. */
typedef const char *ChoiceNamer(uint32_t index);

struct Option {
    const char *name;
    const char *value; /* Its name in the help; NULL for a flag. */
    const char *help;
    ValueReader *read;
    void *target;
    bool list; /* `read` takes each item between commas. */
    union {
        struct {
            uint64_t low, high;
        } integer;
        struct {
            double low, high;
        } number;
        ChoiceNamer *choices;
    } wants;
};

typedef struct Options {
    Option items[MAX_OPTIONS];
    int count;
} Options;

typedef struct Operands {
    char **items;
    int count;
} Operands;

/* Indices of choices, in the order given. */
typedef struct ChoiceList {
    uint32_t items[MAX_LIST_LENGTH];
    uint32_t count;
} ChoiceList;

void add_option(Options *options, Option option);
void add_flag(Options *options, const char *name, bool *target, const char *help);
void add_path(Options *options, const char *name, const char **target, const char *help);
/* Adds an option that names a file to write. */
void add_output_option(Options *options, const char *name, OutputFile *output, const char *help);
void add_integer(Options *options, const char *name, uint64_t *target, uint64_t low, uint64_t high,
                 const char *help);
void add_number(Options *options, const char *name, const char *value, double *target, double low,
                double high, const char *help);
/* A list of names, or "all". */
void add_choices(Options *options, const char *name, ChoiceList *target, ChoiceNamer *choices,
                 const char *help);

/* argv[0] is the command's name. Ends the tool after --help. */
Operands parse_options(const Options *options, const Subcommand *command, int argc, char **argv);

/* These help a command to write a ValueReader of its own. Each scanner reads a decimal number at
 * *text and steps over it, or returns false. */
bool scan_integer(const char **text, uint64_t *value);
bool scan_number(const char **text, double *value);
double read_number(const Option *option, const char *text);
uint32_t read_choice(const Option *option, const char *text);
/* Returns `length`, or fails if a list of that many items is full. */
uint32_t next_list_index(const Option *option, uint32_t length);
PRINTF_LIKE(3, 4)
_Noreturn void refuse_value(const Option *option, const char *found, const char *wanted, ...);

typedef struct NameList {
    char text[256];
} NameList;

/* Joins the names as "a, b or c". */
NameList list_choices(ChoiceNamer *choices);

#endif
