/* Looking over a course for what will spoil a race on it. */
#ifndef HSIM_TRACK_SURVEY_H
#define HSIM_TRACK_SURVEY_H

#include "ground/ground.h"
#include "track/course.h"
#include "track/line_index.h"
#include "track/notices.h"

typedef struct Survey {
    const Course *course;
    const LineIndex *line;
    const Ground *ground;
    float sea_level;
    Notices *notices;
    HsimError *error;
} Survey;

/* Adds an HSIM_NOTICE_COURSE for each fault. Fails only for want of memory. */
HsimStatus hsim_survey_course(const Survey *survey);

#endif
