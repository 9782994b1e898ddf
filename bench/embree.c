#include "embree.h"

#include <stdlib.h>
#include <string.h>

#include <embree3/rtcore.h>

/* Packets are fastest at the machine's own width. */
#ifdef HAVE_AVX512
#define PACKET 16
#define INTERSECT_PACKET rtcIntersect16
typedef struct RTCRayHit16 EmbreePacket;
#else
#define PACKET 8
#define INTERSECT_PACKET rtcIntersect8
typedef struct RTCRayHit8 EmbreePacket;
#endif

struct Embree {
    RTCDevice device;
    RTCScene scene;
};

/* Its best tree, and without the robust mode that would match the library's watertight edges. */
static Embree *embree_create(const HsimMesh *mesh)
{
    Embree *embree = allocate(1, sizeof *embree);
    embree->device = rtcNewDevice("threads=1,frequency_level=simd512");
    embree->scene = rtcNewScene(embree->device);
    RTCGeometry geometry = rtcNewGeometry(embree->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const size_t triangle_size = 3 * sizeof *mesh->indices;
    void *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                             sizeof(HsimVec3), mesh->vertex_count);
    void *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                            triangle_size, mesh->triangle_count);
    if (!vertices || !indices) {
        fail("Embree", "could not make a mesh");
    }
    memcpy(vertices, mesh->vertices, mesh->vertex_count * sizeof(HsimVec3));
    memcpy(indices, mesh->indices, mesh->triangle_count * triangle_size);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(embree->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcSetSceneBuildQuality(embree->scene, RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(embree->scene);
    return embree;
}

void embree_destroy(Embree *embree)
{
    if (embree) {
        rtcReleaseScene(embree->scene);
        rtcReleaseDevice(embree->device);
        free(embree);
    }
}

static RTCScene ground_of(BenchScene *scene)
{
    if (!scene->embree) {
        scene->embree = embree_create(&scene->terrain->mesh);
    }
    return scene->embree->scene;
}

size_t embree_rays(BenchScene *scene)
{
    RTCScene ground = ground_of(scene);
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t i = 0; i < scene->setup.points; i++) {
        const HsimRay *ray = &scene->rays[i];
        struct RTCRayHit cast;
        cast.ray = (struct RTCRay){
            .org_x = ray->origin.x,
            .org_y = ray->origin.y,
            .org_z = ray->origin.z,
            .dir_x = ray->direction.x,
            .dir_y = ray->direction.y,
            .dir_z = ray->direction.z,
            .tfar = ray->max_distance,
            .mask = ~0U,
        };
        cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(ground, &context, &cast);
        scene->hits[i].distance = cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? 0 : cast.ray.tfar;
    }
    return scene->setup.points;
}

size_t embree_packets(BenchScene *scene)
{
    RTCScene ground = ground_of(scene);
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    EmbreePacket cast = {0};
    _Alignas(64) int valid[PACKET];
    memset(valid, 0xFF, sizeof valid);
    memset(cast.ray.mask, 0xFF, sizeof cast.ray.mask);

    size_t first = 0;
    for (; first + PACKET <= scene->setup.points; first += PACKET) {
        for (size_t i = 0; i < PACKET; i++) {
            const HsimRay *ray = &scene->rays[first + i];
            cast.ray.org_x[i] = ray->origin.x;
            cast.ray.org_y[i] = ray->origin.y;
            cast.ray.org_z[i] = ray->origin.z;
            cast.ray.dir_x[i] = ray->direction.x;
            cast.ray.dir_y[i] = ray->direction.y;
            cast.ray.dir_z[i] = ray->direction.z;
            cast.ray.tfar[i] = ray->max_distance;
            cast.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        }
        INTERSECT_PACKET(valid, ground, &context, &cast);
        for (size_t i = 0; i < PACKET; i++) {
            scene->hits[first + i].distance =
                cast.hit.geomID[i] == RTC_INVALID_GEOMETRY_ID ? 0 : cast.ray.tfar[i];
        }
    }
    return first;
}
