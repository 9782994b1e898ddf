#include "formats/model.h"

#include <cJSON.h>

#include "formats/file.h"
#include "formats/gltf/ground.h"
#include "formats/gltf/markers.h"
#include "ground/shapes.h"
#include "ground/soup.h"

/* The attachment that holds the full model's JSON when a collider stands in for it. No buffer's
 * name has a colon. */
static const char FULL_MODEL[] = ":model";

typedef struct ModelLoad {
    JsonReader *track_reader;
    GltfFiles *files;
    GltfPaths paths;
} ModelLoad;

static JsonReader reader_for(const ModelLoad *load, const char *path)
{
    JsonReader reader = *load->track_reader;
    reader.file = hsim_file_label(path);
    reader.root = NULL;
    return reader;
}

/* ---- Ground ---- */

/* A morph target with a weight shows in every viewer, so its maker expects to ride on it. */
static void note_morph_weights(Json owner)
{
    const Json weights = hsim_json_get(owner, "weights");
    bool morphed = false;
    for (Json json = hsim_json_first(weights); json.item; json = hsim_json_next(json))
        morphed |= cJSON_IsNumber(json.item) && json.item->valuedouble != 0.0;
    if (morphed)
        hsim_json_note(weights, HSIM_NOTICE_LEFT_OUT,
                       "morph targets are not applied: the base shape is solid");
}

/* Reports what will not be as its maker expects. Returns the number of skinned meshes. */
static uint32_t report_solids(const GltfDocument *document, const GltfScene *scene)
{
    bool *reported =
        hsim_json_allocate(document->root.reader, document->meshes.count, sizeof(bool));
    const GltfNode *first_skinned = NULL;
    uint32_t skinned_count = 0;
    for (uint32_t i = 0; reported && i < scene->node_count; i++) {
        const GltfNode *node = &scene->nodes[i];
        if (!hsim_gltf_is_solid(node))
            continue;
        if (hsim_gltf_placement(node) == GLTF_SKINNED) {
            first_skinned = skinned_count++ ? first_skinned : node;
            continue;
        }
        const Json miscased = node->tags.miscased;
        if (miscased.item)
            hsim_json_report_typo(miscased, miscased.key, !miscased.reader->skip_missing);
        if (node->tags.surface.item && !cJSON_IsString(node->tags.surface.item))
            hsim_json_note(node->tags.surface, HSIM_NOTICE_LEFT_OUT,
                           "not the name of a surface, so the grip is the default");
        if (!reported[node->mesh_index])
            note_morph_weights(document->meshes.items[node->mesh_index]);
        reported[node->mesh_index] = true;
        note_morph_weights(node->json);
    }
    if (first_skinned)
        hsim_json_note(first_skinned->json, HSIM_NOTICE_LEFT_OUT,
                       "a skinned mesh moves with its joints, so it is not solid (found %u): apply "
                       "its armature to make it ground, or give it the kind \"decoration\"",
                       skinned_count);
    return skinned_count;
}

static bool has_area(const GltfGround *ground)
{
    for (const HsimMesh *mesh = ground->meshes; mesh < ground->meshes + ground->mesh_count;
         mesh++) {
        for (const HsimVec3 *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v += 3) {
            if (triangle_has_area(&(Triangle){.corners = {v[0], v[1], v[2]}}))
                return true;
        }
    }
    return false;
}

/* Release 1.0.0 loaded a .glb without reading its instances, so there they may not fail a load,
 * even by leaving too few triangles for the terrain and the props. */
static void add_instances(GltfDocument *document, const GltfScene *scene, const HsimTrackDef *def,
                          GltfGround *ground)
{
    JsonReader *reader = document->root.reader;
    const double others = hsim_soup_count(def);
    ground->triangle_count += others < HSIM_MAX_TRIANGLES ? (uint32_t)others : HSIM_MAX_TRIANGLES;
    hsim_gltf_add_ground(document, scene, GLTF_INSTANCED, ground);
    if (!document->is_text || reader->skip_missing)
        hsim_json_leave_out_failure(reader, "the instanced meshes are left out");
}

