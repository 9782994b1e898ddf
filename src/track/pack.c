#include "track/pack.h"

#include "base/error.h"
#include "math/scalar.h"

/* One description of the layout serves both directions: each pass_ function writes its subject to
 * `out` or, if there is none, reads it from `in`. After a failure they all do nothing. */
typedef struct Packer {
    Buffer *out;
    const uint8_t *in;
    size_t left;
    Arena *arena;
    HsimStatus status;
    HsimError *error;
} Packer;

typedef void PassItem(Packer *packer, void *item);

static void refuse(Packer *packer, const char *wanted, const char *found)
{
    if (packer->status == HSIM_OK)
        packer->status = hsim_fail(packer->error, HSIM_ERROR_BAD_TRACK,
                                   "packed track: wanted %s, found %s", wanted, found);
}

static void pass_bytes(Packer *packer, void *bytes, size_t size)
{
    if (packer->status != HSIM_OK)
        return;
    if (packer->out) {
        packer->status = hsim_buffer_append(packer->out, bytes, size, packer->error);
    } else if (size > packer->left) {
        refuse(packer, "more bytes", "their end");
    } else {
        memcpy(bytes, packer->in, size);
        packer->in += size;
        packer->left -= size;
    }
}

static void pass_u32(Packer *packer, void *value)
{
    pass_bytes(packer, value, sizeof(uint32_t));
}

static void pass_float(Packer *packer, void *value)
{
    float plain = *(float *)value + 0.0f; /* Which turns -0 into 0. */
    pass_bytes(packer, packer->out ? &plain : value, sizeof plain);
}

static void pass_double(Packer *packer, double *value)
{
    double plain = *value + 0.0;
    pass_bytes(packer, packer->out ? &plain : value, sizeof plain);
}

/* For enums and flags, whose size is the compiler's choice. Returns the value passed. */
static uint32_t pass_choice(Packer *packer, uint32_t value, uint32_t last)
{
    pass_u32(packer, &value);
    if (value <= last)
        return value;
    refuse(packer, "a known choice", "a larger number");
    return 0;
}

static bool pass_flag(Packer *packer, bool *flag)
{
    const bool value = pass_choice(packer, *flag, 1);
    if (!packer->out)
        *flag = value;
    return value;
}

static void pass_material(Packer *packer, HsimMaterial *material)
{
    const uint32_t value = pass_choice(packer, *material, HSIM_MATERIAL_COUNT - 1);
    if (!packer->out)
        *material = (HsimMaterial)value;
}

static void pass_vector(Packer *packer, void *item)
{
    HsimVec3 *v = item;
    pass_float(packer, &v->x);
    pass_float(packer, &v->y);
    pass_float(packer, &v->z);
}

static void pass_placing(Packer *packer, HsimVec3 *position, HsimQuat *rotation)
{
    pass_vector(packer, position);
    pass_float(packer, &rotation->x);
    pass_float(packer, &rotation->y);
    pass_float(packer, &rotation->z);
    pass_float(packer, &rotation->w);
}

/* Returns the items: those given when writing, and new ones when reading. */
static const void *pass_items(Packer *packer, const void *items, uint64_t count, size_t item_size,
                              PassItem *pass_item)
{
    /* No item packs to less than half its size, so a false count is caught before allocating. */
    if (!packer->out && count > packer->left / ((item_size + 1) / 2))
        refuse(packer, "a list that fits in its bytes", "a longer one");
    if (packer->status != HSIM_OK || count == 0)
        return NULL;
    if (!packer->out) {
        items = hsim_arena_allocate(packer->arena, (size_t)count, item_size, packer->error);
        if (!items)
            packer->status = HSIM_ERROR_NO_MEMORY;
    }
    for (size_t i = 0; i < count && packer->status == HSIM_OK; i++)
        pass_item(packer, (char *)items + i * item_size);
    return items;
}

static const void *pass_list(Packer *packer, const void *items, uint32_t *count, size_t item_size,
                             PassItem *pass_item)
{
    pass_u32(packer, count);
    return pass_items(packer, items, *count, item_size, pass_item);
}

static void pass_doubles(Packer *packer, double *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pass_double(packer, values[i]);
}

