/* Runs the rows that the command line selects. */
#include "report.h"

#include <fnmatch.h>
#include <getopt.h>
#include <stdlib.h>

extern const bench_row engine_rows[], sort_rows[], raster_rows[];

static const bench_row *const lists[] = {
    engine_rows,
    sort_rows,
#ifdef WITH_RENDERERS
    raster_rows,
#endif
};

enum { MOST_ROWS = 128 };

static const char usage[] = "usage: mote_bench [OPTION...] [ROW...]\n"
                            "Runs every row, or those named. A name may hold wildcards, as 'fountain*'.\n"
                            "  --list        print the rows' names, and run nothing\n"
                            "  --seconds S   time each row for about this long (2)\n"
                            "  --cpu-time    read CPU time, which is steadier on a busy machine but hides threads\n";

static bool is_named(const bench_row *row, char **names, int name_count) {
    for (int i = 0; i < name_count; i++) {
        if (fnmatch(names[i], row->name, 0) == 0) return true;
    }
    return name_count == 0;
}

static int select_rows(char **names, int name_count, const bench_row **rows) {
    int count = 0;
    for (size_t list = 0; list < sizeof lists / sizeof(const bench_row *); list++) {
        for (const bench_row *row = lists[list]; row->name && count < MOST_ROWS; row++) {
            if (is_named(row, names, name_count)) rows[count++] = row;
        }
    }
    return count;
}

int main(int count, char **arguments) {
    static const struct option options[] = {
        {"list", no_argument, NULL, 'l'},
        {"seconds", required_argument, NULL, 's'},
        {"cpu-time", no_argument, NULL, 'c'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    bench_settings settings = {.seconds = 2};
    bool listing = false;
    for (int option; (option = getopt_long(count, arguments, "", options, NULL)) != -1;) {
        switch (option) {
        case 'l': listing = true; break;
        case 's': settings.seconds = strtod(optarg, NULL); break;
        case 'c': settings.cpu_time = true; break;
        case 'h': fputs(usage, stdout); return 0;
        default: fputs(usage, stderr); return 2;
        }
    }
    if (!(settings.seconds > 0)) bench_fail("--seconds takes a number above 0");

    const bench_row *rows[MOST_ROWS];
    for (int i = optind; i < count; i++) {
        if (!select_rows(arguments + i, 1, rows)) bench_fail("no row is named '%s': see --list", arguments[i]);
    }
    int row_count = select_rows(arguments + optind, count - optind, rows);
    if (listing) {
        for (int i = 0; i < row_count; i++) printf("%-24s %s\n", rows[i]->name, rows[i]->work);
        return 0;
    }

    report_heading(stdout);
    for (int i = 0; i < row_count; i++) {
        bench_result result = bench_measure(rows[i], &settings);
        report_row(stdout, &result);
    }
    return 0;
}