static void read_ground(GltfDocument *document, const GltfScene *scene, HsimTrackDef *def,
                        HsimTrackDef *def_v1)
{
    JsonReader *reader = document->root.reader;
    const uint32_t skinned_count = report_solids(document, scene);
    GltfGround *ground = hsim_json_allocate(reader, 2, sizeof *ground);
    if (ground)
        hsim_gltf_add_ground(document, scene, GLTF_PLAIN, ground);
    if (!ground || reader->status != HSIM_OK)
        return;
    def_v1->meshes = ground->meshes;
    def_v1->mesh_count = ground->mesh_count;

    add_instances(document, scene, def, ground);
    def->meshes = ground->meshes;
    def->mesh_count = ground->mesh_count;
    if (!has_area(ground) && scene->platform_count == 0)
        hsim_json_note(document->root, HSIM_NOTICE_LEFT_OUT,
                       "the model has no solid triangle, so bikes will ride through all of it");

    /* Release 1.0.0 made skinned meshes solid. If they cannot be read, it refused the model, and
     * then no stored file depends on the first hash. */
    if (skinned_count > 0 && reader->status == HSIM_OK) {
        GltfGround *ground_v1 = ground + 1;
        hsim_gltf_add_ground(document, scene, GLTF_PLAIN | GLTF_SKINNED, ground_v1);
        if (!hsim_json_recover(reader)) {
            def_v1->meshes = ground_v1->meshes;
            def_v1->mesh_count = ground_v1->mesh_count;
        }
    }
}

/* ---- Platforms ---- */

/* Adds the model's platforms after those of the track's JSON. The route goes round them, because
 * they stay where they are until the host moves them. */
static void add_platforms(GltfDocument *document, const GltfScene *scene, HsimTrackDef *def)
{
    JsonReader *reader = document->root.reader;
    const uint32_t count = def->platform_count + scene->platform_count;
    if (count > HSIM_MAX_PLATFORMS)
        hsim_json_fail(hsim_json_get(document->root, "nodes"), HSIM_ERROR_LIMIT,
                       "wanted at most %d platforms in all, found %u", HSIM_MAX_PLATFORMS, count);
    HsimPlatform *platforms = hsim_json_allocate(reader, count, sizeof *platforms);
    GltfGround *grounds = hsim_json_allocate(reader, scene->platform_count, sizeof *grounds);
    if (!grounds)
        return;
    for (uint32_t i = 0; i < def->platform_count; i++)
        platforms[i] = def->platforms[i];
    for (uint32_t i = 0; i < scene->platform_count && reader->status == HSIM_OK; i++) {
        HsimPlatform *platform = &platforms[def->platform_count + i];
        const GltfScene own = hsim_gltf_platform_scene(document, scene, i, platform);
        if (reader->status != HSIM_OK)
            return;
        report_solids(document, &own);
        grounds[i].triangle_count = i > 0 ? grounds[i - 1].triangle_count : 0;
        hsim_gltf_add_ground(document, &own, GLTF_PLAIN | GLTF_INSTANCED, &grounds[i]);
        platform->meshes = grounds[i].meshes;
        platform->mesh_count = grounds[i].mesh_count;
        platform->obstacle = true;
    }
    if (reader->status == HSIM_OK) {
        def->platforms = platforms;
        def->platform_count = count;
    }
}

static void read_platforms(GltfDocument *document, const GltfScene *scene, HsimTrackDef *def)
{
    JsonReader *reader = document->root.reader;
    if (reader->status != HSIM_OK || scene->platform_count == 0)
        return;
    add_platforms(document, scene, def);
    if (reader->skip_missing)
        hsim_json_leave_out_failure(reader, "the model's platforms are left out");
}

/* ---- Markers ---- */

