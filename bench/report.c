/* The results as a Markdown table, or as JSON. */
#include <stdio.h>

#include "rows.h"

#define LINE "| %-19s | %-8s | %8s | %-20s | %8s | %-15s | %-15s | %-6s |\n"

static double value_of(const BenchResults *results, const BenchRow *row)
{
    return row ? results->values[row - ROWS] : 0;
}

static CellText format_value(const BenchRow *row, double value)
{
    CellText cell = {""};
    if (value > 0 && row->measure == BYTES) {
        snprintf(cell.text, sizeof cell.text, "%.0f B", value);
    } else if (value > 0) {
        cell = format_time(value);
    }
    return cell;
}

/* What a target bounds, or the bound itself; blank for 0. */
static CellText format_score(const BenchTarget *target, double score)
{
    CellText cell = {""};
    if (score > 0 && target->bound == UNDER) {
        snprintf(cell.text, sizeof cell.text, "under %.16s",
                 format_value(find_row(target->row), score).text);
    } else if (score > 0) {
        snprintf(cell.text, sizeof cell.text, "%.3gx as %s", score,
                 target->bound == FASTER ? "fast" : "long");
    }
    return cell;
}

static double limit_for(const BenchTarget *target, HsimSimd simd)
{
    if (simd == HSIM_SIMD_AVX512 || target->bound == UNDER) {
        return target->avx512;
    }
    return simd == HSIM_SIMD_AVX2 ? target->avx2 : 0;
}

static const char *outcome(BoundKind bound, double score, double limit)
{
    if (score <= 0 || limit <= 0) {
        return "";
    }
    const bool met = bound == FASTER ? score >= limit : score <= limit;
    return met ? "met" : "missed";
}

static void print_line(const BenchResults *results, const BenchTarget *target)
{
    const BenchRow *row = find_row(target->row);
    const BenchRow *baseline = find_row(target->baseline);
    const double value = value_of(results, row);
    const double other = value_of(results, baseline);
    const double limit = limit_for(target, results->simd);
    const double ratio = other <= 0 ? 0 : target->bound == FASTER ? other / value : value / other;
    printf(LINE, row->name, row->per, format_value(row, value).text,
           target->baseline ? target->baseline : "", format_value(baseline, other).text,
           format_score(target, ratio).text, format_score(target, limit).text,
           outcome(target->bound, target->bound == UNDER ? value : ratio, limit));
}

void print_table(const BenchResults *results)
{
    printf("Vector unit: %s\n\n", hsim_simd_name(results->simd));
    printf(LINE, "row", "per", "cost", "baseline", "its cost", "ratio", "target", "result");
    printf(LINE, "---", "---", "---:", "---", "---:", "---", "---", "---");
    for (const BenchTarget *target = TARGETS; target->row; target++) {
        if (value_of(results, find_row(target->row)) > 0) {
            print_line(results, target);
        }
    }
    printf("\n");
}

static void print_members(const BenchResults *results, bool bytes)
{
    const char *separator = "";
    for (const BenchRow *row = ROWS; row->name; row++) {
        if (value_of(results, row) > 0 && (row->measure == BYTES) == bytes) {
            printf("%s\"%s\": %.*f", separator, row->name, bytes ? 0 : 2, value_of(results, row));
            separator = ", ";
        }
    }
}

void print_json(const BenchResults *results)
{
    printf("{\"simd\": \"%s\", \"rows\": {", hsim_simd_name(results->simd));
    print_members(results, false);
    printf("}, \"bytes\": {");
    print_members(results, true);
    printf("}}\n");
}
