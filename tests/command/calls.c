/* Help, wrong calls, and the small subcommands. */
#include "shell.h"

static const char *const subcommands[] = {"list", "new",    "check",  "render", "dump",
                                          "view", "import", "schema", "bench"};

TEST(every_subcommand_has_help_with_an_example) {
    const char *overview = run(0, "mote --help").out;
    for (size_t i = 0; i < sizeof subcommands / sizeof *subcommands; i++) {
        assert_contains(overview, text("\n  %s ", subcommands[i]));
        assert_contains(run(0, "mote %s --help", subcommands[i]).out, text("Example:\n  mote %s", subcommands[i]));
    }
    assert_string_equal(run(0, "mote help dump").out, run(0, "mote dump snow -h").out);
    assert_string_equal(run(0, "mote --version").out, "mote " MOTE_VERSION "\n");
    assert_contains(run(2, "mote").err, "Usage");
}

TEST(the_manual_is_current) {
    const char *advice = "echo 'build the target \"manual\"' >&2; exit 1";
    run(0, "mote_manual roff | cmp - '%s/app/mote.1' || { %s; }", MOTE_SOURCE_DIR, advice);
    run(0, "mote_manual markdown | cmp - '%s/docs/command.md' || { %s; }", MOTE_SOURCE_DIR, advice);
}

TEST(a_wrong_call_is_named_and_writes_nothing) {
    static const char *const calls[][2] = {
        {"rendre snow", "\"render\""},
        {"render snow", "-o OUT"},
        {"render -o a.png", "EFFECT"},
        {"render snow rain -o a.png", "\"rain\""},
        {"render snow -o a.png --sise 8x8", "\"--size\""},
        {"render snow -o a.png --size", "WIDTHxHEIGHT"},
        {"render snow -o a.png --size 0x0", "\"0x0\""},
        {"render snow -o a.png --size 16385x1", "16384"},
        {"render snow -o a.png --size 64", "WIDTHxHEIGHT"},
        {"render snow -o a.png --time -1", "--time"},
        {"render snow -o a.png --time nan", "--time"},
        {"render snow -o a.png --time 1,5", "\"1,5\""},
        {"render snow -o a.png --fps 0", "--fps"},
        {"render snow -o a.png --seed 4294967296", "4294967295"},
        {"render snow -o a.png --threads 0", "--threads"},
        {"render snow -o a.png --background red", "#rrggbb"},
        {"render snow -o a.png --alpha pre", "premultiplied"},
        {"render snow -o a.png --endless=yes", "no value"},
        {"render snow -o a.png --param wind", "NAME=VALUE"},
        {"render snow -o a.png --param wind=1@soon", "NAME=VALUE"},
        {"render snow -o a.png --param wind=Infinity", "NAME=VALUE"},
        {"render snow -o a.png --param 'wind=[1,2]'", "NAME=VALUE"},
        {"render snow -o a.png --set rate", "PATH=VALUE"},
        {"render snow -o a.png --loop", "still"},
        {"render snow -o a.jpg", ".webp"},
        {"render snow -o a.gif --fps 51", "50 fps"},
        {"render snow -o a.webp --sheet 2x2", "NAME.png"},
        {"render snow -o a.png --sheet 16x16", "20480 by 11520"},
        {"render snow -o a%d.mp4", "only PNG"},
        {"render snow -o a%d.png --frames 5:5", "A below B"},
        {"render snow -o a%d.png --duration 1 --frames 30:40", "0:30"},
        {"render snow -o a%d.png --duration 0.01", "no frames"},
        {"dump snow -o a.txt", ".ply"},
        {"dump snow --loop", "no option --loop"},
        {"list --json", "takes none"},
        {"check", "FILE"},
    };
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        outcome refused = run(2, "mote %s", calls[i][0]);
        assert_contains(refused.err, calls[i][1]);
        assert_string_equal(refused.out, "");
    }
    assert_string_equal(folder_listing(), "");
}

TEST(options_may_come_anywhere_and_in_either_form) {
    run(0, "mote new snow -o ./-snow");
    assert_string_equal(run(0, "mote dump --time=0.1 -- -snow").out, run(0, "mote dump snow --time 0.1").out);
}

