#include "cli/options/world_settings.h"

#include <string.h>

#include "cli/io/output_file.h"

WorldSettings default_world_settings(void)
{
    const HsimWorldDef def = hsim_world_def();
    return (WorldSettings){
        .seed = def.seed, .tick_rate = def.tick_rate, .beaufort = TRACK_BEAUFORT, .simd = def.simd};
}

void add_json_option(Options *options, bool *json)
{
    add_flag(options, "json", json, "print one JSON object instead of text");
}

void add_skip_missing_option(Options *options, bool *skip_missing)
{
    add_flag(options, "skip-missing", skip_missing,
             "load a track whose models are missing or whose content is not simulated, and list "
             "what was left out");
}

static const char *simd_name(uint32_t index)
{
    return hsim_simd_name((HsimSimd)index);
}

static void store_simd(const Option *option, const char *text)
{
    const HsimSimd simd = (HsimSimd)read_choice(option, text);
    if (!hsim_simd_available(simd))
        refuse_value(option, text, "a vector unit that this machine has (see hoversim --version)");
    *(HsimSimd *)option->target = simd;
}

void add_simd_option(Options *options, HsimSimd *simd)
{
    add_option(options,
               (Option){"simd", "NAME",
                        "scalar, sse2, avx2, avx512 or neon; all give the same bits (default: the "
                        "widest that this machine has)",
                        store_simd, simd, .wants.choices = simd_name});
}

void add_tick_rate_option(Options *options, WorldSettings *settings)
{
    add_integer(options, "tick-rate", &settings->tick_rate, HSIM_MIN_TICK_RATE, HSIM_MAX_TICK_RATE,
                "ticks a second, 30 to 240 (default: 60)");
}

void add_sea_options(Options *options, WorldSettings *settings)
{
    add_integer(options, "seed", &settings->seed, 0, UINT64_MAX,
                "shifts the waves and the AI's lines (default: 0, the track as authored)");
    add_number(options, "beaufort", "B", &settings->beaufort, 0, HSIM_MAX_BEAUFORT,
               "the sea state for the whole race, whatever the lap weather: 0 to 12 (default: the "
               "track's)");
}

const char *track_operand(Operands operands, int index)
{
    return index < operands.count ? operands.items[index] : hsim_track_builtin_name(0);
}

/* A built-in name wins over a file's, so that a command means the same in any folder. */
static bool is_builtin_track(const char *name)
{
    for (uint32_t i = 0; hsim_track_builtin_name(i); i++)
        if (strcmp(name, hsim_track_builtin_name(i)) == 0)
            return true;
    return false;
}

HsimTrack *load_track(const char *name, bool skip_missing)
{
    HsimLoadOptions options = hsim_load_options();
    options.skip_missing = skip_missing;
    HsimError error;
    const bool is_builtin = is_builtin_track(name);
    if (!is_builtin)
        outputs_protect_input(name);
    HsimTrack *track = is_builtin ? hsim_track_builtin(name, &options, &error)
                                  : hsim_track_load(name, &options, &error);
    if (!track && error.status == HSIM_ERROR_IO && identify_path(name).kind == FILE_IS_ABSENT)
        fail("%s; nor is it a built-in track: %s", error.message,
             list_choices(hsim_track_builtin_name).text);
    if (!track)
        fail("%s", error.message);
    const HsimTrackInfo *info = hsim_track_info(track);
    for (uint32_t i = 0; i < info->model_file_count; i++)
        outputs_protect_input(info->model_files[i]);
    return track;
}

HsimTrack *load_track_and_warn(const char *name, bool skip_missing)
{
    HsimTrack *track = load_track(name, skip_missing);
    const HsimTrackInfo *info = hsim_track_info(track);
    for (uint32_t i = 0; i < info->notice_count; i++)
        if (info->notices[i].kind != HSIM_NOTICE_COURSE)
            warn("%s: %s", info->notices[i].kind == HSIM_NOTICE_LEFT_OUT ? "left out" : "warning",
                 info->notices[i].message);
    return track;
}

HsimWorld *create_world(const WorldSettings *settings, HsimWorldDef def)
{
    def.track = settings->track;
    def.seed = settings->seed;
    def.tick_rate = (uint32_t)settings->tick_rate;
    def.simd = settings->simd;
    /* The option is part of the hash, so it is set only where it makes a difference. */
    def.hold_sea_state = settings->beaufort != TRACK_BEAUFORT &&
                         hsim_track_info(settings->track)->def.sea.lap_weather_count > 0;
    HsimError error;
    HsimWorld *world = hsim_world_create(&def, &error);
    if (!world)
        fail("%s", error.message);
    if (settings->beaufort != TRACK_BEAUFORT) {
        HsimSeaState sea;
        hsim_world_get_sea_state(world, &sea);
        sea.beaufort = (float)settings->beaufort;
        if (hsim_world_set_sea_state(world, &sea, 0, &error) != HSIM_OK)
            fail("%s", error.message);
    }
    return world;
}
