#include "cli/options/options.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define HELP_COLUMNS 80
#define HELP_INDENT 24

static const Option HELP_OPTION = {.name = "help"};

void refuse_value(const Option *option, const char *found, const char *wanted, ...)
{
    char text[HSIM_MESSAGE_SIZE];
    va_list values;
    va_start(values, wanted);
    vsnprintf(text, sizeof text, wanted, values);
    va_end(values);
    fail("--%s: wanted %s, found \"%s\"", option->name, text, found);
}

bool scan_integer(const char **text, uint64_t *value)
{
    const char *start = *text;
    for (*value = 0; **text >= '0' && **text <= '9'; ++*text) {
        const uint64_t digit = (uint64_t)(**text - '0');
        if (*value > (UINT64_MAX - digit) / 10)
            return false;
        *value = *value * 10 + digit;
    }
    return *text > start;
}

bool scan_number(const char **text, double *value)
{
    const char *start = *text;
    char *end;
    *value = strtod(start, &end);
    *text = end;
    /* strtod also takes spaces, hexadecimal, "inf" and "nan". */
    return end > start && end <= start + strspn(start, "0123456789+-.eE");
}

double read_number(const Option *option, const char *text)
{
    const double low = option->wants.number.low, high = option->wants.number.high;
    const char *rest = text;
    double value;
    if (!scan_number(&rest, &value) || *rest || value < low || value > high)
        refuse_value(option, text, "a number from %.10g to %.10g", low, high);
    return value;
}

NameList list_choices(ChoiceNamer *choices)
{
    NameList list = {""};
    for (uint32_t i = 0; choices(i); i++) {
        const char *joint = choices(i + 1) ? ", " : " or ";
        const size_t used = strlen(list.text);
        snprintf(list.text + used, sizeof list.text - used, "%s%s", i ? joint : "", choices(i));
    }
    return list;
}

uint32_t read_choice(const Option *option, const char *text)
{
    for (uint32_t i = 0; option->wants.choices(i); i++)
        if (strcmp(text, option->wants.choices(i)) == 0)
            return i;
    refuse_value(option, text, "%s", list_choices(option->wants.choices).text);
}

uint32_t next_list_index(const Option *option, uint32_t length)
{
    if (length == MAX_LIST_LENGTH)
        fail("--%s: wanted at most %d items, found more", option->name, MAX_LIST_LENGTH);
    return length;
}

static void store_flag(const Option *option, const char *text)
{
    (void)text;
    *(bool *)option->target = true;
}

static void store_path(const Option *option, const char *text)
{
    if (!*text)
        refuse_value(option, text, "the name of a file");
    *(const char **)option->target = text;
}

static void store_integer(const Option *option, const char *text)
{
    const uint64_t low = option->wants.integer.low, high = option->wants.integer.high;
    const char *rest = text;
    uint64_t *value = option->target;
    if (!scan_integer(&rest, value) || *rest || *value < low || *value > high)
        refuse_value(option, text, "a whole number from %" PRIu64 " to %" PRIu64, low, high);
}

static void store_number(const Option *option, const char *text)
{
    *(double *)option->target = read_number(option, text);
}

static void store_choice(const Option *option, const char *text)
{
    ChoiceList *list = option->target;
    if (strcmp(text, "all") != 0)
        list->items[next_list_index(option, list->count++)] = read_choice(option, text);
    else
        for (uint32_t i = 0; option->wants.choices(i); i++)
            list->items[next_list_index(option, list->count++)] = i;
}

void add_option(Options *options, Option option)
{
    options->items[options->count++] = option;
}

void add_flag(Options *options, const char *name, bool *target, const char *help)
{
    add_option(options, (Option){name, NULL, help, store_flag, .target = target});
}

void add_path(Options *options, const char *name, const char **target, const char *help)
{
    add_option(options, (Option){name, "FILE", help, store_path, .target = target});
}

void add_output_option(Options *options, const char *name, OutputFile *output, const char *help)
{
    output->option = name;
    add_path(options, name, &output->path, help);
}

