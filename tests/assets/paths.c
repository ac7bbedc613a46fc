#include "fixture.h"

#include <sys/stat.h>
#include <unistd.h>

TEST(a_hosts_paths_are_judged_by_their_text) {
    static const struct {
        const char *effect, *root, *source, *path; /* with no path, it is refused */
    } cases[] = {
        {"game/fx/a", NULL, "art\\b.png", "game/fx/art/b.png"},
        {"game\\fx\\a", NULL, "./x//../b.png", "game/fx/b.png"},
        {"game/fx/a", NULL, "../fx/..b.png", "game/fx/..b.png"},
        {"game/fx/a", NULL, "../b.png", NULL},
        {"game/fx/a", NULL, "..\\fx2\\b.png", NULL},
        {"game/fx/a", "game/", "../b.png", "game/b.png"},
        {"game/fx/a", ".", "../../b.png", "b.png"},
        {"game/fx/a", ".", "../../../b.png", NULL},
        {"game/fx/a", "other", "b.png", NULL},
        {NULL, NULL, "b.png", "b.png"},
        {NULL, NULL, "x/../../b.png", NULL},
        {NULL, NULL, "/b.png", NULL},
        {NULL, NULL, "C:\\b.png", NULL},
        {NULL, NULL, "\\\\share\\b.png", NULL},
        {NULL, NULL, "https://example.invalid/b.png", NULL},
        {NULL, NULL, "file:///b.png", NULL},
        {"../a", NULL, "b.png", "../b.png"},
        {"../a", NULL, "../b.png", NULL},
        {"/fx/a", NULL, "/fx/b.png", "/fx/b.png"},
        {"/fx/a", "/", "../../b.png", "/b.png"},
        {"pack://fx/a", NULL, "b.png", "pack://fx/b.png"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture f;
        begin(&f, "1x1");
        f.assets.effect_path = cases[i].effect;
        f.options.asset_root = cases[i].root;
        if (cases[i].path) {
            image_of(&f, cases[i].source);
        } else {
            assert_image_refused(&f, cases[i].source, "--asset-root");
        }
        assert_string_equal(f.path, cases[i].path ? cases[i].path : "");
        end(&f);
    }
}

TEST(empty_and_endless_paths_are_refused) {
    char source[5000] = "";
    fixture f;
    begin(&f, "1x1");
    assert_image_refused(&f, source, "from 1 to 4095 bytes");
    memset(source, 'a', sizeof source - 1);
    assert_image_refused(&f, source, "from 1 to 4095 bytes");
    end(&f);
}

static void write_image(const char *path) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs("3x2", file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static char scratch[] = "asset-paths-XXXXXX";
static const char *const links[][2] = {
    {"to_fx", "fx"},
    {"fx/to_far.png", "../far.png"},
    {"fx/to_absent.png", "../absent.png"},
    {"fx/up", ".."},
    {"fx/circle.png", "circle.png"},
    {"fx/to_lost.png", "lost.png"},
    {"fx/by_other.png", "../fx2/../fx/near.png"},
    {"fx/by_absent.png", "../absent/../fx/near.png"},
};

static int enter_scratch(__attribute__((unused)) void **state) {
    if (!mkdtemp(scratch) || chdir(scratch) || mkdir("fx", 0700) || mkdir("fx2", 0700)) return -1;
    write_image("fx/near.png");
    write_image("far.png");
    for (int i = 0; i < COUNT_OF(links); i++) assert_int_equal(symlink(links[i][1], links[i][0]), 0);
    return mkfifo("fx/pipe.png", 0600);
}

static int leave_scratch(__attribute__((unused)) void **state) {
    static const char *const files[] = {"fx/near.png", "far.png", "fx/pipe.png", "fx", "fx2"};
    for (int i = 0; i < COUNT_OF(links); i++) (void)remove(links[i][0]);
    for (int i = 0; i < COUNT_OF(files); i++) (void)remove(files[i]);
    return chdir("..") || rmdir(scratch);
}

static void note_path(void *user, const char *path) {
    fixture *f = user;
    (void)snprintf(f->path, sizeof f->path, "%s", path);
}

static void begin_on_disk(fixture *f, const char *effect_path) {
    begin(f, "");
    f->options.read_file = NULL;
    f->options.on_file = note_path;
    f->assets.effect_path = effect_path;
}

TEST(real_files_are_judged_by_where_their_links_lead) {
    fixture f;
    begin_on_disk(&f, "to_fx/a.mote.json");
    assert_int_equal(image_of(&f, "near.png")->width, 3);
    assert_ptr_equal(image_of(&f, "..\\fx\\near.png"), image_of(&f, "near.png"));
    assert_ptr_equal(image_of(&f, "up/to_fx/near.png"), image_of(&f, "near.png"));
    char absolute[PATH_SIZE];
    assert_non_null(realpath("fx/near.png", absolute));
    assert_ptr_equal(image_of(&f, absolute), image_of(&f, "near.png"));
    assert_image_refused(&f, "circle.png", "circle.png");
    assert_image_refused(&f, "to_lost.png", "no such file");
    assert_image_refused(&f, "absent.png", "cannot read \"to_fx/absent.png\": no such file");
    assert_int_equal(f.error.status, MOTE_ERROR_FILE);
    assert_image_refused(&f, "pipe.png", "not a regular file");
    assert_image_refused(&f, ".", "a folder");
    f.options.allow_working_folder = true;
    assert_ptr_equal(image_of(&f, "to_far.png"), image_of(&f, "../far.png"));
    end(&f);
}

TEST(the_answer_does_not_tell_what_exists_outside) {
    static const char *const outside[] = {"../far.png",    "../absent.png", "to_far.png",   "to_absent.png",
                                          "up/far.png",    "up/absent.png", "up/far.png/x", "../fx2/absent.png",
                                          "//share/x.png", "/dev/null"};
    static const char *const detours[] = {"../fx2/../fx/near.png", "../absent/../fx/near.png", "by_other.png",
                                          "by_absent.png"};
    for (int i = 0; i < COUNT_OF(outside) + COUNT_OF(detours); i++) {
        fixture f;
        begin_on_disk(&f, "fx/a.mote.json");
        if (i < COUNT_OF(outside)) {
            assert_image_refused(&f, outside[i], "lies outside the asset root \"fx/\"");
            assert_contains(f.error.message, "--asset-root");
            assert_string_equal(f.path, "");
        } else {
            assert_int_equal(image_of(&f, detours[i - COUNT_OF(outside)])->width, 3);
        }
        end(&f);
    }
}

TEST(text_from_no_file_reads_nothing_until_it_is_given_a_root) {
    const char *text = "{mote: 1, emitters: [{emit: {rate: 1}, draw: {texture: 'fx/near.png'}}]}";
    mote_effect_options options = {.decode_image = decode_size};
    mote_error error;
    assert_null(mote_effect_parse(text, &options, &error));
    assert_contains(error.message, "asset_root");
    options.asset_root = "fx";
    mote_effect *effect = mote_effect_parse(text, &options, &error);
    assert_non_null(effect);
    mote_effect_release(effect);
}

TEST(a_failed_load_tells_which_file_to_watch) {
    fixture f;
    begin_on_disk(&f, "fx/a.mote.json");
    assert_image_refused(&f, "art\\absent.png", "no such file");
    assert_string_equal(f.path, "fx/art/absent.png");
    end(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_paths_are_judged_by_their_text),
        cmocka_unit_test(empty_and_endless_paths_are_refused),
        cmocka_unit_test(real_files_are_judged_by_where_their_links_lead),
        cmocka_unit_test(the_answer_does_not_tell_what_exists_outside),
        cmocka_unit_test(text_from_no_file_reads_nothing_until_it_is_given_a_root),
        cmocka_unit_test(a_failed_load_tells_which_file_to_watch),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
