/* Files as people save them, and files that must be refused. */
#include "shell.h"

static const char snow[] = "{\n"
                           "  // neige l\xc3\xa9g\xc3\xa8re\n"
                           "  mote: 1,\n"
                           "  emitters: [{\n"
                           "    name: 'flakes',\n"
                           "    emit: { rate: 40.5, },\n"
                           "    init: [{ type: \"life\", value: { min: .5, max: 2 } }],\n"
                           "  }],\n"
                           "}\n";

TEST(ordinary_variations_change_nothing) {
    static const char *const filters[] = {
        "printf '\\357\\273\\277' | cat - a.json",
        "iconv -f UTF-8 -t UTF-16 a.json",
        "awk '{printf \"%s\\r\\n\", $0}' a.json",
        "tr '\\n' '\\r' < a.json",
        "tr ' ' '\\t' < a.json",
        "sed 's/40.5/\"40.5\"/; s/rate/Rate/; s/life/LIFE/' a.json",
    };
    save("a.json", snow);
    const char *wanted = run(0, "mote dump a.json --time 1").out;
    assert_contains(wanted, "flakes,39,");
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++) {
        assert_string_equal(run(0, "%s > b.json && mote dump b.json --time 1", filters[i]).out, wanted);
    }
    save("\xe9\x9b\xaa #1.json", snow);
    assert_string_equal(run(0, "mote dump '\xe9\x9b\xaa #1.json' --time 1").out, wanted);
    assert_string_equal(run(0, "cat a.json | mote dump /dev/stdin --time 1").out, wanted);
}

TEST(mistakes_are_placed_and_named) {
    static const char *const mistakes[][3] = {
        {"s/rate/rtae/", "b.json:6:13: error: ", "\"rate\""},
        {"s/life/lief/", "b.json:7:", "\"life\""},
        {"s/40.5/-1/", "b.json:6:", "rate"},
        {"s/40.5/1e12/", "b.json:6:", "rate"},
        {"s/40.5/NaN/", "b.json:6:", "finite"},
        {"s/40.5/\"flow\"/", "b.json:6:", "flow"},
        {"s/40.5,/1, rate: 2/", "b.json:6:", "rate"},
        {"s/min: .5/min: 5/", "b.json:7:", "min"},
        {"s/mote: 1/mote: 99/", "b.json:3:", "99"},
        {"d", "b.json:1:1: error: ", ""},
    };
    save("a.json", snow);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const char *message = run(1, "sed '%s' a.json > b.json; mote check b.json", mistakes[i][0]).err;
        assert_contains(message, mistakes[i][1]);
        assert_contains(message, mistakes[i][2]);
    }
}

TEST(check_tells_each_error_of_each_file_once) {
    save("good.json", snow);
    run(0, "sed 's/rate/rtae/; s/life/lief/' good.json > bad.json");
    outcome checked = run(1, "mote check bad.json absent.json good.json");
    assert_string_equal(checked.out, "good.json: ok\n");
    save("messages", checked.err);
    assert_string_equal(run(0, "grep ' error: ' messages | cut -d: -f1,2").out,
                        "bad.json:6\nbad.json:7\nabsent.json: error\n");
}

TEST(a_file_may_be_64_mib_and_no_more) {
    save("a.json", snow);
    run(0, "head -c %zu /dev/zero | tr '\\0' ' ' >> a.json && mote check a.json", ((size_t)64 << 20) - strlen(snow));
    assert_contains(run(1, "echo >> a.json; mote check a.json").err, "64 MiB");
    assert_contains(run(1, "mote check /dev/zero").err, "64 MiB");
    assert_contains(run(1, "mote check .").err, "directory");
}

TEST(a_file_hides_a_bundled_effect_and_a_folder_does_not) {
    save("rain", snow);
    assert_contains(run(0, "mote dump rain --time 1").out, "flakes,39,");
    assert_string_equal(run(0, "mote dump smoke").out, run(0, "mkdir smoke && mote dump smoke").out);
    assert_contains(run(1, "mote dump rain#drops").err, "#drops");
}

TEST(textures_lie_under_the_asset_root) {
    run(0, "mkdir effects art");
    save_picture("art/dot.png", (mote_image){1, 1, (uint8_t[]){255, 255, 255, 255}});
    save("effects/a.json", "{mote: 1, emitters: [{" ONE_BIRTH ", draw: {texture: '../art/dot.png'}}]}");
    assert_contains(run(1, "mote check effects/a.json").err, "--asset-root");
    run(0, "mote check effects/a.json --asset-root .");
    assert_contains(run(1, "cd effects && mote check a.json").err, "--asset-root");
    run(0, "cd effects && mote check a.json --asset-root ..");
    run(1, "mote check effects/a.json --asset-root effects");
}

TEST(output_never_replaces_the_effect_or_its_textures) {
    save_picture("dot.png", (mote_image){1, 1, (uint8_t[]){255, 255, 255, 255}});
    const char *effect = "{mote: 1, emitters: [{" ONE_BIRTH ", draw: {texture: 'dot.png'}}]}";
    save("fire.json", effect);
    assert_contains(run(1, "mote render fire.json -o fire.png --sheet 2x2 --size 8x8").err, "fire.json is part of");
    assert_contains(run(1, "mote render fire.json -o ./dot.png").err, "dot.png is part of");
    assert_string_equal(load("fire.json", NULL), effect);
    assert_int_equal(load_picture("dot.png").width, 1);
    assert_string_equal(folder_listing(), "dot.png fire.json ");
}

TEST(replacing_a_file_keeps_its_links_and_permissions) {
    run(0, "echo old > real.png && chmod 640 real.png && ln -s real.png link.png");
    run(0, "mote render snow --size 8x8 -o link.png && test -L link.png");
    assert_int_equal(load_picture("real.png").width, 8);
    assert_contains(run(0, "ls -l real.png").out, "-rw-r-----");
    assert_contains(run(0, "umask 022 && mote render snow --size 8x8 -o new.png && ls -l new.png").out, "-rw-r--r--");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(ordinary_variations_change_nothing),
        IN_FOLDER(mistakes_are_placed_and_named),
        IN_FOLDER(check_tells_each_error_of_each_file_once),
        IN_FOLDER(a_file_may_be_64_mib_and_no_more),
        IN_FOLDER(a_file_hides_a_bundled_effect_and_a_folder_does_not),
        IN_FOLDER(textures_lie_under_the_asset_root),
        IN_FOLDER(output_never_replaces_the_effect_or_its_textures),
        IN_FOLDER(replacing_a_file_keeps_its_links_and_permissions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
