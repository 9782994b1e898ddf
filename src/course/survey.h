/* Looking over a course for what will spoil a race on it. */
#ifndef HSIM_COURSE_SURVEY_H
#define HSIM_COURSE_SURVEY_H

#include "course/course.h"
#include "course/line_index.h"
#include "course/notices.h"
#include "surface/land.h"

typedef struct Survey {
    const Course *course;
    const LineIndex *line;
    const Land *land;
    Notices *notices;
    HsimError *error;
} Survey;

/* Adds an HSIM_NOTICE_COURSE for each fault. Fails only for want of memory. */
HsimStatus hsim_survey_course(const Survey *survey);

#endif
