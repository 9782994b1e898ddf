/* The results as a Markdown table, or as JSON. */
#include <stdio.h>

#include "rows.h"

#define LINE "| %-19s | %-8s | %8s | %-20s | %8s | %-15s | %-15s | %-6s |\n"

static double value_of(const Results *results, const Row *row)
{
    return row ? results->values[row - ROWS] : 0;
}

static Figure value_figure(const Row *row, double value)
{
    Figure figure = {""};
    if (value > 0 && row->measure == BYTES) {
        snprintf(figure.text, sizeof figure.text, "%.0f B", value);
    } else if (value > 0) {
        figure = time_figure(value);
    }
    return figure;
}

/* What a target bounds, or the bound itself; blank for 0. */
static Figure score_figure(const Target *target, double score)
{
    Figure figure = {""};
    if (score > 0 && target->bound == UNDER) {
        snprintf(figure.text, sizeof figure.text, "under %.16s",
                 value_figure(find_row(target->row), score).text);
    } else if (score > 0) {
        snprintf(figure.text, sizeof figure.text, "%.3gx as %s", score,
                 target->bound == FASTER ? "fast" : "long");
    }
    return figure;
}

static double limit_for(const Target *target, HsimSimd simd)
{
    if (simd == HSIM_SIMD_AVX512 || target->bound == UNDER) {
        return target->avx512;
    }
    return simd == HSIM_SIMD_AVX2 ? target->avx2 : 0;
}

static const char *verdict(Bound bound, double score, double limit)
{
    if (score <= 0 || limit <= 0) {
        return "";
    }
    const bool met = bound == FASTER ? score >= limit : score <= limit;
    return met ? "met" : "missed";
}

static void print_line(const Results *results, const Target *target)
{
    const Row *row = find_row(target->row);
    const Row *baseline = find_row(target->baseline);
    const double value = value_of(results, row);
    const double other = value_of(results, baseline);
    const double limit = limit_for(target, results->simd);
    const double ratio = other <= 0 ? 0 : target->bound == FASTER ? other / value : value / other;
    printf(LINE, row->name, row->per, value_figure(row, value).text,
           target->baseline ? target->baseline : "", value_figure(baseline, other).text,
           score_figure(target, ratio).text, score_figure(target, limit).text,
           verdict(target->bound, target->bound == UNDER ? value : ratio, limit));
}

void print_table(const Results *results)
{
    printf("Vector unit: %s\n\n", hsim_simd_name(results->simd));
    printf(LINE, "row", "per", "cost", "baseline", "its cost", "ratio", "target", "result");
    printf(LINE, "---", "---", "---:", "---", "---:", "---", "---", "---");
    for (const Target *target = TARGETS; target->row; target++) {
        if (value_of(results, find_row(target->row)) > 0) {
            print_line(results, target);
        }
    }
    printf("\n");
}

static void print_members(const Results *results, bool bytes)
{
    const char *separator = "";
    for (const Row *row = ROWS; row->name; row++) {
        if (value_of(results, row) > 0 && (row->measure == BYTES) == bytes) {
            printf("%s\"%s\": %.*f", separator, row->name, bytes ? 0 : 2, value_of(results, row));
            separator = ", ";
        }
    }
}

void print_json(const Results *results)
{
    printf("{\"simd\": \"%s\", \"rows\": {", hsim_simd_name(results->simd));
    print_members(results, false);
    printf("}, \"bytes\": {");
    print_members(results, true);
    printf("}}\n");
}
