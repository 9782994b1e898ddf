#include "options.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define HELP_COLUMNS 80
#define HELP_INDENT 24
/* What getopt_long returns for an operand, and for the first of a command's options. */
#define OPERAND_CODE 1
#define FIRST_OPTION_CODE 256

void refuse_value(const Option *option, const char *found, const char *wanted, ...)
{
    char text[HSIM_MESSAGE_SIZE];
    va_list values;
    va_start(values, wanted);
    vsnprintf(text, sizeof text, wanted, values);
    va_end(values);
    fail("--%s: wanted %s, found \"%s\"", option->name, text, found);
}

bool scan_whole(const char **text, uint64_t *value)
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

bool scan_real(const char **text, double *value)
{
    const char *start = *text;
    char *end;
    *value = strtod(start, &end);
    *text = end;
    /* strtod also takes spaces, hexadecimal, "inf" and "nan". */
    return end > start && end <= start + strspn(start, "0123456789+-.eE");
}

double read_real(const Option *option, const char *text)
{
    const double low = option->wants.real.low, high = option->wants.real.high;
    const char *rest = text;
    double value;
    if (!scan_real(&rest, &value) || *rest || value < low || value > high)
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

static void store_whole(const Option *option, const char *text)
{
    const uint64_t low = option->wants.whole.low, high = option->wants.whole.high;
    const char *rest = text;
    uint64_t *value = option->target;
    if (!scan_whole(&rest, value) || *rest || *value < low || *value > high)
        refuse_value(option, text, "a whole number from %" PRIu64 " to %" PRIu64, low, high);
}

static void store_real(const Option *option, const char *text)
{
    *(double *)option->target = read_real(option, text);
}

static void store_choice(const Option *option, const char *text)
{
    Choices *list = option->target;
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

void add_whole(Options *options, const char *name, uint64_t *target, uint64_t low, uint64_t high,
               const char *help)
{
    add_option(options, (Option){name, "N", help, store_whole, target, .wants.whole = {low, high}});
}

void add_real(Options *options, const char *name, const char *value, double *target, double low,
              double high, const char *help)
{
    add_option(options, (Option){name, value, help, store_real, target, .wants.real = {low, high}});
}

void add_choices(Options *options, const char *name, Choices *target, ChoiceNamer *choices,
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

_Noreturn static void end_with_help(const Options *options, const Command *command)
{
    printf("Usage: hoversim %s %s [OPTION...]\n\n", command->name, command->operands);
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

/* `code` is what getopt_long returned for `word`. */
_Noreturn static void refuse_option(const Options *options, const Command *command, int code,
                                    const char *word)
{
    if (optopt >= FIRST_OPTION_CODE) {
        const Option *option = &options->items[optopt - FIRST_OPTION_CODE];
        if (code == ':')
            fail("--%s: wanted %s after it, found nothing", option->name, option->value);
        refuse_value(option, word, "no value");
    }
    fail("%s: unknown or ambiguous option \"%s\"; see hoversim %s --help", command->name, word,
         command->name);
}

Operands parse_options(const Options *options, const Command *command, int argc, char **argv)
{
    struct option table[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; i < options->count; i++)
        table[i + 1] = (struct option){options->items[i].name,
                                       options->items[i].value ? required_argument : no_argument,
                                       NULL, FIRST_OPTION_CODE + i};

    /* They gather in argv, over words that have been read. */
    Operands operands = {argv + 1, 0};
    opterr = 0;
    for (int word = 1, code; (code = getopt_long(argc, argv, "-:h", table, NULL)) != -1;
         word = optind) {
        if (code == OPERAND_CODE)
            operands.items[operands.count++] = optarg;
        else if (code >= FIRST_OPTION_CODE)
            take_value(&options->items[code - FIRST_OPTION_CODE], optarg);
        else if (code == 'h')
            end_with_help(options, command);
        else
            refuse_option(options, command, code, argv[word]);
    }
    while (optind < argc)
        operands.items[operands.count++] = argv[optind++];

    if (operands.count < command->min_operands || operands.count > command->max_operands)
        fail("%s: wanted %s, found %d argument%s; see hoversim %s --help", command->name,
             command->operands, operands.count, plural((uint64_t)operands.count), command->name);
    return operands;
}
