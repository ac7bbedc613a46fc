#include "fixture.h"

#define TRIANGLE "v 0 0 0\nv 2 0 0\nv 0 2 0\n"

static uint64_t id_of(const char *text, size_t size) {
    fixture f;
    begin(&f, text);
    f.size = size;
    uint64_t id = mesh_of(&f, "a.obj")->id;
    end(&f);
    return id;
}

TEST(corners_take_their_own_coordinates_and_normals) {
    fixture f;
    begin(&f, TRIANGLE "vt 0.25 0.75\nvn 0 -3 0\nf 1/1/1 2//1 3/1");
    const mote_mesh *mesh = mesh_of(&f, "a.obj");
    const mote_mesh_vertex wanted[] = {{{0, 0, 0}, {0, -1, 0}, {0.25F, 0.25F}},
                                       {{2, 0, 0}, {0, -1, 0}, {0.5F, 0.5F}},
                                       {{0, 2, 0}, {0, 0, 1}, {0.25F, 0.25F}}};
    assert_int_equal(mesh->index_count, 3);
    for (int i = 0; i < 3; i++) assert_memory_equal(&mesh->vertices[mesh->indices[i]], &wanted[i], sizeof wanted[i]);
    end(&f);
}

TEST(every_way_of_writing_a_mesh_gives_the_same) {
    static const char plain[] = TRIANGLE "f 1 2 3\n";
    static const char *const others[] = {
        "\xef\xbb\xbfv 0 0 0\r\nv 2 0 0\r\nv 0 2 0\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 2 0 0\rv 0 2 0\rf -3 -2 -1",
        "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1//1 2//1 3/1/1",
        "# a comment\nmtllib a.mtl\no thing\n\n  V\t-0 0 0 1\nv +2. 0 0 1 .5 0\nv 0 20e-1 0#\ns off\nl 1 2\nf 1/ 2// \\\r\n 3 # end",
    };
    uint64_t id = id_of(plain, strlen(plain));
    for (int i = 0; i < COUNT_OF(others); i++) assert_int_equal(id_of(others[i], strlen(others[i])), id);
    for (size_t low = 0; low < 2; low++) {
        char wide[2 * sizeof plain] = {0};
        wide[low] = '\xff';
        wide[1 - low] = '\xfe';
        for (size_t i = 0; plain[i]; i++) wide[2 + 2 * i + low] = plain[i];
        assert_int_equal(id_of(wide, sizeof wide), id);
    }
}

TEST(a_concave_face_is_covered_exactly_from_any_first_corner) {
    static const char *const faces[] = {"1 2 3 4 5 6 7 8", "3 4 5 6 7 8 1 2", "4 5 6 7 8 1 2 3", "6 7 8 1 2 3 4 5"};
    for (int i = 0; i < COUNT_OF(faces); i++) {
        char text[200];
        (void)snprintf(text, sizeof text,
                       "v 0 0 0\nv 3 0 0\nv 3 2 0\nv 2 2 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nf %s", faces[i]);
        fixture f;
        begin(&f, text);
        const mote_mesh *mesh = mesh_of(&f, "u.obj");
        double total = 0, area[3];
        for (int triangle = 0; triangle < mesh->index_count / 3; triangle++) {
            triangle_area(mesh, triangle, area);
            total += fabs(area[2]);
        }
        assert_near(total, 5, 0);
        end(&f);
    }
}

TEST(mistakes_name_their_line) {
    static const char *const cases[][2] = {
        {"v 0 0 0\r\nv 1,5 0 0", "line 2 of \"a.obj\": expected a number such as -1.5, but found \"1,5\""},
        {"v 0 0", "found the end of the line"},
        {"v 1e39 0 0", "\"1e39\""},
        {"v nan 0 0", "\"nan\""},
        {TRIANGLE "f 1 2 4", "line 4 of \"a.obj\": expected an index"},
        {TRIANGLE "f 0 1 2", "the 3 \"v\" lines"},
        {TRIANGLE "f 1 2 -4", "\"-4\""},
        {TRIANGLE "f 1 2 2.5", "\"2.5\""},
        {TRIANGLE "f 1 2 /3", "\"/3\""},
        {TRIANGLE "vn 0 0 1\nf 1//2 2//1 3//1", "the 1 \"vn\" lines"},
        {TRIANGLE "f 1 2", "three corners"},
        {TRIANGLE, "no faces"},
        {"", "no faces"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture f;
        begin(&f, cases[i][0]);
        assert_null(mote_assets_mesh(&f.assets, "a.obj", &f.error));
        assert_contains(f.error.message, cases[i][1]);
        end(&f);
    }
}

TEST(a_mesh_counts_against_the_limit) {
    fixture f;
    begin(&f, TRIANGLE "f 1 2 3");
    f.assets.bytes = MAX_ASSET_BYTES - 100;
    assert_null(mote_assets_mesh(&f.assets, "a.obj", &f.error));
    assert_contains(f.error.message, "1 GiB");
    end(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corners_take_their_own_coordinates_and_normals),
        cmocka_unit_test(every_way_of_writing_a_mesh_gives_the_same),
        cmocka_unit_test(a_concave_face_is_covered_exactly_from_any_first_corner),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(a_mesh_counts_against_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
