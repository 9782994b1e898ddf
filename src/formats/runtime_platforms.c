/* The runtime format's platforms, each of which is made of primitive props. */
#include "formats/runtime.h"

#include "formats/json_fields.h"
#include "ground/shapes.h"
#include "ground/soup.h"
#include "track/placement_def.h"

/* Gives the platform one mesh for each material that its triangles have. */
static void set_meshes(JsonReader *reader, const Buffer *soup, HsimPlatform *platform)
{
    const Triangle *triangles = soup->data;
    const size_t count = soup->size / sizeof *triangles;
    HsimMesh *meshes = hsim_json_allocate(reader, HSIM_MATERIAL_COUNT, sizeof *meshes);
    HsimVec3 *corners = hsim_json_allocate(reader, 3 * count, sizeof *corners);
    platform->meshes = meshes;
    for (uint32_t material = 0; corners && material < HSIM_MATERIAL_COUNT; material++) {
        HsimMesh mesh = {.vertices = corners, .material = (HsimMaterial)material};
        for (size_t i = 0; i < count; i++) {
            if (triangles[i].material != material)
                continue;
            const Triangle wound = triangle_facing_out(triangles[i]);
            memcpy(corners, wound.corners, sizeof wound.corners);
            corners += 3;
            mesh.vertex_count += 3;
            mesh.triangle_count++;
        }
        if (mesh.triangle_count > 0)
            meshes[platform->mesh_count++] = mesh;
    }
}

/* `triangles` counts those of all platforms so far, to refuse too many before they are made. */
static void read_platform(Json json, HsimPlatform *platform, double *triangles)
{
    JsonReader *reader = json.reader;
    hsim_json_read_struct(json, &hsim_platform_fields, platform);
    platform->name = hsim_json_keep_text(
        reader, hsim_json_string_or(hsim_json_member(json, &hsim_platform_fields, "name"), ""));
    HsimTrackDef solids = {0};
    solids.props = hsim_json_list(hsim_json_get(json, "props"), 1, UINT32_MAX, sizeof(HsimProp),
                                  hsim_read_primitive_prop, &solids.prop_count);
    *triangles += hsim_soup_count(&solids);
    if (*triangles > HSIM_MAX_TRIANGLES)
        hsim_json_fail(json, HSIM_ERROR_LIMIT, "wanted at most %u triangles in all, found %.0f",
                       HSIM_MAX_TRIANGLES, *triangles);
    if (!json_ok(json))
        return;

    Buffer soup = {.allocator = reader->arena->allocator};
    HsimError fault;
    uint32_t count;
    if (hsim_soup_gather(&solids, &soup, &count, &fault) != HSIM_OK)
        hsim_json_fail(json, fault.status, "%s", fault.message);
    set_meshes(reader, &soup, platform);
    hsim_buffer_free(&soup);
}

void hsim_read_runtime_platforms(Json list, HsimTrackDef *def)
{
    JsonReader *reader = list.reader;
    if (!json_ok(list) || !hsim_json_given(list))
        return;
    HsimPlatform *platforms = hsim_json_allocate(reader, HSIM_MAX_PLATFORMS, sizeof *platforms);
    const uint32_t length = hsim_json_length(list, 0, UINT32_MAX);
    uint32_t count = 0;
    double triangles = 0.0;
    for (Json json = hsim_json_first(list); json.item; json = hsim_json_next(json)) {
        if (count < HSIM_MAX_PLATFORMS)
            read_platform(json, &platforms[count++], &triangles);
        else
            hsim_json_fail(list, HSIM_ERROR_LIMIT,
                           "wanted a list of at most %d, found a list of %u", HSIM_MAX_PLATFORMS,
                           length);
    }
    if (json_ok(list)) {
        def->platforms = platforms;
        def->platform_count = count;
    }
    /* Release 1.0.0 loaded a track whatever this key held. A host names a platform by its place in
     * the list, so one fault leaves out all of them. */
    if (reader->skip_missing || reader->status != HSIM_ERROR_LIMIT)
        hsim_json_leave_out_failure(reader, "the key is ignored");
}
