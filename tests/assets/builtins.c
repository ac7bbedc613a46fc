#include "fixture.h"

static const mote_image *builtin(fixture *f, const char *name) {
    char source[64];
    (void)snprintf(source, sizeof source, "builtin:%s", name);
    return image_of(f, source);
}

TEST(textures_are_white_and_clear_along_their_edges) {
    fixture f;
    begin(&f, "");
    for (int index = 0; mote_builtin_texture_name(index); index++) {
        const char *name = mote_builtin_texture_name(index);
        const mote_image *image = builtin(&f, name);
        bool square = strcmp(name, "square") == 0, strip = strcmp(name, "trail") == 0 || strcmp(name, "beam") == 0;
        int brightest = 0;
        for (int i = 0; i < image->width * image->height; i++) {
            int x = i % image->width, y = i / image->width;
            const uint8_t *pixel = pixel_of(image, x, y);
            assert_memory_equal(pixel, "\xff\xff\xff", 3);
            bool edge = y == 0 || y == image->height - 1 || (!strip && (x == 0 || x == image->width - 1));
            if (square ? pixel[3] != 255 : edge && pixel[3] > 8) fail_with("%s is %d at %d, %d", name, pixel[3], x, y);
            if (pixel[3] > brightest) brightest = pixel[3];
        }
        assert_in_range(brightest, 230, 255);
    }
    end(&f);
}

TEST(snowflakes_have_six_arms) {
    static const char *const names[] = {"snowflake", "snowflake2", "snowflake3"};
    fixture f;
    begin(&f, "");
    for (int i = 0; i < COUNT_OF(names); i++) {
        const mote_image *image = builtin(&f, names[i]);
        for (int twelfth = 0; twelfth < 12; twelfth++) {
            double angle = twelfth * acos(-1) / 6, half = image->width / 2.0;
            int alpha =
                pixel_of(image, (int)(half + 0.9 * half * sin(angle)), (int)(half - 0.9 * half * cos(angle)))[3];
            assert_near(alpha, twelfth % 2 ? 0 : 255, 30);
        }
    }
    end(&f);
}

TEST(names_take_any_letter_case_and_a_misspelling_gets_advice) {
    fixture f;
    begin(&f, "");
    assert_ptr_equal(image_of(&f, "Builtin:SOFT"), image_of(&f, "builtin:soft"));
    assert_image_refused(&f, "builtin:smoek", "did you mean \"smoke\"?");
    assert_null(mote_assets_mesh(&f.assets, "builtin:teapot", &f.error));
    assert_contains(f.error.message, "cube, sphere, quad");
    assert_int_equal(f.assets.files.count, 0);
    end(&f);
}

TEST(meshes_are_one_unit_across_and_face_outward) {
    static const struct {
        const char *source;
        double area, tolerance;
    } cases[] = {{"builtin:cube", 6, 0}, {"builtin:quad", 1, 0}, {"builtin:sphere", 3.14159, 0.15}};
    fixture f;
    begin(&f, "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const mote_mesh *mesh = mesh_of(&f, cases[i].source);
        double total = 0, reach = 0;
        for (int corner = 0; corner < mesh->index_count; corner++) {
            const mote_mesh_vertex *vertex = &mesh->vertices[mesh->indices[corner]];
            double area[3], along = 0, outward = 0;
            triangle_area(mesh, corner / 3, area);
            for (int k = 0; k < 3; k++) {
                along += area[k] * vertex->normal[k];
                outward += area[k] * vertex->position[k];
                reach = fmax(reach, fabsf(vertex->position[k]));
            }
            assert_true(along > 0 && outward >= 0);
            total += hypot(hypot(area[0], area[1]), area[2]) / 3;
        }
        assert_near(total, cases[i].area, cases[i].tolerance + 1e-6);
        assert_near(reach, 0.5, 1e-6);
    }
    end(&f);
}

TEST(the_quad_holds_its_texture_upright) {
    fixture f;
    begin(&f, "");
    const mote_mesh *quad = mesh_of(&f, "builtin:quad");
    assert_int_equal(quad->vertex_count, 4);
    for (int i = 0; i < 4; i++) {
        assert_near(quad->vertices[i].uv[0], 0.5 + quad->vertices[i].position[0], 0);
        assert_near(quad->vertices[i].uv[1], 0.5 - quad->vertices[i].position[1], 0);
    }
    end(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_are_white_and_clear_along_their_edges),
        cmocka_unit_test(snowflakes_have_six_arms),
        cmocka_unit_test(names_take_any_letter_case_and_a_misspelling_gets_advice),
        cmocka_unit_test(meshes_are_one_unit_across_and_face_outward),
        cmocka_unit_test(the_quad_holds_its_texture_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
