/* The layers that check a def name its members. Someone who wrote a file knows only its keys. */
#include "formats/runtime.h"

typedef struct Renaming {
    const char *member, *key;
} Renaming;

/* How a path starts. */
static const Renaming HEADS[] = {
    {"sea.waves", "water.waves"},
    {"sea.level", "water.height"},
    {"sea.set_period", "water.swellSets.periodS"},
    {"sea.set_depth", "water.swellSets.depth"},
    {"sea.set_phase", "water.swellSets.phase"},
    {"sea.tide_amplitude", "water.tide.amplitudeM"},
    {"sea.tide_period", "water.tide.periodS"},
    {"sea.tide_phase", "water.tide.phase"},
    {"sea.zones", "waveZones"},
    {"sea.stamps", "waveStamps"},
    {"sea.lap_weather", "lapWeather"},
    {"spectrum", "water.spectrum"},
    {"terrains", "terrain"},
};

/* How a path ends. */
static const Renaming TAILS[] = {
    {"].dir_x", "].dirX"},
    {"].dir_z", "].dirZ"},
    {"].q_base", "].qBase"},
    {"].half_width", "].halfWidth"},
    {"].half_depth", "].halfDepth"},
    {"].blend_radius", "].blendRadiusM"},
    {"].height_mult", "].heightMult"},
    {"].freq_mult", "].freqMult"},
    {"].surge_period", "].surgePeriodS"},
    {"].surge_amplitude", "].surgeAmplitude"},
    {"].width", "].widthM"},
    {"].period", "].periodS"},
    {"].approach", "].approachM"},
    {"].transition", "].transitionSeconds"},
    {"].cell_x", "].cellSize"},
    {"].cell_z", "].cellSize"},
    {"].origin_x + cell_x * (columns - 1)", "].origin.x + its width"},
    {"].origin_z + cell_z * (rows - 1)", "].origin.z + its length"},
    {".peak_wavelength", ".peakWavelengthM"},
};

static void rename_at(HsimError *error, size_t at, const Renaming *renaming)
{
    const size_t length = strlen(renaming->member);
    if (strncmp(error->message + at, renaming->member, length) == 0)
        hsim_error_set(error, error->status, "%.*s%s%s", (int)at, error->message, renaming->key,
                       error->message + at + length);
}

void hsim_rename_members_as_keys(HsimError *error)
{
    for (size_t i = 0; i < COUNT_OF(HEADS); i++)
        rename_at(error, 0, &HEADS[i]);
    for (size_t i = 0; i < COUNT_OF(TAILS); i++) {
        const size_t path_length = strcspn(error->message, ":");
        if (path_length >= strlen(TAILS[i].member))
            rename_at(error, path_length - strlen(TAILS[i].member), &TAILS[i]);
    }
}
