#include "report.h"

#define COLUMNS "| %-22s | %-38s | %-32s | %-30s | %-16s | %-18s | %-22s | %-5s |\n"

enum { CELL = 96 };

void report_heading(FILE *file) {
    fprintf(file, COLUMNS, "row", "work", "measured", "against", "ratio", "goal", "frame, median / worst", "bytes");
    fprintf(file, COLUMNS, "---", "---", "---", "---", "---", "---", "---", "---");
}

static void describe_side(char *cell, const bench_row *row, const bench_side *side, const bench_timing *timing) {
    int decimals = timing->cost < 1 ? 3 : timing->cost < 10 ? 2 : timing->cost < 100 ? 1 : 0;
    snprintf(cell, CELL, "%s: %.*f %s", side->label, decimals, timing->cost, row->item ? "ns" : "ms");
}

void report_row(FILE *file, const bench_result *result) {
    const bench_row *row = result->row;
    char work[CELL], subject[CELL], reference[CELL], ratio[CELL], goal[CELL] = "", frame[CELL], bytes[CELL] = "";
    snprintf(work, CELL, "%s; each %s", row->work, row->item ? row->item : "frame");
    describe_side(subject, row, &row->subject, &result->subject);
    describe_side(reference, row, &row->reference, &result->reference);

    double share = result->subject.cost / result->reference.cost;
    if (row->faster > 0) {
        snprintf(ratio, CELL, "%.2fx as fast", 1 / share);
        snprintf(goal, CELL, "%gx or more%s", row->faster, 1 / share >= row->faster ? "" : ": missed");
    } else {
        snprintf(ratio, CELL, "%.3gx the cost", share);
        if (row->within > 0) snprintf(goal, CELL, "%gx or less%s", row->within, share <= row->within ? "" : ": missed");
    }
    snprintf(frame, CELL, "%.3g / %.3g ms", result->subject.median_ms, result->subject.worst_ms);
    if (result->subject.bytes > 0) snprintf(bytes, CELL, "%.0f", result->subject.bytes);
    fprintf(file, COLUMNS, row->name, work, subject, reference, ratio, goal, frame, bytes);
    fflush(file);
}
