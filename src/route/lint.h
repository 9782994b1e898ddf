/* Telling the maker of a track where its route cannot be ridden. */
#ifndef HSIM_ROUTE_LINT_H
#define HSIM_ROUTE_LINT_H

#include "course/notices.h"
#include "route/route.h"

/* Adds an HSIM_NOTICE_COURSE for each blocked leg. Fails only for want of memory. */
HsimStatus hsim_route_lint(const Route *route, Notices *notices, HsimError *error);

#endif
