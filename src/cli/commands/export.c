#include "cli/commands/commands.h"
#include "cli/io/glb_file.h"
#include "cli/options/world_settings.h"

static void print_json(const char *name)
{
    const char *json = hsim_track_builtin_json(name);
    if (!json)
        fail("--json: wanted a built-in track (%s), found \"%s\"",
             list_choices(hsim_track_builtin_name).text, name);
    fputs(json, stdout);
}

static void export_glb(OutputFile *glb, const char *name, bool skip_missing)
{
    outputs_open(glb, 1, NULL, 0);
    if (is_terminal(glb->file))
        fail("--glb: wanted a file or a pipe, found a terminal");
    HsimTrack *track = load_track_and_warn(name, skip_missing);
    WorldSettings settings = default_world_settings();
    settings.track = track;
    HsimWorld *world = create_world(&settings, hsim_world_def());
    if (write_glb(glb->file, track, world) == 0)
        warn("%s has no solid ground, so the model is empty", name);
    outputs_commit(glb, 1);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

static ExitStatus run_export(int argc, char **argv)
{
    OutputFile glb = {0};
    bool as_json = false, skip_missing = false;
    Options options = {0};
    add_output_option(&options, "glb", &glb, "write the solid ground as a binary glTF model");
    add_flag(&options, "json", &as_json, "print a built-in track's JSON");
    add_skip_missing_option(&options, &skip_missing);
    const char *name = parse_options(&options, &EXPORT_COMMAND, argc, argv).items[0];

    if (as_json == (glb.path != NULL))
        fail("export: wanted either --glb FILE or --json, found %s", as_json ? "both" : "neither");
    if (as_json)
        print_json(name);
    else
        export_glb(&glb, name, skip_missing);
    return STATUS_OK;
}

const Subcommand EXPORT_COMMAND = {
    .name = "export",
    .operands = "TRACK",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "write a track's ground as a model, or a built-in's JSON",
    .description = "With --glb, writes a track's fixed ground, platforms and floats as a model for "
                   "an engine or a 3D editor, with each material as extras.surface. With --json, "
                   "prints a built-in track's JSON, to start a track of your own from.",
    .run = run_export,
};
