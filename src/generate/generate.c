#include "schema/fields.h"

static const Field DEF[] = {
    FIELD(HsimGenerateDef, seed, 0, UINT64_MAX),
    FIELD(HsimGenerateDef, length, 0, HSIM_MAX_GENERATED_LENGTH_M),
    FIELD(HsimGenerateDef, bends, 0, 1, .initial = 0.5),
    FIELD(HsimGenerateDef, obstacles, 0, 1, .initial = 0.5),
    FIELD(HsimGenerateDef, sea, 0, 1, .initial = 0.5),
    FIELD(HsimGenerateDef, shore, 0, 1),
    FIELD_ARRAY(HsimGenerateDef, reserved, 0, 0),
};
static const FieldTable DEF_FIELDS = FIELD_TABLE(HsimGenerateDef, DEF);

HsimGenerateDef hsim_generate_def(void)
{
    HsimGenerateDef def = {0};
    hsim_fields_set_defaults(&DEF_FIELDS, &def);
    return def;
}
