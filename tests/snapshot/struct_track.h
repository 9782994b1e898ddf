/* The track from C structs on which release 1.0.0 made its files. It uses every list of the def. */
#ifndef HSIM_TESTS_SNAPSHOT_STRUCT_TRACK_H
#define HSIM_TESTS_SNAPSHOT_STRUCT_TRACK_H

#include <hoversim.h>

static inline HsimTrackDef struct_track_def(void)
{
    static const HsimGate GATES[] = {{{0, 0, -10}, {0, 0, 0, 1}, 14, 8},
                                     {{0, 0, 130}, {0, 0, 0, 1}, 14, 8},
                                     {{100, 0, 130}, {0, 1, 0, 0}, 14, 8},
                                     {{100, 0, -10}, {0, 1, 0, 0}, 14, 8}};
    static const HsimVec3 LINE[] = {{0, 0, -50}, {0, 0, 160}, {100, 0, 160}, {100, 0, -50}};
    static const HsimPad PAD = {{0, 0, 30}, {0, 0, 0, 1}, {8, 4, 4}, 1.5f};
    static const HsimVec3 PICKUP = {0, 1, 90};
    static const HsimVec3 CORNERS[] = {{40, 1, 40}, {60, -1, 40}, {50, -1, 60}};
    static const HsimMesh MESH = {CORNERS, 3, NULL, 1, HSIM_MATERIAL_ICE};
    static const float HEIGHTS[] = {-3, 1, -2, -3};
    static const HsimTerrain TERRAIN = {HEIGHTS, 2, 2, 40, 70, 20, 20, HSIM_MATERIAL_SAND};
    static const HsimProp PROP = {
        HSIM_PROP_CYLINDER, {50, 0, 10}, {0, 0, 0, 1}, {3, 2, 3}, HSIM_MATERIAL_METAL};
    HsimTrackDef def = hsim_track_def();
    def.name = "structs";
    def.sea.tide_amplitude = 0.25;
    def.sea.tide_period = 90;
    def.has_start = true;
    def.start_position = (HsimVec3){0, 0, -30};
    def.gates = GATES;
    def.gate_count = 4;
    def.line = LINE;
    def.line_count = 4;
    def.pads = &PAD;
    def.pickups = &PICKUP;
    def.meshes = &MESH;
    def.terrains = &TERRAIN;
    def.props = &PROP;
    def.pad_count = def.pickup_count = def.mesh_count = def.terrain_count = def.prop_count = 1;
    return def;
}

#endif