TEST(an_instruction_set_can_be_forced) {
    assert_contains(run(0, "MOTE_SIMD=scalar mote bench snow --frames 1").out, "scalar");
    assert_contains(run(1, "MOTE_SIMD=mmx mote dump snow").err, "\"mmx\"");
    assert_contains(run(1, "MOTE_SIMD=%s mote dump snow", mote_simd_name(MOTE_SIMD_NEON) ? "sse2" : "neon").err,
                    "lacks");
}

TEST(every_bundled_effect_is_listed_described_and_faultless) {
    const char *names = run(0, "ls '%s/effects' | sed -n 's/.mote.json$//p' | LC_ALL=C sort", MOTE_SOURCE_DIR).out;
    assert_contains(names, "snow\n");
    assert_string_equal(run(0, "mote list | awk 'NF > 1 {print $1}'").out, names);
    assert_string_equal(run(0, "mote check $(mote list | cut -d' ' -f1)").err, "");
    assert_contains(run(1, "mote dump snwo").err, "\"snow\"");
}

TEST(new_copies_the_text_and_never_overwrites) {
    const char *original = load(MOTE_SOURCE_DIR "/effects/snow.mote.json", NULL);
    assert_string_equal(run(0, "mote new snow").out, original);
    run(0, "mote new snow -o mine.json && ln -s absent link.json");
    assert_contains(run(1, "mote new rain -o mine.json").err, "already exists");
    assert_contains(run(1, "mote new rain -o link.json").err, "already exists");
    assert_contains(run(1, "mote new rian").err, "\"rain\"");
    assert_string_equal(load("mine.json", NULL), original);
    assert_string_equal(folder_listing(), "link.json mine.json ");
}

static mote_document *parse(const char *json) {
    mote_document *document = mote_document_parse(json, strlen(json), NULL, NULL);
    if (!document) fail_with("this is not JSON: %s", json);
    return document;
}

TEST(the_schema_describes_emitters) {
    mote_document *schema = parse(run(0, "mote schema").out);
    assert_non_null(mote_document_find(schema, "properties.emitters"));
    mote_document_destroy(schema);
}

TEST(bench_reports_its_figures) {
    save_effect("{emit: {rate: 600}}", "");
    mote_document *engine = parse(run(0, "mote bench a.mote.json --frames 3 --threads 2 --json").out);
    assert_near(mote_document_find(engine, "particles")->number, 1820, 0);
    assert_near(mote_document_find(engine, "threads")->number, 2, 0);
    assert_true(mote_document_find(engine, "ns_per_particle")->number > 0);
    assert_true(mote_document_find(engine, "bytes_per_particle")->number > 4);
    assert_string_equal(mote_document_find(engine, "simd")->string, mote_simd_name(MOTE_SIMD_BEST));
    mote_document_destroy(engine);

    mote_document *raster =
        parse(run(0, "mote bench a.mote.json --frames 1 --time 0 --raster --size 32x32 --json").out);
    assert_near(mote_document_find(raster, "particles")->number, 10, 0);
    assert_true(mote_document_find(raster, "ms_per_frame")->number > 0);
    mote_document_destroy(raster);

    outcome idle = run(
        0, "mote bench a.mote.json --frames 1 --set emitters.0.emit.duration=1 --set emitters.0.emit.rate=0 --json");
    assert_contains(idle.err, "no particle was alive");
    mote_document_destroy(parse(idle.out));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(every_subcommand_has_help_with_an_example),
        IN_FOLDER(the_manual_is_current),
        IN_FOLDER(a_wrong_call_is_named_and_writes_nothing),
        IN_FOLDER(options_may_come_anywhere_and_in_either_form),
        IN_FOLDER(an_instruction_set_can_be_forced),
        IN_FOLDER(every_bundled_effect_is_listed_described_and_faultless),
        IN_FOLDER(new_copies_the_text_and_never_overwrites),
        IN_FOLDER(the_schema_describes_emitters),
        IN_FOLDER(bench_reports_its_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
