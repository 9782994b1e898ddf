/* Writes each target's first inputs into the folder of its name. */
#include <cJSON.h>

#include "formats/models.h"
#include "fuzz/fuzz.h"

/* Short, so that its route is quick to plan. */
static const char COURSE[] =
    "{'start': {'position': {'x': 0, 'y': 1, 'z': -1}}, 'checkpoints': ["
    "{'position': {'x': 0, 'y': 0, 'z': 0}, 'halfWidth': 8, 'height': 6},"
    "{'position': {'x': 9, 'y': 0, 'z': 20}, 'halfWidth': 8, 'height': 6}]}";

/* Keys that no track of the project uses. */
static const char RARITIES[] =
    "{'water': {'waves': [{'dirX': 1, 'dirZ': 0.2, 'amplitude': 0.5, 'wavelength': 40,"
    "  'speed': 7, 'phase': 1, 'qBase': 0.3}], 'look': {'shoalSurf': 1}},"
    " 'aiSplines': [{'points': [{'x': 0, 'y': 0, 'z': 0}, {'x': 9, 'y': 0, 'z': 20},"
    "  {'x': 20, 'y': 0, 'z': 0}], 'antiGrav': true, 'anchorBankings': [0, 1]}],"
    " 'terrain': [{'origin': {'x': -9, 'z': 5}, 'cellSize': 9, 'heights': [[-1, 4], [0, -2]]}],"
    " 'props': [{'type': 'asset'}, {'type': 'box', 'position': {'x': 4, 'y': 0, 'z': 10},"
    "  'size': {'x': 5, 'y': 4, 'z': 1}}],"
    " 'antiGravZones': [{}], 'propLines': [{}], 'waveRiderBuoys': [{}]}";

/* These need one another, so each is a whole track. */
static const char *const PLACED[] = {
    "{'assets': {'a/b': {'colliders': [{'shape': 'box', 'halfExtents': [2, 1, 3],"
    "  'position': {'x': 0, 'y': 1, 'z': 0}, 'rotation': {'x': 0, 'y': 1, 'z': 0, 'w': 2}},"
    "  {'shape': 'cylinder', 'radius': 1, 'height': 2, 'position': [1, 0, 0]}]},"
    "  'c': {'float': 'log'}, 'd': {'colliders': [{'shape': 'capsule', 'radius': 1, 'height': "
    "2}]}},"
    " 'props': [{'type': 'asset', 'assetId': 'a/b', 'position': {'x': 0, 'y': 0, 'z': 6},"
    "  'size': {'x': 1, 'y': 2, 'z': 1}, 'surface': 'ice', 'waveRider': {'dof': 'yaw'}},"
    "  {'type': 'asset', 'assetId': 'c', 'position': {'x': 2, 'y': 0, 'z': 2}, 'animated': true},"
    "  {'type': 'asset', 'assetId': 'd', 'position': {'x': 5, 'y': 0, 'z': 9}}],"
    " 'waveRiderBuoys': [{'position': {'x': 0, 'y': 0, 'z': 1}}]}",
    "{'propLines': [{'id': 'a', 'assetId': 'buoy', 'anchors': [{'x': 0, 'y': 0, 'z': 0},"
    "  {'x': 3, 'y': 1, 'z': 9}, {'x': 9, 'y': 0, 'z': 9}], 'closed': true, 'spacingM': 9,"
    "  'offsetM': 2, 'normalOffsetM': 1, 'alignToTangent': false, 'yawDeg': 30, 'scale': 2,"
    "  'jitter': {'posM': 1, 'yawDeg': 9, 'scaleMin': 0.5, 'scaleMax': 2}, 'seatToTerrain': true},"
    "  {'id': 'b', 'assetId': 'log', 'bind': {'spline': 'main', 't0': 0.7, 't1': 0.4},"
    "  'spacingMode': 'count', 'count': 3, 'surface': 'sand', 'waveRider': {}}],"
    " 'aiSplines': [{'anchors': [{'x': 0, 'y': 0, 'z': 0}, {'x': 9, 'y': 0, 'z': 20}]}],"
    " 'terrain': {'origin': {'x': -9, 'z': 5}, 'cellSize': 9, 'heights': [[-1, 4], [0, -2]]}}",
    "{'platforms': [{'name': 'door', 'position': {'x': 0, 'y': 0, 'z': 5}, 'obstacle': true,"
    "  'rotation': {'x': 0, 'y': 1, 'z': 0, 'w': 2}, 'props': [{'type': 'box', 'surface': 'metal',"
    "  'position': {'x': 0, 'y': 0, 'z': 0}, 'size': {'x': 3, 'y': 1, 'z': 1}}]}]}",
};