static void read_markers(JsonReader *reader, const GltfScene *scene, HsimTrackDef *def)
{
    if (reader->status != HSIM_OK)
        return;
    hsim_gltf_read_markers(reader, scene, def);
    if (reader->skip_missing)
        hsim_json_leave_out_failure(reader, "the markers are left out");
}

/* A collider replaces only the ground. The markers are in the full model's JSON, so a replay need
 * not carry the rest of that file. Release 1.0.0 never opened it, so it may not fail a load. */
static void read_full_model_markers(ModelLoad *load, HsimTrackDef *def)
{
    const char *path = load->paths.collider ? load->paths.model : NULL;
    JsonReader reader = reader_for(load, path ? path : "the full model");
    reader.skip_missing = true;
    GltfBytes bytes = hsim_gltf_attachment(load->files, &reader, FULL_MODEL);
    Buffer file = {.allocator = reader.arena->allocator};
    if (path) {
        hsim_gltf_read_file(load->files, &reader, path, &file);
        bytes = (GltfBytes){file.data, file.size};
    }
    GltfDocument document = {0};
    GltfScene scene = {0};
    if (bytes.data) {
        hsim_gltf_open(&document, &reader, bytes, load->files);
        scene = hsim_gltf_scene(&document);
    }
    hsim_json_leave_out_failure(&reader, "any markers in it are left out");
    if (path && hsim_gltf_has_markers(&scene))
        hsim_gltf_attach(load->files, &reader, FULL_MODEL, document.text);
    read_markers(&reader, &scene, def);
    hsim_buffer_free(&file);
    load->track_reader->status = hsim_json_close(&reader);
}

/* ---- The model's bytes ---- */

/* Fills `model`, and returns its name for messages. Returns NULL if there is none. */
static const char *fetch_model(ModelLoad *load, Json key, const HsimLoadOptions *options,
                               Buffer *model)
{
    JsonReader *reader = key.reader;
    const char *name = hsim_json_string_or(key, "the model");
    if (!*name)
        hsim_json_want(key, "the name of a GLB file or a .gltf");
    if (!json_ok(key))
        return NULL;
    if (model->size > 0)
        return name;
    if (options->model) {
        reader->status =
            hsim_file_check_size(name, options->model_size, HSIM_MAX_MODEL_BYTES, reader->error);
        if (json_ok(key))
            reader->status =
                hsim_buffer_append(model, options->model, options->model_size, reader->error);
        return name;
    }
    if (key.item && options->path)
        load->paths = hsim_gltf_find_model(load->files, reader, options->path, name);
    const char *path = load->paths.collider ? load->paths.collider : load->paths.model;
    load->files->base_path = path;
    if (path)
        hsim_gltf_read_file(load->files, reader, path, model);
    else if (key.item)
        hsim_json_leave_out(key, HSIM_ERROR_IO,
                            "the model \"%.120s\" is missing: put it in the track's folder", name);
    return path;
}

void hsim_read_model(Json key, const HsimLoadOptions *options, GltfFiles *files, Buffer *model,
                     HsimTrackDef *def, HsimTrackDef *def_v1)
{
    ModelLoad load = {.track_reader = key.reader, .files = files};
    const char *label = fetch_model(&load, key, options, model);
    if (!label || !json_ok(key))
        return;
    JsonReader reader = reader_for(&load, label);
    GltfDocument document;
    hsim_gltf_open(&document, &reader, (GltfBytes){model->data, model->size}, files);
    hsim_gltf_check_extensions(&document);
    const GltfScene scene = hsim_gltf_scene(&document);
    read_ground(&document, &scene, def, def_v1);
    read_platforms(&document, &scene, def);

    const bool needs_course = !def->has_start && def->gate_count == 0;
    if (needs_course)
        read_markers(&reader, &scene, def);
    const bool has_markers = hsim_gltf_has_markers(&scene);
    key.reader->status = hsim_json_close(&reader);
    if (needs_course && !has_markers && json_ok(key))
        read_full_model_markers(&load, def);
}
