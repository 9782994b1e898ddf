/* The generator's public calls. A track is always read from its own JSON, so the file and the
 * track cannot differ, and a replay embeds it as it does any other. */
#include "base/error.h"
#include "base/memory.h"
#include "base/text_mode.h"
#include "formats/load.h"
#include "generate/plan.h"
#include "schema/fields.h"

/* The range that the length is drawn from, if the def leaves it at 0. */
#define MIN_DRAWN_LENGTH_M 700.0f
#define MAX_DRAWN_LENGTH_M 1400.0f

static const char *check_length(const void *object, HsimError *error)
{
    const float length = ((const HsimGenerateDef *)object)->length;
    if (length == 0.0f || length >= HSIM_MIN_GENERATED_LENGTH_M)
        return NULL;
    hsim_error_set(error, HSIM_ERROR_BAD_ARGUMENT, "wanted 0, or a number from %g to %g, found %g",
                   (double)HSIM_MIN_GENERATED_LENGTH_M, (double)HSIM_MAX_GENERATED_LENGTH_M,
                   (double)length);
    return "length";
}

static const Field DEF[] = {
    FIELD(HsimGenerateDef, seed, 0, UINT64_MAX),
    FIELD(HsimGenerateDef, length, 0, HSIM_MAX_GENERATED_LENGTH_M),
    FIELD_RULE(check_length),
    FIELD(HsimGenerateDef, bends, 0, 1, .initial = 0.5),
    FIELD(HsimGenerateDef, obstacles, 0, 1, .initial = 0.5),
    FIELD(HsimGenerateDef, sea, 0, 1, .initial = 0.5),
    FIELD(HsimGenerateDef, shore, 0, 1),
    FIELD_RESERVED(HsimGenerateDef),
};
static const FieldTable DEF_FIELDS = FIELD_TABLE(HsimGenerateDef, DEF);

HsimGenerateDef hsim_generate_def(void)
{
    HsimGenerateDef def = {0};
    hsim_fields_set_defaults(&DEF_FIELDS, &def);
    return def;
}

static HsimStatus draw_plan(TrackPlan *plan, const HsimGenerateDef *def, HsimError *error)
{
    const HsimStatus status =
        def ? hsim_fields_check(&DEF_FIELDS, def, "def", error) : fail_on_null(error, "def");
    if (status != HSIM_OK)
        return status;
    *plan = (TrackPlan){.def = *def};
    Draws draws = {def->seed, 0};
    const float drawn_length = draw_between(&draws, MIN_DRAWN_LENGTH_M, MAX_DRAWN_LENGTH_M);
    hsim_centre_line_draw(&plan->line, draws_split(&draws),
                          def->length > 0.0f ? def->length : drawn_length, def->bends);
    hsim_plan_features(plan, draws_split(&draws));
    hsim_plan_islands(plan, draws_split(&draws));
    hsim_plan_sea(plan, draws_split(&draws));
    return HSIM_OK;
}

HsimStatus hsim_generate_json(const HsimGenerateDef *def, char *text, size_t capacity,
                              size_t *length, HsimError *error)
{
    const TextMode host = hsim_text_mode_enter();
    TrackPlan plan;
    HsimStatus status = hsim_text_check(text, capacity, length, error);
    if (status == HSIM_OK)
        status = draw_plan(&plan, def, error);
    if (status == HSIM_OK)
        *length = hsim_plan_print(&plan, text, capacity);
    hsim_text_mode_leave(host);
    return status;
}

static HsimTrack *build_plan(const TrackPlan *plan, const HsimLoadOptions *options,
                             HsimError *error)
{
    const size_t length = hsim_plan_print(plan, NULL, 0);
    char *text = hsim_allocate(&options->allocator, length + 1, 1, error);
    if (!text)
        return NULL;
    hsim_plan_print(plan, text, length + 1);
    HsimTrack *track =
        hsim_track_parse_labelled("generated track", text, length, (GltfBytes){0}, options, error);
    hsim_release(&options->allocator, text);
    return track;
}

HsimTrack *hsim_track_generate(const HsimGenerateDef *def, const HsimLoadOptions *options,
                               HsimError *error)
{
    const HsimLoadOptions chosen = options ? *options : hsim_load_options();
    const TextMode host = hsim_text_mode_enter();
    TrackPlan plan;
    HsimTrack *track = NULL;
    if (hsim_allocator_check(&chosen.allocator, error) == HSIM_OK &&
        draw_plan(&plan, def, error) == HSIM_OK)
        track = build_plan(&plan, &chosen, error);
    hsim_text_mode_leave(host);
    return track;
}