static const char SCENE[] =
    "{'scene': 0, 'scenes': [{'nodes': [0, 3, 4]}], 'extensionsRequired': "
    "['KHR_mesh_quantization'],"
    " 'nodes': [{'children': [1, 2], 'matrix': [1,0,0,0, 0,1,0,0, 0,0,2,0, 1,-9,0,1]},"
    "  {'mesh': 0, 'scale': [-2, 3, 1], 'rotation': [0, 1, 0, 1], 'translation': [0, 1, 0]},"
    "  {'mesh': 1, 'extras': {'kind': 'track', 'surface': 'ice', 'landmark_id': 'a'}},"
    "  {'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing':"
    "   {'attributes': {'TRANSLATION': 0, 'ROTATION': 4, 'SCALE': 3}}}}, {'mesh': 0, 'skin': 0}],"
    " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1},"
    "  {'attributes': {'POSITION': 2}, 'mode': 5}], 'extras': {'surface': 'sand'}},"
    "  {'primitives': [{'attributes': {'POSITION': 3}, 'mode': 6}]}],"
    " 'accessors': [{'type': 'VEC3', 'componentType': 5126, 'count': 4, 'bufferView': 0},"
    "  {'type': 'SCALAR', 'componentType': 5121, 'count': 6, 'bufferView': 1, 'byteOffset': 0},"
    "  {'type': 'VEC3', 'componentType': 5122, 'count': 4, 'bufferView': 0, 'normalized': true},"
    "  {'type': 'VEC3', 'componentType': 5126, 'count': 4, 'sparse': {'count': 3,"
    "   'values': {'bufferView': 0}, 'indices': {'bufferView': 1, 'componentType': 5121}}},"
    "  {'type': 'VEC4', 'componentType': 5120, 'count': 4, 'bufferView': 0, 'byteOffset': 4}],"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 48, 'byteStride': 12},"
    "  {'buffer': 0, 'byteOffset': 48, 'byteLength': 8}]}";

/* A .gltf with an embedded buffer, a buffer in a file that is missing, and every kind of marker. */
static const char LEVEL[] =
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': ["
    "  {'mesh': 0, 'children': [1, 2, 3, 4, 5, 6], 'scale': [1, -1, 1]},"
    "  {'translation': [0, -1, -1], 'extras': {'kind': 'start', 'index': 0}},"
    "  {'extras': {'kind': 'checkpoint', 'index': 0, 'half_width': 8, 'height': 6}},"
    "  {'translation': [9, 0, 20], 'rotation': [0, 1, 0, 2],"
    "   'extras': {'kind': 'checkpoint', 'index': 1, 'half_width': 8, 'height': 6}},"
    "  {'extras': {'kind': 'ai_spline', 'branch': 'main', 'points': [0,0,0, 9,-20,0, 20,0,0]}},"
    "  {'extras': {'kind': 'pickup_spawn'}}, {'extras': {'kind': 'wave_zone', 'half_width': 9,"
    "   'half_depth': 9, 'direction_deg': 9, 'surge_period_s': 5, 'surge_amplitude': 1}}],"
    " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
    " 'accessors': [{'type': 'VEC3', 'componentType': 5121, 'count': 3, 'bufferView': 0}],"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 9}],"
    " 'buffers': [{'uri': 'data:;base64,AAkABAkAAAkE'}, {'uri': './a%20b/c.bin'}]}";

static const char ARM[] =
    "{'mesh': 0, 'children': [1], 'rotation': [0, 1, 0, 2]}, {'name': 'arm', 'children': [2],"
    " 'translation': [0, 1, 9], 'extras': {'landmark_id': 'mechanical_rig_arm'}}, {'mesh': 0}";

static const char PROP[] =
    "{'children': [1, 2], 'extras': {'kind': 'prop', 'wave_rider_archetype': null}},"
    "{'rotation': [0, 1, 0, 2], 'extras': {'kind': 'collider', 'shape': 'box',"
    " 'half_extents': [1, 2, 3]}}, {'translation': [0, 1, 0], 'extras': {'kind': 'collider',"
    " 'shape': 'cylinder', 'radius': 1, 'height': 2}}";

static const struct {
    float corners[4][3];
    uint8_t indices[8];
} SQUARE = {{{0, 1, 0}, {4, 1, 0}, {0, 1, 4}, {4, 1, 4}}, {0, 1, 2, 2, 1, 3}};

