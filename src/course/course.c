#include "course/course.h"

uint32_t hsim_course_find_pad(const Course *course, HsimVec3 point)
{
    for (uint32_t i = 0; i < course->pad_count; i++) {
        const Pad *pad = &course->pads[i];
        const HsimVec3 offset = vec_sub(point, pad->position);
        if (fabsf(vec_dot(offset, pad->axes.z)) <= pad->half_size.z &&
            fabsf(vec_dot(offset, pad->axes.x)) <= pad->half_size.x &&
            fabsf(vec_dot(offset, pad->axes.y)) <= pad->half_size.y)
            return i;
    }
    return NO_PAD;
}
