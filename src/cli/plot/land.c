/* Draws the ground in layers. Rays on a grid find each layer, and bisection refines its outline.
 */
#include <math.h>
#include <stdlib.h>

#include "cli/options/world_settings.h"
#include "cli/plot/parts.h"

#define CELL_PX 2.0
#define BISECTIONS 4
/* The grid overhangs the view, so that an outline can leave the view and close out of sight. */
#define MARGIN_NODES 2
/* A bike stops at a face that is steeper than this, and this far above what it rides on. */
#define WALL_NORMAL_Y 0.5f
#define WALL_HEIGHT_M 1.0
/* A deck has at least this much air under it, and no more than this much thickness. */
#define HEADROOM_M 2.5f
#define MAX_DECK_M 3.0f
#define RAY_CLEARANCE_M 0.01f

typedef enum MapLayerKind {
    LAYER_HEIGHT,
    LAYER_MATERIAL,
    LAYER_WALL,
    LAYER_DECK,
    LAYER_FLOAT,
    LAYER_PLATFORM
} MapLayerKind;

typedef struct MapLayer {
    MapLayerKind kind;
    HsimMaterial material;
    double height; /* Ground above this height over still water, in m, is in the layer. */
    const char *style;
    const char *label; /* NULL keeps it out of the legend. */
} MapLayer;

#define HILL " fill='#5c5a33' fill-opacity='.11' stroke='#5c5a33' stroke-opacity='.2'"

/* From the bottom up. */
static const MapLayer LAYERS[] = {
    {LAYER_HEIGHT, .height = -3, .style = " fill='#d9edf3'"},
    {LAYER_HEIGHT, .height = -1.5, .style = " fill='#e8f6f6'", "shallows"},
    {LAYER_MATERIAL, HSIM_MATERIAL_DEFAULT, 0, " fill='#dfe3c0' stroke='#8b9a8c'", "land"},
    {LAYER_MATERIAL, HSIM_MATERIAL_WATER, 0, " fill='#b3d4e6' stroke='#7fa9c0'", "wet ground"},
    {LAYER_MATERIAL, HSIM_MATERIAL_SAND, 0, " fill='#f3e6bf' stroke='#b9ab80'", "sand"},
    {LAYER_MATERIAL, HSIM_MATERIAL_ASPHALT, 0, " fill='#c5c8cc' stroke='#8d939a'", "asphalt"},
    {LAYER_MATERIAL, HSIM_MATERIAL_METAL, 0, " fill='#a9b7c6' stroke='#71808f'", "metal"},
    {LAYER_MATERIAL, HSIM_MATERIAL_ICE, 0, " fill='#ffffff' stroke='#8fc1d8'", "ice"},
    {LAYER_HEIGHT, .height = 2, .style = HILL},
    {LAYER_HEIGHT, .height = 5, .style = HILL},
    {LAYER_HEIGHT, .height = 10, .style = HILL},
    {LAYER_HEIGHT, .height = 20, .style = HILL},
    {LAYER_HEIGHT, .height = 40, .style = HILL},
    {LAYER_HEIGHT, .height = 80, .style = HILL},
    {LAYER_WALL, .style = " fill='#4b5560'", "wall"},
    {LAYER_DECK,
     .style = " fill='#7c8794' fill-opacity='.3' stroke='#4b5560' stroke-dasharray='3 2'",
     "overhead"},
    {LAYER_FLOAT, .style = FLOAT_STYLE},
    {LAYER_PLATFORM, .style = PLATFORM_STYLE},
};

typedef struct RasterNode {
    int column, row;
} RasterNode;

typedef struct LandRaster {
    const MapView *view;
    HsimWorld *world;
    double sea_level;
    bool has_floats, has_platforms;
    int columns, rows;
    uint32_t *layers; /* A bit for each layer that a node is in. */
    uint32_t *traced; /* Likewise, once the outline to the node's left has been drawn. */
} LandRaster;

/* What lies at a point, leaving out anything that bikes can pass under. */
typedef struct GroundColumn {
    HsimRayHit ground;
    bool covered;
} GroundColumn;

/* A ray that is refused, beyond the world's limit, is a miss. */
static HsimRayHit cast_at_any(const LandRaster *land, HsimVec3 from, HsimVec3 direction,
                              float distance)
{
    HsimRayHit hit = {0};
    hsim_ground_ray(land->world, &(HsimRay){from, direction, distance}, &hit);
    return hit;
}

