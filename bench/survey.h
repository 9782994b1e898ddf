/* The wide survey: every public function, on inputs that nobody tuned for. */
#ifndef HSIM_BENCH_SURVEY_H
#define HSIM_BENCH_SURVEY_H

#include <hoversim.h>

/* The name of table `index`; NULL past the last. */
const char *survey_name(size_t index);

/* Prints a Markdown table, with a line for each function and a column for each input. */
void print_survey(size_t index, HsimSimd simd);

#endif