static void write_seed(const char *target, const void *bytes, size_t size)
{
    static unsigned count;
    char path[64];
    snprintf(path, sizeof path, "%s/%u", target, count++);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void write_bytes(const char *target, Bytes bytes)
{
    write_seed(target, bytes.data, bytes.size);
    free(bytes.data);
}

static void write_text(const char *target, char *text)
{
    write_bytes(target, (Bytes){(uint8_t *)text, strlen(text)});
}

static char *read_source(const char *path)
{
    return read_file(source_path(path).text, NULL);
}

/* A whole track is slow to load, so each of its keys is tried alone, on the short course. */
static void write_each_key(char *text)
{
    char *course = with_quotes(COURSE);
    cJSON *whole = cJSON_Parse(text);
    require(whole != NULL);
    for (const cJSON *member = whole->child; member; member = member->next) {
        cJSON *part = cJSON_Parse(course);
        cJSON_DeleteItemFromObject(part, member->string);
        cJSON_AddItemToObject(part, member->string, cJSON_Duplicate(member, true));
        write_text("track", cJSON_PrintUnformatted(part));
        cJSON_Delete(part);
    }
    cJSON_Delete(whole);
    free(course);
    free(text);
}

static void write_on_course(char *text)
{
    char *course = with_quotes(COURSE);
    cJSON *track = cJSON_Parse(course), *keys = cJSON_Parse(text);
    require(keys != NULL);
    for (const cJSON *member = keys->child; member; member = member->next)
        cJSON_AddItemToObject(track, member->string, cJSON_Duplicate(member, true));
    write_text("track", cJSON_PrintUnformatted(track));
    cJSON_Delete(keys);
    cJSON_Delete(track);
    free(course);
    free(text);
}

static void write_saves(uint32_t index)
{
    HsimTrack *track = make_saved_track(index);
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = 2 + index;
    def.tick_rate = HSIM_MIN_TICK_RATE;
    HsimWorld *world = make_world(&def);
    start_mixed_race(world, 2);
    for (uint32_t i = 0; i < 8; i++) {
        write_bytes("save", i == 4 ? light_save_of(world) : save_of(world));
        hsim_world_step(world, 7 * def.tick_rate);
    }
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

/* Every bike of a race, from the countdown until after the finish. */
static void write_packed_bikes(void)
{
    HsimTrack *track = make_saved_track(0);
    HsimWorld *world = start_packed_race(track);
    HsimBikeId bikes[PACKED_RACE_BIKES];
    hsim_world_bikes(world, bikes, PACKED_RACE_BIKES);
    for (bool racing = true; racing; hsim_world_step(world, 5 * HSIM_MIN_TICK_RATE)) {
        racing = hsim_race_in_progress(world);
        HsimPackedBike packed[PACKED_RACE_BIKES];
        for (uint32_t i = 0; i < PACKED_RACE_BIKES; i++)
            require(hsim_bike_pack(world, bikes[i], &packed[i]) == HSIM_OK);
        write_seed("packed_bike", packed, sizeof packed);
    }
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

/* A track from C structs travels in a form of its own. */
static HsimTrack *make_from_structs(const HsimTrack *course)
{
    static const float HEIGHTS[] = {-1, -2, -3, -1};
    HsimTrackDef def = hsim_track_info(course)->def;
    def.sea.shore = false;
    def.sea.zones = &(HsimWaveZone){0, 0, 1, 9, 9, 5, 2, 1, true, 1, 5, 1};
    def.sea.stamps = &(HsimWaveStamp){-9, 5, 9, 5, 1, 4, 5, 0, 8, 20};
    def.sea.lap_weather = &(HsimLapWeather){true, 5, 1};
    def.pads = &(HsimPad){.rotation.w = 1, .half_size = {3, 3, 3}, .strength = 2};
    def.meshes = &(HsimMesh){(const HsimVec3[]){{0, -1, 0}, {4, -1, 0}, {0, -2, 4}}, 3,
                             (const uint32_t[]){0, 1, 2}, 1, HSIM_MATERIAL_ICE};
    def.terrains = &(HsimTerrain){HEIGHTS, 2, 2, 0, 0, 9, 9, HSIM_MATERIAL_SAND};
    def.props = &(HsimProp){.position.y = -2, .rotation.w = 1, .size = {1, 1, 1}};
    def.sea.zone_count = def.sea.stamp_count = def.sea.lap_weather_count = 1;
    def.pad_count = def.mesh_count = def.terrain_count = def.prop_count = 1;
    return make_track(&def);
}

static void write_replays(void)
{
    HsimTrack *course = parse_track(COURSE, NULL), *built = make_from_structs(course);
    for (uint64_t seed = 0; seed < 2; seed++) {
        write_bytes("replay", record_short_race(NULL, seed));
        write_bytes("replay", record_short_race(course, seed));
        write_bytes("replay", record_short_race(built, seed));
    }
    hsim_track_destroy(course);
    hsim_track_destroy(built);
}

int main(void)
{
    write_each_key(read_source("tests/platform/golden/weather.json"));
    write_each_key(read_source("src/formats/tracks/open-sea.json"));
    write_each_key(with_quotes(RARITIES));
    for (size_t i = 0; i < COUNT_OF(PLACED); i++)
        write_on_course(with_quotes(PLACED[i]));
    write_text("track", read_source("tests/platform/golden/spec.json"));
    write_text("script", read_source("tests/platform/golden/script.json"));
    write_text("bike", read_source("tests/platform/golden/bike.json"));

    const Model models[] = {make_model(SCENE, &SQUARE, sizeof SQUARE),
                            triangle_model("{'mesh': 0}"), triangle_model(ARM),
                            triangle_model(PROP)};
    for (size_t i = 0; i < COUNT_OF(models); i++)
        write_seed("model", models[i].bytes, models[i].size);
    write_text("model", with_quotes(LEVEL));
    for (uint32_t i = 0; i < SAVED_TRACK_COUNT; i++)
        write_saves(i);
    write_replays();
    write_packed_bikes();
    return 0;
}
