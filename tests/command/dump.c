/* mote dump, and through it the playback options. */
#include "shell.h"

#define HEADER "emitter,id,age,life,x,y,z,vx,vy,vz,width,height,depth,angle,rx,ry,rz,r,g,b,a,mass,radius,frame\n"

static int alive(const char *options) {
    return (int)strtol(run(0, "mote dump a.mote.json %s > rows && wc -l < rows", options).out, NULL, 10) - 1;
}

/* Columns are counted from 1, and may be a range. */
static const char *columns(const char *which, const char *options) {
    return run(0, "mote dump a.mote.json %s > rows && tail -n +2 rows | cut -d, -f%s", options, which).out;
}

TEST(each_value_has_its_column) {
    save_effect(
        "{name: 'a, \"b\"', " ONE_BIRTH ", init: [{type: 'life', value: 9}, {type: 'mass', value: 21},"
        "{type: 'position', zone: {type: 'point', center: [1, 2, 3]}}, {type: 'velocity', value: [4, 5, -6]},"
        "{type: 'size', value: [7, 8, 9]}, {type: 'angle', value: 400}, {type: 'rotation', value: [11, 12, 13]},"
        "{type: 'color', value: [0.1, 0.2, 0.3]}, {type: 'radius', value: 22}, {type: 'frame', value: 23}],"
        "update: [{type: 'scale', value: 2}, {type: 'fade', value: 0.5}]}, {" ONE_BIRTH "}",
        "");
    const char *wanted = HEADER "\"a, \"\"b\"\"\",0,0,9,1,2,3,4,5,-6,14,16,18,400,11,12,13,0.1,0.2,0.3,0.5,21,22,23\n"
                                "emitter2,0,0,inf,0,0,0,0,0,0,1,1,1,0,0,0,0,1,1,1,1,1,0,0\n";
    assert_string_equal(run(0, "mote dump a.mote.json --time 0").out, wanted);
    run(0, "mote dump a.mote.json --time 0 -o a.csv");
    assert_string_equal(load("a.csv", NULL), wanted);
}

TEST(a_name_is_never_a_spreadsheets_formula) {
    save_effect("{name: '=1+1', " ONE_BIRTH "}", "");
    assert_string_equal(columns("1", "--time 0"), "'=1+1\n");
}

TEST(time_ends_exactly_where_it_is_asked_to) {
    save_effect("{emit: {bursts: [{time: 0, count: 1}, {time: 7.3, count: 1}]}}", "");
    static const char *const rates[] = {"0.2", "7", "60", "144"};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        assert_string_equal(columns("3", text("--time 7.3 --fps %s", rates[i])), "7.3\n0\n");
    }
}

TEST(an_ended_effect_has_only_a_header) {
    save_effect("{" ONE_BIRTH ", init: [{type: 'life', value: 1}]}", "");
    assert_string_equal(run(0, "mote dump a.mote.json --time 10000000 --fps 1000").out, HEADER);
}

TEST(the_moment_is_the_previews_or_one_that_shows) {
    save_effect("{emit: {rate: 10, delay: 20}}", "");
    assert_true(alive("") > 10);
    assert_int_equal(alive("--set preview.time=21"), 10);
}

TEST(parameters_change_on_time_and_in_order) {
    save_effect("{emit: {rate: 'flow'}, update: [{type: 'tint', value: 'glow'}],"
                "init: [{type: 'velocity', value: 'push'}]}",
                "parameters: {flow: 1000, glow: '#ffffff', push: [0, 0, 0]}");
    assert_int_equal(alive("--time 1 --param flow=20"), 20);
    assert_int_equal(alive("--time 1 --fps 2 --param flow=100@0.9 --param flow=5@0.123 --param flow=0@0.123"), 133);
    assert_string_equal(columns("8-10,18-20", "--time 1 --param flow=1 --param 'push=[1,2,3]' --param glow=#f00@1"),
                        "1,2,3,1,0,0\n");
    assert_string_equal(columns("8-10,18-20", "--time 1 --param flow=1@0 --param push=4@0.1 --param \"glow='#00f'\""),
                        "4,4,4,0,0,1\n");
    assert_contains(run(1, "mote dump a.mote.json --param folw=1").err, "\"flow\"");
    assert_contains(run(1, "mote dump a.mote.json --param 'flow=[1,2,3]'").err, "one number");
}

TEST(a_parameter_from_the_start_reaches_bursts_and_prewarm) {
    save_effect("{emit: {rate: 'flow', bursts: [{time: 0, count: 'flow'}]}}", "parameters: {flow: 1}");
    assert_int_equal(alive("--time 0 --param flow=7@0"), 7);
    assert_int_equal(alive("--time 0 --set prewarm=2 --param flow=7"), 21);
    assert_int_equal(alive("--time 0 --set prewarm=2 --param flow=7@0"), 3);
}