/* Passes through floats and platforms, which have layers of their own. `direction` is a unit. */
static HsimRayHit cast(const LandRaster *land, HsimVec3 from, HsimVec3 direction, float distance)
{
    for (float passed = 0; passed < distance;) {
        const HsimVec3 origin = {from.x + direction.x * passed, from.y + direction.y * passed,
                                 from.z + direction.z * passed};
        HsimRayHit hit = cast_at_any(land, origin, direction, distance - passed);
        hit.distance += passed;
        if (!hit.hit || hit.kind == HSIM_GROUND_FIXED)
            return hit;
        passed = hit.distance + RAY_CLEARANCE_M;
    }
    return (HsimRayHit){0};
}

static HsimRayHit next_below(const LandRaster *land, HsimVec3 from)
{
    from.y -= RAY_CLEARANCE_M;
    return cast(land, from, (HsimVec3){0, -1, 0}, 2 * HSIM_WORLD_LIMIT_M);
}

static double ridden_height(const LandRaster *land, const HsimRayHit *ground)
{
    return ground->hit ? fmax((double)ground->position.y, land->sea_level) : land->sea_level;
}

static GroundColumn read_column(const LandRaster *land, SvgPoint point)
{
    const HsimRayHit top =
        next_below(land, view_place(land->view, point, (double)HSIM_WORLD_LIMIT_M));
    if (ridden_height(land, &top) < land->sea_level + (double)HEADROOM_M)
        return (GroundColumn){top, false};
    /* A solid sunk into a hill also has a face close below its top, but of another material. */
    const HsimRayHit underside = next_below(land, top.position);
    if (!underside.hit || underside.distance > MAX_DECK_M || underside.material != top.material)
        return (GroundColumn){top, false};
    const HsimRayHit floor = next_below(land, underside.position);
    const bool covered = (double)(underside.position.y - HEADROOM_M) > ridden_height(land, &floor);
    return (GroundColumn){covered ? floor : top, covered};
}

