#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rows.h"

#define EXIT_USAGE 2

typedef struct Options {
    bool json;
    bool units[HSIM_SIMD_COUNT];
    bool rows[MAX_ROWS];
} Options;

static void print_usage(FILE *stream)
{
    fputs("usage: bench [--json] [--simd NAME|all] [ROW...]\n"
          "\n"
          "Times each row beside its baseline, on the widest vector unit unless one is named.\n"
          "\nrows:",
          stream);
    for (const Row *row = ROWS; row->name; row++) {
        fprintf(stream, "%s%s", (row - ROWS) % 5 == 0 ? "\n  " : " ", row->name);
    }
    fputs("\n", stream);
}

static _Noreturn void refuse(const char *wanted, const char *found)
{
    fprintf(stderr, "bench: wanted %s, found \"%s\"; see --help\n", wanted, found);
    exit(EXIT_USAGE);
}

static HsimSimd widest_unit(void)
{
    HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    MUST(hsim_world_get_def(world, &def));
    hsim_world_destroy(world);
    return def.simd;
}

static void choose_units(Options *options, const char *name)
{
    const bool all = strcmp(name, "all") == 0;
    const char *wanted = strcmp(name, "widest") == 0 ? hsim_simd_name(widest_unit()) : name;
    bool any = false;
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        options->units[simd] =
            hsim_simd_available(simd) && (all || strcmp(wanted, hsim_simd_name(simd)) == 0);
        any |= options->units[simd];
    }
    if (!any) {
        refuse("\"all\" or a vector unit of this machine", name);
    }
}

static void choose_rows(Options *options, char *const *names)
{
    for (const Row *row = ROWS; row->name; row++) {
        options->rows[row - ROWS] = !*names;
    }
    for (; *names; names++) {
        const Row *row = find_row(*names);
        if (!row) {
            refuse("the name of a row", *names);
        }
        options->rows[row - ROWS] = true;
    }
}

static Options read_options(int argc, char **argv)
{
    static const struct option KNOWN[] = {
        {"json", no_argument, NULL, 'j'},
        {"simd", required_argument, NULL, 's'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    Options options = {0};
    choose_units(&options, "widest");
    for (int option; (option = getopt_long(argc, argv, "h", KNOWN, NULL)) != -1;) {
        if (option == 'j') {
            options.json = true;
        } else if (option == 's') {
            choose_units(&options, optarg);
        } else {
            print_usage(option == 'h' ? stdout : stderr);
            exit(option == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
        }
    }
    choose_rows(&options, argv + optind);
    return options;
}

int main(int argc, char **argv)
{
    const Options options = read_options(argc, argv);
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        if (options.units[simd]) {
            const Results results = measure_rows(options.rows, simd);
            (options.json ? print_json : print_table)(&results);
            fflush(stdout);
        }
    }
    return EXIT_SUCCESS;
}
