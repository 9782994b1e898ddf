#include <string.h>

#include "cli/commands/commands.h"
#include "cli/io/interrupt.h"
#include "cli/io/system.h"

static const Subcommand *const COMMANDS[] = {
    &RACE_COMMAND, &SWEEP_COMMAND, &SAMPLE_COMMAND,   &CHECK_COMMAND,    &VERIFY_COMMAND,
    &DIFF_COMMAND, &SHOW_COMMAND,  &RERECORD_COMMAND, &GENERATE_COMMAND, &EXPORT_COMMAND};

static const char *command_name(uint32_t index)
{
    return index < COUNT_OF(COMMANDS) ? COMMANDS[index]->name : NULL;
}

static const Subcommand *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(name, COMMANDS[i]->name) == 0)
            return COMMANDS[i];
    fail("wanted a command (%s), found \"%s\"; see hoversim --help",
         list_choices(command_name).text, name);
}

static void print_usage(FILE *file)
{
    fprintf(file, "Usage: hoversim COMMAND [ARGUMENT...] [OPTION...]\n\n"
                  "Simulates hoverbikes racing over waves, wakes and land, with the same bits on\n"
                  "every machine.\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        fprintf(file, "  %-9s%-12s%s\n", COMMANDS[i]->name, COMMANDS[i]->operands,
                COMMANDS[i]->summary);
    fprintf(file,
            "\nOptions:\n"
            "  -h, --help         print this help, or after a command, its own\n"
            "  --version          print the release, behaviour version and vector units\n\n"
            "TRACK is a JSON file or a built-in track: %s.\n"
            "The exit status is 0 for success, 1 for a check that failed, and 2 for bad\n"
            "usage, bad input or a failed write.\n",
            list_choices(hsim_track_builtin_name).text);
}

static void print_version(void)
{
    printf("hoversim %s\nbehaviour version %" PRIu32 "\nvector units:", hsim_version(),
           hsim_behaviour_version());
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++)
        if (hsim_simd_available(simd))
            printf(" %s", hsim_simd_name(simd));
    putchar('\n');
}

static ExitStatus dispatch(int argc, char **argv)
{
    const char *word = argv[0];
    if (strcmp(word, "--version") == 0) {
        print_version();
        return STATUS_OK;
    }
    if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0 && strcmp(word, "help") != 0)
        return find_command(word)->run(argc, argv);
    if (argc > 1)
        return find_command(argv[1])->run(2, (char *[]){argv[1], (char[]){"--help"}, NULL});
    print_usage(stdout);
    return STATUS_OK;
}

int main(int argc, char **argv)
{
    system_init(on_interrupt);
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_ERROR;
    }
    const ExitStatus status = dispatch(argc - 1, argv + 1);
    flush_stdout();
    return (int)status;
}