static void pass_wave(Packer *packer, HsimWave *wave)
{
    double *const values[] = {&wave->dir_x, &wave->dir_z, &wave->amplitude, &wave->wavelength,
                              &wave->speed, &wave->phase, &wave->q_base};
    pass_doubles(packer, values, COUNT_OF(values));
}

static void pass_zone(Packer *packer, void *item)
{
    HsimWaveZone *zone = item;
    double *const values[] = {&zone->x,
                              &zone->z,
                              &zone->yaw,
                              &zone->half_width,
                              &zone->half_depth,
                              &zone->blend_radius,
                              &zone->height_mult,
                              &zone->freq_mult,
                              &zone->surge_period,
                              &zone->surge_amplitude};
    pass_doubles(packer, values, COUNT_OF(values));
    if (pass_flag(packer, &zone->has_bearing))
        pass_double(packer, &zone->bearing);
}

static void pass_stamp(Packer *packer, void *item)
{
    HsimWaveStamp *stamp = item;
    double *const values[] = {&stamp->x0,        &stamp->z0,      &stamp->x1,     &stamp->z1,
                              &stamp->amplitude, &stamp->width,   &stamp->period, &stamp->phase,
                              &stamp->speed,     &stamp->approach};
    pass_doubles(packer, values, COUNT_OF(values));
}

static void pass_lap_weather(Packer *packer, void *item)
{
    HsimLapWeather *weather = item;
    pass_float(packer, &weather->transition);
    if (pass_flag(packer, &weather->has_beaufort))
        pass_float(packer, &weather->beaufort);
}

static void pass_sea(Packer *packer, HsimSeaDef *sea)
{
    sea->wave_count = pass_choice(packer, sea->wave_count, HSIM_MAX_WAVES);
    for (uint32_t i = 0; i < sea->wave_count; i++)
        pass_wave(packer, &sea->waves[i]);
    pass_float(packer, &sea->state.beaufort);
    pass_float(packer, &sea->state.swell_scale);
    pass_float(packer, &sea->state.chop_scale);
    pass_float(packer, &sea->state.steepness);
    double *const values[] = {&sea->level,      &sea->bearing,        &sea->pinch_angle,
                              &sea->time_scale, &sea->set_period,     &sea->set_depth,
                              &sea->set_phase,  &sea->tide_amplitude, &sea->tide_period,
                              &sea->tide_phase, &sea->shore_strength, &sea->ring_strength};
    pass_doubles(packer, values, COUNT_OF(values));
    pass_flag(packer, &sea->shore);
    sea->zones = pass_list(packer, sea->zones, &sea->zone_count, sizeof *sea->zones, pass_zone);
    sea->stamps =
        pass_list(packer, sea->stamps, &sea->stamp_count, sizeof *sea->stamps, pass_stamp);
    sea->lap_weather = pass_list(packer, sea->lap_weather, &sea->lap_weather_count,
                                 sizeof *sea->lap_weather, pass_lap_weather);
}

static void pass_gate(Packer *packer, void *item)
{
    HsimGate *gate = item;
    pass_placing(packer, &gate->position, &gate->rotation);
    pass_float(packer, &gate->half_width);
    pass_float(packer, &gate->height);
}

static void pass_pad(Packer *packer, void *item)
{
    HsimPad *pad = item;
    pass_placing(packer, &pad->position, &pad->rotation);
    pass_vector(packer, &pad->half_size);
    pass_float(packer, &pad->strength);
}

static void pass_rules(Packer *packer, HsimTrackDef *def)
{
    pass_sea(packer, &def->sea);
    pass_u32(packer, &def->laps);
    if (pass_flag(packer, &def->has_start)) {
        pass_vector(packer, &def->start_position);
        pass_float(packer, &def->start_yaw);
    }
    def->gates = pass_list(packer, def->gates, &def->gate_count, sizeof *def->gates, pass_gate);
    def->line = pass_list(packer, def->line, &def->line_count, sizeof *def->line, pass_vector);
    def->pads = pass_list(packer, def->pads, &def->pad_count, sizeof *def->pads, pass_pad);
}

static void pass_character(Packer *packer, void *character)
{
    pass_bytes(packer, character, 1);
}

