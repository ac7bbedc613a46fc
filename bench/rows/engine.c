/* Step plus draw data, against the baselines and against itself. */
#include "sides/sides.h"

static const bench_scene fountain = {1, 100000};
static const bench_scene million = {1, 1000000};
static const bench_scene ten_million = {1, 10000000};
static const bench_scene two_threads = {1, 1000000, .threads = 2};
static const bench_scene storm = {1, 100000, .workload = "storm"};
static const bench_scene crowd = {1000, 100};
static const bench_scene trails = {1, 3000, .workload = "trails"};
static const bench_scene impacts = {290, 24, .workload = "impact", .plays = 10};

static const char *const on_scene[] = {"emitters.0.update.3.shape", "{type: 'host'}", NULL};
static const bench_scene storm_on_heights = {1, 100000, "storm", on_scene, add_hills_as_heights};
static const bench_scene storm_on_triangles = {1, 100000, "storm", on_scene, add_hills_as_triangles};

static const bench_scene playing = {1000, 100, .count_instances = true};
static const bench_scene empty = {1000, 0, .count_instances = true};
static const bench_scene stepping = {1000, 100, .count_instances = true, .step_only = true};
static const bench_scene paused = {1000, 100, .count_instances = true, .step_only = true, .paused = true};

/* Eight attractors in place of the fountain's behaviours, and no drawing, so that they are most of what is timed. */
#define EIGHT(module)                                                                                                  \
    "[" module("[3, 0, 0]") module("[-3, 1, 0]") module("[0, 2, 3]") module("[1, 3, -3]") module("[2, 4, 2]")          \
        module("[-2, 5, 1]") module("[4, 6, -2]") module("[-1, 7, -1]") "]"
#define BY_MODULE(center) "{type: 'attract', strength: 5, center: " center "},"
#define BY_FORMULA(center)                                                                                             \
    "{type: 'formula', code: 'velocity += (" center " - position) * (5 * dt / sqrt(dot(" center " - position, " center \
    " - position) + 0.01));'},"

static const char *const module_edits[] = {"emitters.0.update", EIGHT(BY_MODULE), NULL};
static const char *const formula_edits[] = {"emitters.0.update", EIGHT(BY_FORMULA), NULL};
static const bench_scene by_module = {1, 100000, .edits = module_edits, .step_only = true};
static const bench_scene by_formula = {1, 100000, .edits = formula_edits, .step_only = true};

// clang-format off
const bench_row engine_rows[] = {
    {"fountain", "fountain, 100,000", "particle",
     {"Mote", start_engine, &fountain}, {"plain loop", start_plain_loop, &fountain}, .faster = 7},
    {"million", "fountain, 1,000,000", "particle",
     {"Mote", start_engine, &million}, {"plain loop", start_plain_loop, &million}, .faster = 3.5},
    {"instances", "1,000 fountains of 100", NULL,
     {"Mote", start_engine, &crowd}, {"plain fountain", start_plain_loop, &fountain}, .faster = 5},
    {"storm", "storm, 100,000", NULL,
     {"Mote", start_engine, &storm}, {"plain fountain", start_plain_loop, &fountain}, .faster = 2.5},
    {"heightfield", "storm, 100,000", NULL,
     {"on 1,024 by 1,024 heights", start_engine, &storm_on_heights}, {"on a plane", start_engine, &storm}, .within = 1.5},
    {"mesh", "storm, 100,000", NULL,
     {"on 100,000 triangles", start_engine, &storm_on_triangles}, {"on a plane", start_engine, &storm}, .within = 4},
    {"trails", "3,000 trails of 32 points", NULL,
     {"Mote", start_engine, &trails}, {"plain fountain", start_plain_loop, &fountain}, .faster = 5},
    {"impacts", "an impact, ten times a frame", NULL,
     {"Mote", start_engine, &impacts}, {"plain fountain", start_plain_loop, &fountain}, .faster = 20},
    {"osg", "fountain, 100,000", "particle",
     {"Mote", start_engine, &fountain}, {"osgParticle", start_osg, &fountain}, .faster = 15},
    {"threads", "fountain, 1,000,000", "particle",
     {"two threads", start_engine, &two_threads}, {"one thread", start_engine, &million}, .faster = 1.6},
    {"formula", "8 attractors, step alone", "particle",
     {"formulas", start_engine, &by_formula}, {"modules", start_engine, &by_module}, .within = 2},
    {"limit", "fountain, 100,000", "particle",
     {"Mote", start_engine, &fountain}, {"streaming alone", start_stream, &fountain}},
    {"limit-million", "fountain, 1,000,000", "particle",
     {"Mote", start_engine, &million}, {"streaming alone", start_stream, &million}},
    {"ten-million", "fountain, 10,000,000", "particle",
     {"ten million", start_engine, &ten_million}, {"one million", start_engine, &million}},
    {"paused", "1,000 fountains, step alone", "instance",
     {"paused", start_engine, &paused}, {"playing 100", start_engine, &stepping}},
    {"empty", "1,000 fountains", "instance",
     {"empty", start_engine, &empty}, {"playing 100", start_engine, &playing}},
    {0},
};
// clang-format on
