#include "formats/values.h"

#include "course/course.h"

float hsim_read_size(Json object, const char *key)
{
    return (float)hsim_json_size(hsim_json_get(object, key), (double)MIN_COURSE_SIZE_M,
                                 (double)MAX_COURSE_SIZE_M);
}

HsimMaterial hsim_read_material(Json json)
{
    return json.item
               ? (HsimMaterial)hsim_json_choice(json, hsim_material_names, HSIM_MATERIAL_COUNT)
               : HSIM_MATERIAL_DEFAULT;
}
