#include "cli/commands/commands.h"
#include "cli/io/json_line.h"
#include "cli/options/world_settings.h"
#include "cli/run/results.h"

static const char *const NOTICE_KINDS[] = {
    [HSIM_NOTICE_LEFT_OUT] = "left_out",
    [HSIM_NOTICE_UNKNOWN_KEY] = "unknown_key",
    [HSIM_NOTICE_COURSE] = "course",
    [HSIM_NOTICE_CLAMPED] = "clamped",
};

static void json_report(const char *name, const HsimTrackInfo *info, bool ok)
{
    JsonWriter *json = begin_json_line();
    hsim_json_put_bool(json, "ok", ok);
    hsim_json_put_string(json, "track", name);
    hsim_json_put_string(json, "name", info->def.name);
    hsim_json_put_hash(json, "hash", info->hash);
    hsim_json_put_hash(json, "extended_hash", info->extended_hash);
    hsim_json_put_uint(json, "triangles", info->triangle_count);
    hsim_json_put_uint(json, "placements", info->def.placement_count);
    hsim_json_put_uint(json, "floats", info->float_count);
    hsim_json_put_uint(json, "platforms", info->def.platform_count);
    hsim_json_put_uint(json, "gates", info->def.gate_count);
    hsim_json_put_uint(json, "pads", info->def.pad_count);
    hsim_json_put_uint(json, "pickups", info->def.pickup_count);
    hsim_json_put_uint(json, "waves", info->def.sea.wave_count);
    hsim_json_put_uint(json, "laps", info->def.point_to_point ? 1 : info->def.laps);
    hsim_json_put_bool(json, "loop", !info->def.point_to_point);
    hsim_json_put_float(json, "lap_length_m", info->lap_length);
    hsim_json_begin_array(json, "model_files");
    for (uint32_t i = 0; i < info->model_file_count; i++)
        hsim_json_put_string(json, NULL, info->model_files[i]);
    hsim_json_end_array(json);
    hsim_json_begin_array(json, "notices");
    for (uint32_t i = 0; i < info->notice_count; i++)
        hsim_json_put_string(json, NULL, info->notices[i].message);
    hsim_json_end_array(json);
    hsim_json_begin_array(json, "notice_kinds");
    for (uint32_t i = 0; i < info->notice_count; i++)
        hsim_json_put_string(json, NULL, NOTICE_KINDS[info->notices[i].kind]);
    hsim_json_end_array(json);
    end_json_line(json);
}

static void print_placed(const HsimTrackInfo *info)
{
    const HsimTrackDef *def = &info->def;
    if (def->placement_count > 0)
        printf("placed   %" PRIu32 " placement%s of %" PRIu32 " asset%s, with %" PRIu32
               " float%s\n",
               def->placement_count, plural(def->placement_count), def->asset_count,
               plural(def->asset_count), info->float_count, plural(info->float_count));
    for (uint32_t i = 0; i < def->platform_count; i++) {
        const HsimPlatform *platform = &def->platforms[i];
        print_line(stdout, "platform %" PRIu32 " at (%g, %g, %g)%s%s", i,
                   (double)platform->position.x, (double)platform->position.y,
                   (double)platform->position.z, *platform->name ? ": " : "", platform->name);
    }
}

static void print_report(const char *name, const HsimTrackInfo *info)
{
    const HsimTrackDef *def = &info->def;
    print_line(stdout, "track    %s", name);
    print_line(stdout, "name     %s", def->name ? def->name : "");
    printf("hash     %016" PRIx64 "\n", info->hash);
    if (info->extended_hash != 0)
        printf("extended %016" PRIx64 "\n", info->extended_hash);
    printf("course   %s, %" PRIu32 " gate%s, %" PRIu32 " pad%s, %" PRIu32 " pickup%s\n",
           describe_distance(info, def->laps).text, def->gate_count, plural(def->gate_count),
           def->pad_count, plural(def->pad_count), def->pickup_count, plural(def->pickup_count));
    printf("sea      %" PRIu32 " wave%s at Beaufort %g, %" PRIu32 " zone%s\n", def->sea.wave_count,
           plural(def->sea.wave_count), (double)def->sea.state.beaufort, def->sea.zone_count,
           plural(def->sea.zone_count));
    printf("ground   %" PRIu32 " triangle%s\n", info->triangle_count, plural(info->triangle_count));
    print_placed(info);
    for (uint32_t i = 0; i < info->model_file_count; i++)
        print_line(stdout, "model    %s", info->model_files[i]);
    printf("notices  %" PRIu32 "\n", info->notice_count);
    for (uint32_t i = 0; i < info->notice_count; i++)
        print_line(stdout, "  %s", info->notices[i].message);
}

static ExitStatus run_check(int argc, char **argv)
{
    bool skip_missing = false, strict = false, as_json = false;
    Options options = {0};
    add_skip_missing_option(&options, &skip_missing);
    add_flag(&options, "strict", &strict, "exit with status 1 if there is any notice");
    add_json_option(&options, &as_json);
    const char *name = parse_options(&options, &CHECK_COMMAND, argc, argv).items[0];

    HsimTrack *track = load_track(name, skip_missing);
    const HsimTrackInfo *info = hsim_track_info(track);
    const bool ok = !strict || info->notice_count == 0;
    if (as_json)
        json_report(name, info, ok);
    else
        print_report(name, info);
    hsim_track_destroy(track);
    return ok ? STATUS_OK : STATUS_CHECK_FAILED;
}

const Subcommand CHECK_COMMAND = {
    .name = "check",
    .operands = "TRACK",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "validate a track and say what will spoil a race on it",
    .description = "Loads a track, prints what it holds, and lists as notices what was left out, "
                   "keys that look misspelt, and gates or a start that will spoil a race. A track "
                   "that does not load gives status 2.",
    .run = run_check,
};