static void pass_labels(Packer *packer, HsimTrackDef *def)
{
    const char *name = def->name ? def->name : "";
    uint32_t size = (uint32_t)strlen(name) + 1;
    def->name = pass_list(packer, name, &size, 1, pass_character);
    if (!def->name || def->name[size - 1] != '\0')
        refuse(packer, "a terminated name", "none");
    def->pickups =
        pass_list(packer, def->pickups, &def->pickup_count, sizeof *def->pickups, pass_vector);
}

static void pass_mesh(Packer *packer, void *item)
{
    HsimMesh mesh = *(HsimMesh *)item;
    bool indexed = mesh.indices != NULL;
    pass_material(packer, &mesh.material);
    pass_u32(packer, &mesh.triangle_count);
    pass_flag(packer, &indexed);
    /* The vertices of a mesh with no triangles are never looked at. */
    mesh.vertex_count = mesh.triangle_count ? mesh.vertex_count : 0;
    mesh.vertices =
        pass_list(packer, mesh.vertices, &mesh.vertex_count, sizeof *mesh.vertices, pass_vector);
    mesh.indices = pass_items(packer, mesh.indices, indexed ? 3 * (uint64_t)mesh.triangle_count : 0,
                              sizeof *mesh.indices, pass_u32);
    if (!packer->out)
        *(HsimMesh *)item = mesh;
}

static void pass_terrain(Packer *packer, void *item)
{
    HsimTerrain *terrain = item;
    pass_material(packer, &terrain->material);
    pass_float(packer, &terrain->origin_x);
    pass_float(packer, &terrain->origin_z);
    pass_float(packer, &terrain->cell_x);
    pass_float(packer, &terrain->cell_z);
    pass_u32(packer, &terrain->columns);
    pass_u32(packer, &terrain->rows);
    const float *heights =
        pass_items(packer, terrain->heights, (uint64_t)terrain->columns * terrain->rows,
                   sizeof *heights, pass_float);
    if (!packer->out)
        terrain->heights = heights;
}

static void pass_prop(Packer *packer, void *item)
{
    HsimProp *prop = item;
    const uint32_t shape = pass_choice(packer, prop->shape, HSIM_PROP_SHAPE_COUNT - 1);
    if (!packer->out)
        prop->shape = (HsimPropShape)shape;
    pass_material(packer, &prop->material);
    pass_placing(packer, &prop->position, &prop->rotation);
    pass_vector(packer, &prop->size);
}

static void pass_solids(Packer *packer, HsimTrackDef *def)
{
    def->meshes = pass_list(packer, def->meshes, &def->mesh_count, sizeof *def->meshes, pass_mesh);
    def->terrains =
        pass_list(packer, def->terrains, &def->terrain_count, sizeof *def->terrains, pass_terrain);
    def->props = pass_list(packer, def->props, &def->prop_count, sizeof *def->props, pass_prop);
}

static void pass_def(Packer *packer, HsimTrackDef *def, PackScope scope)
{
    pass_rules(packer, def);
    if (scope >= PACK_LABELS)
        pass_labels(packer, def);
    if (scope >= PACK_SOLIDS)
        pass_solids(packer, def);
}

HsimStatus hsim_def_pack(const HsimTrackDef *def, PackScope scope, Buffer *bytes, HsimError *error)
{
    Packer packer = {.out = bytes, .error = error};
    HsimTrackDef copy = *def;
    pass_def(&packer, &copy, scope);
    return packer.status;
}

HsimStatus hsim_def_unpack(const void *bytes, size_t size, PackScope scope, Arena *arena,
                           HsimTrackDef *def, HsimError *error)
{
    Packer packer = {.in = bytes, .left = size, .arena = arena, .error = error};
    *def = (HsimTrackDef){.allocator = arena->allocator};
    pass_def(&packer, def, scope);
    if (packer.left > 0)
        refuse(&packer, "the end", "more bytes");
    return packer.status;
}

HsimStatus hsim_def_copy(const HsimTrackDef *def, PackScope scope, Arena *arena, HsimTrackDef *copy,
                         HsimError *error)
{
    Buffer bytes = {.allocator = arena->allocator};
    HsimStatus status = hsim_def_pack(def, scope, &bytes, error);
    if (status == HSIM_OK)
        status = hsim_def_unpack(bytes.data, bytes.size, scope, arena, copy, error);
    hsim_buffer_free(&bytes);
    return status;
}
