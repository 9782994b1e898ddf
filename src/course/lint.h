/* Checking the start and the gates of a course for faults that will spoil a race on it. */
#ifndef HSIM_COURSE_LINT_H
#define HSIM_COURSE_LINT_H

#include "course/course.h"
#include "course/line_index.h"
#include "course/notices.h"
#include "surface/land.h"

typedef struct CourseLint {
    const Course *course;
    const LineIndex *line;
    const Land *land;
    Notices *notices;
    HsimError *error;
} CourseLint;

/* Adds an HSIM_NOTICE_COURSE for each fault. Fails only for want of memory. */
HsimStatus hsim_course_lint(const CourseLint *lint);

#endif