TEST(set_edits_the_document) {
    save_effect("{name: 'a', emit: {rate: 10}, init: [{type: 'color', value: '#fff'}]}", "");
    assert_int_equal(alive("--time 1 --set emitters.a.emit.rate=70 --set emitters.0.emit.duration=0.5"), 35);
    assert_string_equal(
        columns("1,18-20", "--time 0.1 --set emitters.a.init.0.value=#0f0 --set 'emitters.a.name=b\\c'"),
        "b\\c,0,1,0\n");
    assert_contains(run(1, "mote dump a.mote.json --set emitters.b.emit.rate=1").err, "--set emitters.b.emit.rate=1: ");
    assert_contains(run(1, "mote dump a.mote.json --set 'emitters.a.emit={rate'").err, "--set");
    assert_contains(run(1, "mote dump a.mote.json --set emitters.a.emit.rtae=1").err, "\"rate\"");
}

TEST(endless_spares_a_duration_that_loops) {
    save_effect("{emit: {rate: 10, Duration: 1}}, {emit: {bursts: [{time: 0, count: 100}], duration: 1, loop: true}}",
                "");
    assert_int_equal(alive("--time 2.5"), 310);
    assert_int_equal(alive("--time 2.5 --endless"), 325);
}

TEST(the_seed_chooses_and_threads_do_not) {
    const char *first = run(0, "mote dump snow --time 0.2").out;
    assert_string_equal(first, run(0, "MOTE_SIMD=scalar mote dump snow --time 0.2 --seed 0 --threads 3").out);
    assert_string_not_equal(first, run(0, "mote dump snow --time 0.2 --seed 4294967295").out);
}

TEST(a_path_keeps_its_corners_and_jumps_at_any_rate) {
    save_effect("{emit: {per_distance: 1}}", "preview: {path: [[0, [5, 0, 0]], [0.25, [7, 0, 0]], [0.5, [7, 2, 0]],"
                                             "[0.5, [50, 0, 0]], [0.75, [51, 0, 0]]]}");
    assert_string_equal(columns("5,6", "--time 2 --fps 1"), "5.5,0\n6.5,0\n7,0.5\n7,1.5\n50.5,0\n");
    assert_int_equal(alive("--time 2 --fps 7"), 5);
}

TEST(the_size_gives_the_cameras_aspect_before_any_birth) {
    save_effect("{emit: {bursts: [{time: 0, count: 999}]}, init: [{type: 'position', zone: {type: 'screen'}}]}",
                "preview: {" FLAT_CAMERA "}");
    const char *widest = run(0, "mote dump a.mote.json --time 0 --size 30x10 | cut -d, -f5 | sort -g | tail -n 1").out;
    assert_near(strtod(widest, NULL), 95, 1);
}

TEST(a_huge_rate_into_a_small_emitter_finishes) {
    save_effect("{emit: {rate: 1e8}, capacity: 50}", "");
    assert_int_equal(alive("--time 60"), 50);
}

TEST(an_outside_reader_opens_the_point_cloud) {
    save_effect("{emit: {bursts: [{time: 0, count: 2}]}, init: [{type: 'velocity', value: ['id + 1', 2, 3]},"
                "{type: 'color', value: '#ff0033'}]}, {" ONE_BIRTH ", init: [{type: 'velocity', value: -4}]}",
                "");
    run(0, "mote dump a.mote.json --time 1 -o a.ply && assimp dump a.ply a.xml -r");
    const char *read = run(0, "tr -s ' \\t\\n' ' ' < a.xml | sed 's/\\.000000//g; s/00000//g'").out;
    assert_contains(read, "> 1 2 3 2 2 3 -4 -4 -4 </Positions>");
    assert_contains(read, "> 1 0 0.2 1 1 0 0.2 1 1 1 1 1 </Colors>");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(each_value_has_its_column),
        IN_FOLDER(a_name_is_never_a_spreadsheets_formula),
        IN_FOLDER(time_ends_exactly_where_it_is_asked_to),
        IN_FOLDER(an_ended_effect_has_only_a_header),
        IN_FOLDER(the_moment_is_the_previews_or_one_that_shows),
        IN_FOLDER(parameters_change_on_time_and_in_order),
        IN_FOLDER(a_parameter_from_the_start_reaches_bursts_and_prewarm),
        IN_FOLDER(set_edits_the_document),
        IN_FOLDER(endless_spares_a_duration_that_loops),
        IN_FOLDER(the_seed_chooses_and_threads_do_not),
        IN_FOLDER(a_path_keeps_its_corners_and_jumps_at_any_rate),
        IN_FOLDER(the_size_gives_the_cameras_aspect_before_any_birth),
        IN_FOLDER(a_huge_rate_into_a_small_emitter_finishes),
        IN_FOLDER(an_outside_reader_opens_the_point_cloud),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
