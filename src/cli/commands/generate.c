#include <stdlib.h>

#include "cli/commands/commands.h"

/* An option that still has this value was not given. */
#define UNSET (-1.0)

static ExitStatus run_generate(int argc, char **argv)
{
    HsimGenerateDef def = hsim_generate_def();
    double length = (double)def.length, difficulty = (double)def.bends;
    double bends = UNSET, obstacles = UNSET, sea = UNSET;
    Options options = {0};
    add_integer(&options, "seed", &def.seed, 0, UINT64_MAX, "which track to make (default 0)");
    add_number(&options, "length", "METRES", &length, (double)HSIM_MIN_GENERATED_LENGTH_M,
               (double)HSIM_MAX_GENERATED_LENGTH_M,
               "the length of a lap, 500 to 3000 (default: drawn from 700 to 1400)");
    add_number(&options, "difficulty", "LEVEL", &difficulty, 0, 1,
               "0 to 1: the default of each of the next three (default 0.5)");
    add_number(&options, "bends", "LEVEL", &bends, 0, 1,
               "from sweeping curves and wide gates to hairpins and narrow gates");
    add_number(&options, "obstacles", "LEVEL", &obstacles, 0, 1,
               "from a clear lane to many ramps, sandbars, rocks and logs");
    add_number(&options, "sea", "LEVEL", &sea, 0, 1, "from nearly flat water to a gale");
    add_flag(&options, "shore", &def.shore,
             "let the islands shoal the waves and raise surf, which takes 2 MB of memory");
    parse_options(&options, &GENERATE_COMMAND, argc, argv);
    def.length = (float)length;
    def.bends = (float)(bends == UNSET ? difficulty : bends);
    def.obstacles = (float)(obstacles == UNSET ? difficulty : obstacles);
    def.sea = (float)(sea == UNSET ? difficulty : sea);

    HsimError error;
    size_t size;
    if (hsim_generate_json(&def, NULL, 0, &size, &error) != HSIM_OK)
        fail("%s", error.message);
    char *text = allocate(size + 1, 1);
    hsim_generate_json(&def, text, size + 1, &size, NULL);
    fwrite(text, 1, size, stdout);
    free(text);
    return STATUS_OK;
}

const Subcommand GENERATE_COMMAND = {
    .name = "generate",
    .operands = "",
    .summary = "make a track from a seed, and print its JSON",
    .description = "Makes a raceable course with bends, islands, ramps, buoys, pads and a sea of "
                   "its own, and prints it as a track file. The same options give the same bytes "
                   "on every machine.",
    .run = run_generate,
};