void add_integer(Options *options, const char *name, uint64_t *target, uint64_t low, uint64_t high,
                 const char *help)
{
    add_option(options,
               (Option){name, "N", help, store_integer, target, .wants.integer = {low, high}});
}

void add_number(Options *options, const char *name, const char *value, double *target, double low,
                double high, const char *help)
{
    add_option(options,
               (Option){name, value, help, store_number, target, .wants.number = {low, high}});
}

void add_choices(Options *options, const char *name, ChoiceList *target, ChoiceNamer *choices,
                 const char *help)
{
    add_option(options,
               (Option){name, "LIST", help, store_choice, target, true, .wants.choices = choices});
}

/* Prints `text` in lines from column `indent`, with the cursor now at `column`. */
static void print_wrapped(const char *text, int column, int indent)
{
    while (*text) {
        int length = (int)strlen(text);
        if (length > HELP_COLUMNS - indent)
            for (length = HELP_COLUMNS - indent; text[length] != ' ';)
                length--;
        if (column > 0 && column >= indent) {
            putchar('\n');
            column = 0;
        }
        printf("%*s%.*s\n", indent - column, "", length, text);
        text += length + (text[length] == ' ');
        column = 0;
    }
}

_Noreturn static void end_with_help(const Options *options, const Subcommand *command)
{
    printf("Usage: hoversim %s %s%s[OPTION...]\n\n", command->name, command->operands,
           *command->operands ? " " : "");
    print_wrapped(command->description, 0, 0);
    printf("\nOptions:\n");
    for (const Option *option = options->items; option < options->items + options->count; option++)
        print_wrapped(option->help,
                      printf("  --%s %s", option->name, option->value ? option->value : ""),
                      HELP_INDENT);
    print_wrapped("print this help", printf("  -h, --help"), HELP_INDENT);
    flush_stdout();
    exit(STATUS_OK);
}

static void take_value(const Option *option, char *text)
{
    for (char *comma; option->list && (comma = strchr(text, ',')); text = comma + 1) {
        *comma = '\0';
        option->read(option, text);
        *comma = ',';
    }
    option->read(option, text);
}

/* Finds the option that `word` names in full, or else the only one whose name it begins. */
static const Option *find_option(const Options *options, const Subcommand *command,
                                 const char *word)
{
    const char *name = word + 2;
    const size_t length = strcspn(name, "=");
    const Option *match = NULL;
    int matches = 0;
    for (int i = 0; i <= options->count && word[1] == '-'; i++) {
        const Option *option = i < options->count ? &options->items[i] : &HELP_OPTION;
        if (strncmp(option->name, name, length) != 0)
            continue;
        if (option->name[length] == '\0')
            return option;
        match = option;
        matches++;
    }
    if (matches != 1)
        fail("%s: unknown or ambiguous option \"%s\"; see hoversim %s --help", command->name, word,
             command->name);
    return match;
}

/* MSVC's runtime has no getopt_long(), whose syntax this follows. */
Operands parse_options(const Options *options, const Subcommand *command, int argc, char **argv)
{
    /* The operands are collected in argv, over the words that have been read. */
    Operands operands = {argv + 1, 0};
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        char *word = argv[i];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            operands.items[operands.count++] = word;
            continue;
        }
        options_ended = strcmp(word, "--") == 0;
        if (options_ended)
            continue;
        const Option *option = word[1] == 'h' ? &HELP_OPTION : find_option(options, command, word);
        char *equals = strchr(word, '=');
        if (option == &HELP_OPTION)
            end_with_help(options, command);
        if (!option->value && equals)
            refuse_value(option, word, "no value");
        if (option->value && !equals && ++i == argc)
            fail("--%s: wanted %s after it, found nothing", option->name, option->value);
        take_value(option, equals ? equals + 1 : argv[i]);
    }
    if (operands.count < command->min_operands || operands.count > command->max_operands)
        fail("%s: wanted %s, found %d argument%s; see hoversim %s --help", command->name,
             *command->operands ? command->operands : "only options", operands.count,
             plural((uint64_t)operands.count), command->name);
    return operands;
}
