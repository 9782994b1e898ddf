#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rows.h"
#include "survey.h"

#define EXIT_USAGE 2

/* The name of a row, or of a table of the survey; NULL past the last. */
typedef const char *NameAt(size_t index);

typedef struct BenchOptions {
    bool json, wide;
    bool units[HSIM_SIMD_COUNT];
    bool chosen[MAX_ROWS]; /* Rows, or tables of the survey. */
} BenchOptions;

static const char *row_name(size_t index)
{
    return ROWS[index].name;
}

static void print_names(FILE *stream, const char *heading, NameAt *name_at)
{
    fprintf(stream, "\n%s:", heading);
    for (size_t i = 0; name_at(i); i++) {
        fprintf(stream, "%s%s", i % 5 == 0 ? "\n  " : " ", name_at(i));
    }
    fputs("\n", stream);
}

static void print_usage(FILE *stream)
{
    fputs("usage: bench [--simd NAME|all] [--json] [ROW...]\n"
          "       bench [--simd NAME|all] --wide [TABLE...]\n"
          "       ./dev bench --against COMMIT [--simd NAME] [--rounds N] [--json] [ROW...]\n"
          "\n"
          "Times each row beside its baseline, on the widest vector unit unless one is named.\n"
          "--wide times the whole API on small and large inputs instead.\n",
          stream);
    print_names(stream, "rows", row_name);
    print_names(stream, "tables", survey_name);
}

static _Noreturn void refuse(const char *wanted, const char *found)
{
    fprintf(stderr, "bench: wanted %s, found \"%s\"; see --help\n", wanted, found);
    exit(EXIT_USAGE);
}

static void choose_units(BenchOptions *options, const char *name)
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

static void choose_names(BenchOptions *options, char *const *names)
{
    NameAt *name_at = options->wide ? survey_name : row_name;
    for (size_t i = 0; name_at(i); i++) {
        options->chosen[i] = !*names;
    }
    for (; *names; names++) {
        size_t i = 0;
        while (name_at(i) && strcmp(name_at(i), *names) != 0) {
            i++;
        }
        if (!name_at(i)) {
            refuse(options->wide ? "the name of a table" : "the name of a row", *names);
        }
        options->chosen[i] = true;
    }
}

static BenchOptions read_options(int argc, char **argv)
{
    static const struct option KNOWN[] = {
        {"json", no_argument, NULL, 'j'},
        {"wide", no_argument, NULL, 'w'},
        {"simd", required_argument, NULL, 's'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    BenchOptions options = {0};
    choose_units(&options, "widest");
    for (int option; (option = getopt_long(argc, argv, "h", KNOWN, NULL)) != -1;) {
        if (option == 'j') {
            options.json = true;
        } else if (option == 'w') {
            options.wide = true;
        } else if (option == 's') {
            choose_units(&options, optarg);
        } else {
            print_usage(option == 'h' ? stdout : stderr);
            exit(option == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
        }
    }
    if (options.json && options.wide) {
        refuse("--json or --wide", "--json --wide");
    }
    choose_names(&options, argv + optind);
    return options;
}

static void run(const BenchOptions *options, HsimSimd simd)
{
    if (!options->wide) {
        const BenchResults results = measure_rows(options->chosen, simd);
        (options->json ? print_json : print_table)(&results);
        fflush(stdout);
        return;
    }
    for (size_t i = 0; survey_name(i); i++) {
        if (options->chosen[i]) {
            print_survey(i, simd);
        }
    }
}

int main(int argc, char **argv)
{
    const BenchOptions options = read_options(argc, argv);
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        if (options.units[simd]) {
            run(&options, simd);
        }
    }
    return EXIT_SUCCESS;
}
