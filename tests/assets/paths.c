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

static const char *const scratch_files[] = {"fx/near.png", "far.png", "fx/to_far.png", "to_fx", "fx/pipe.png", "fx"};
static char scratch[] = "asset-paths-XXXXXX";

static int enter_scratch(__attribute__((unused)) void **state) {
    if (!mkdtemp(scratch) || chdir(scratch) || mkdir("fx", 0700)) return -1;
    write_image("fx/near.png");
    write_image("far.png");
    return symlink("../far.png", "fx/to_far.png") || symlink("fx", "to_fx") || mkfifo("fx/pipe.png", 0600);
}

static int leave_scratch(__attribute__((unused)) void **state) {
    for (int i = 0; i < COUNT_OF(scratch_files); i++) (void)remove(scratch_files[i]);
    return chdir("..") || rmdir(scratch);
}

TEST(real_files_are_judged_by_where_their_links_lead) {
    fixture f;
    begin(&f, "");
    f.options.read_file = NULL;
    f.assets.effect_path = "to_fx/a.mote.json";
    assert_int_equal(image_of(&f, "near.png")->width, 3);
    assert_ptr_equal(image_of(&f, "..\\fx\\near.png"), image_of(&f, "near.png"));
    assert_image_refused(&f, "to_far.png", "--asset-root");
    assert_image_refused(&f, "../far.png", "--asset-root");
    assert_image_refused(&f, "../absent.png", "--asset-root");
    assert_image_refused(&f, "absent.png", "cannot read \"to_fx/absent.png\": no such file");
    assert_int_equal(f.error.status, MOTE_ERROR_FILE);
    assert_image_refused(&f, "pipe.png", "not a regular file");
    assert_image_refused(&f, ".", "a folder");
    f.options.allow_working_folder = true;
    assert_ptr_equal(image_of(&f, "to_far.png"), image_of(&f, "../far.png"));
    end(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_paths_are_judged_by_their_text),
        cmocka_unit_test(empty_and_endless_paths_are_refused),
        cmocka_unit_test_setup_teardown(real_files_are_judged_by_where_their_links_lead, enter_scratch, leave_scratch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