/* Looks sideways, because a wall or a door may be thinner than a cell. */
static bool is_beside_wall(const LandRaster *land, SvgPoint point, const HsimRayHit *ground,
                           HsimGroundKind kind)
{
    static const HsimVec3 DIRECTIONS[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    const HsimVec3 from =
        view_place(land->view, point, ridden_height(land, ground) + WALL_HEIGHT_M);
    for (size_t i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        const HsimRayHit hit =
            cast_at_any(land, from, DIRECTIONS[i], (float)(CELL_PX / land->view->scale));
        if (hit.hit && hit.kind == kind && fabsf(hit.normal.y) < WALL_NORMAL_Y)
            return true;
    }
    return false;
}

static bool is_topped_by(const LandRaster *land, SvgPoint point, HsimGroundKind kind)
{
    const HsimVec3 from = view_place(land->view, point, (double)HSIM_WORLD_LIMIT_M);
    const HsimRayHit top = cast_at_any(land, from, (HsimVec3){0, -1, 0}, 2 * HSIM_WORLD_LIMIT_M);
    return top.hit && top.kind == kind;
}

static bool is_in_layer(const LandRaster *land, SvgPoint point, const GroundColumn *column,
                        const MapLayer *layer)
{
    if (layer->kind == LAYER_WALL)
        return is_beside_wall(land, point, &column->ground, HSIM_GROUND_FIXED);
    if (layer->kind == LAYER_FLOAT)
        return land->has_floats && is_topped_by(land, point, HSIM_GROUND_FLOAT);
    if (layer->kind == LAYER_PLATFORM)
        return land->has_platforms &&
               (is_topped_by(land, point, HSIM_GROUND_PLATFORM) ||
                is_beside_wall(land, point, &column->ground, HSIM_GROUND_PLATFORM));
    if (layer->kind == LAYER_DECK)
        return column->covered;
    return column->ground.hit &&
           (double)column->ground.position.y > land->sea_level + layer->height &&
           (layer->kind == LAYER_HEIGHT || column->ground.material == layer->material);
}

static SvgPoint node_point(const LandRaster *land, RasterNode node)
{
    return (SvgPoint){land->view->box.x + (node.column - MARGIN_NODES) * CELL_PX,
                      land->view->box.y + (node.row - MARGIN_NODES) * CELL_PX};
}

static int node_index(const LandRaster *land, RasterNode node)
{
    return node.row * land->columns + node.column;
}

/* The outermost nodes stay in no layer. Returns the layers that were found. */
static uint32_t classify_nodes(const LandRaster *land)
{
    uint32_t found = 0;
    for (RasterNode node = {.row = 1}; node.row + 1 < land->rows; node.row++) {
        for (node.column = 1; node.column + 1 < land->columns; node.column++) {
            const SvgPoint point = node_point(land, node);
            const GroundColumn column = read_column(land, point);
            uint32_t *layers = &land->layers[node_index(land, node)];
            for (size_t i = 0; i < COUNT_OF(LAYERS); i++)
                *layers |= (uint32_t)is_in_layer(land, point, &column, &LAYERS[i]) << i;
            found |= *layers;
        }
    }
    return found;
}

static RasterNode beside(RasterNode node, RasterNode direction)
{
    return (RasterNode){node.column + direction.column, node.row + direction.row};
}

static bool node_is_in(const LandRaster *land, RasterNode node, size_t layer)
{
    return land->layers[node_index(land, node)] >> layer & 1;
}

/* Where the layer ends, between a node in it and the next in the direction `out`. */
static SvgPoint find_edge(const LandRaster *land, size_t layer, RasterNode node, RasterNode out)
{
    SvgPoint inside = node_point(land, node), outside = node_point(land, beside(node, out));
    for (int i = 0;; i++) {
        const SvgPoint middle = {(inside.x + outside.x) / 2, (inside.y + outside.y) / 2};
        if (i == BISECTIONS)
            return middle;
        const GroundColumn column = read_column(land, middle);
        *(is_in_layer(land, middle, &column, &LAYERS[layer]) ? &inside : &outside) = middle;
    }
}

/* Traces the contour that passes to the left of `node`, by marching squares. */
static void trace_outline(const LandRaster *land, PathWriter *path, size_t layer, RasterNode node)
{
    RasterNode out = {-1, 0};
    const SvgPoint start = find_edge(land, layer, node, out);
    path_move_to(path, start);
    while (out.column != -1 || !(land->traced[node_index(land, node)] >> layer & 1)) {
        if (out.column == -1)
            land->traced[node_index(land, node)] |= 1u << layer;
        const RasterNode along = {-out.row, out.column};
        const RasterNode ahead = beside(node, along), corner = beside(ahead, out);
        if (node_is_in(land, corner, layer)) {
            node = corner;
            out = (RasterNode){-along.column, -along.row};
        } else if (node_is_in(land, ahead, layer)) {
            node = ahead;
        } else {
            out = along;
        }
        path_line_to(path, find_edge(land, layer, node, out));
    }
}

static void draw_layer(FILE *file, const LandRaster *land, size_t layer)
{
    PathWriter path = path_begin(file);
    for (int i = 1; i < land->columns * land->rows; i++)
        if ((land->layers[i] & ~land->layers[i - 1] & ~land->traced[i]) >> layer & 1)
            trace_outline(land, &path, layer, (RasterNode){i % land->columns, i / land->columns});
    path_end(&path, "%s", LAYERS[layer].style);
}

uint32_t draw_land(FILE *file, const MapView *view, const HsimTrack *track)
{
    const HsimTrackInfo *info = hsim_track_info(track);
    if (info->triangle_count + info->float_count + info->def.platform_count == 0)
        return 0;
    WorldSettings settings = default_world_settings();
    settings.track = track;
    LandRaster land = {
        .view = view,
        .world = create_world(&settings, hsim_world_def()),
        .sea_level = info->def.sea.level,
        .has_floats = info->float_count > 0,
        .has_platforms = info->def.platform_count > 0,
        .columns = (int)ceil(view->box.width / CELL_PX) + 1 + 2 * MARGIN_NODES,
        .rows = (int)ceil(view->box.height / CELL_PX) + 1 + 2 * MARGIN_NODES,
    };
    const size_t node_count = (size_t)land.columns * (size_t)land.rows;
    land.layers = allocate(node_count, sizeof *land.layers);
    land.traced = allocate(node_count, sizeof *land.traced);
    const uint32_t found = classify_nodes(&land);
    fputs("<g class='land' fill-rule='evenodd' stroke-width='.8'>\n", file);
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++)
        if (found >> i & 1)
            draw_layer(file, &land, i);
    fputs("</g>\n", file);
    free(land.traced);
    free(land.layers);
    hsim_world_destroy(land.world);
    return found;
}

void legend_land(Legend *legend, uint32_t layers)
{
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++) {
        if (!(layers >> i & 1) || !LAYERS[i].label)
            continue;
        const SvgPoint at = legend_add(legend, LAYERS[i].label);
        const double height = LAYERS[i].kind == LAYER_WALL ? 3 : 12;
        svg_rect(legend->file, (SvgRect){at.x - 10, at.y - height / 2, 20, height},
                 LAYERS[i].style);
    }
}
