/* Godot's particles, played. */
#include "playing.h"

#define QUAD                                                                                                                       \
    "[sub_resource type=\"StandardMaterial3D\" id=\"m\"]\ntransparency = 1\nshading_mode = 0\nvertex_color_use_as_albedo = true\n" \
    "billboard_mode = 3\nbillboard_keep_scale = true\n"                                                                            \
    "[sub_resource type=\"QuadMesh\" id=\"q\"]\nmaterial = SubResource(\"m\")\nsize = Vector2(2, 3)\n"
#define AT_ONCE "amount = 1000\nlifetime = 4.0\nexplosiveness = 1.0\n"
#define WEIGHTLESS "gravity = Vector3(0, 0, 0)\n"
#define SPEED(speed) "initial_velocity_min = " #speed "\ninitial_velocity_max = " #speed "\n"

static const char *scene(const char *resources, const char *process, const char *node) {
    return text_of(
        "[gd_scene format=3]\n" QUAD "%s[sub_resource type=\"ParticleProcessMaterial\" id=\"p\"]\n%s"
        "[node name=\"Jet\" type=\"GPUParticles3D\"]\nprocess_material = SubResource(\"p\")\ndraw_pass_1 = SubResource(\"q\")\n%s",
        resources, process, node);
}

static const sight *see_process(const char *process, double seconds) {
    return see(scene("", process, AT_ONCE), "Jet", seconds);
}

TEST(what_is_left_out_has_its_default) {
    const sight *seen = see(scene("", "", "emitting = false\n"), "Jet", 0.9);
    assert_int_equal(seen->count, 8);
    EACH_SEEN(i, seen) assert_near(seen->y[i], -4.9 * pow(seen->age[i], 2), 1e-3);
    expect_all(seen, seen->life, 1);
    expect_all(seen, seen->width, 2);
    expect_all(seen, seen->height, 3);
    assert_string_equal(seen->warnings, "");
}

TEST(what_is_lost_is_named) {
    const char *process = "turbulence_noise_speed = Vector3(0, 1, 0)\n";
    assert_string_equal(see_process(process, 0)->warnings, "");
    assert_contains(see_process(text_of("%sturbulence_enabled = true\n", process), 0)->warnings,
                    "turbulence_noise_speed is left out");
    assert_contains(see(scene("", "", "randomness = 0.5\n"), "Jet", 1)->warnings, "randomness is left out");
}

TEST(the_amount_is_born_in_what_explosiveness_leaves) {
    const char *node = "amount = 100\nlifetime = 2.0\nexplosiveness = 0.75\n";
    assert_int_equal(see(scene("", "", node), "Jet", 0.25)->count, 50);
    assert_int_equal(see(scene("", "", node), "Jet", 1.9)->count, 100);
    assert_int_equal(see(scene("", "", node), "Jet", 2.25)->count, 100);
    assert_int_equal(see(scene("", "", text_of("%sone_shot = true\n", node)), "Jet", 2.25)->count, 50);
    assert_int_equal(see(scene("", "", "amount = 100\namount_ratio = 0.5\npreprocess = 3.0\n"), "Jet", 0)->count, 50);
}

TEST(a_spread_is_a_half_angle_and_flatness_narrows_one) {
    const sight *seen = see_process(WEIGHTLESS SPEED(2) "spread = 30.0\nflatness = 1.0\n", 0);
    expect_span(seen, seen->vz, -1, 1, 0.02);
    expect_all(seen, seen->vy, 0);
}

TEST(damping_takes_away_speed_evenly_and_stops) {
    const char *process = WEIGHTLESS SPEED(4) "spread = 0.0\ndamping_min = 2.0\ndamping_max = 2.0\n";
    const sight *seen = see_process(process, 1);
    expect_all(seen, seen->vx, 2);
    seen = see_process(process, 3);
    expect_all(seen, seen->vx, 0);
}

TEST(extents_are_halves_and_a_transform_lists_rows) {
    const sight *seen =
        see(scene("", SPEED(1) "spread = 0.0\nemission_shape = 3\nemission_box_extents = Vector3(1, 2, 3)\n",
                  AT_ONCE "transform = Transform3D(0, -1, 0, 1, 0, 0, 0, 0, 1, 7, 7, 7)\n"),
            "Jet", 0);
    expect_span(seen, seen->x, -2, 2, 0.05);
    expect_span(seen, seen->z, -3, 3, 0.05);
    expect_all(seen, seen->vy, 1);
}

TEST(curves_and_ramps_multiply) {
    const char *resources =
        "[sub_resource type=\"Curve\" id=\"c\"]\n_data = [Vector2(0, 0), 0.0, 0.0, 0, 0, Vector2(1, 1), 0.0, 0.0, 0, 0]\n"
        "[sub_resource type=\"CurveTexture\" id=\"ct\"]\ncurve = SubResource(\"c\")\n"
        "[sub_resource type=\"Gradient\" id=\"g\"]\ncolors = PackedColorArray(1, 0, 0, 1, 1, 1, 0, 0)\n"
        "[sub_resource type=\"GradientTexture1D\" id=\"gt\"]\ngradient = SubResource(\"g\")\n";
    const sight *seen = see(scene(resources,
                                  "scale_min = 2.0\nscale_max = 4.0\nscale_curve = SubResource(\"ct\")\n"
                                  "color = Color(0.6, 1, 1, 1)\ncolor_ramp = SubResource(\"gt\")\n",
                                  AT_ONCE),
                            "Jet", 1);
    expect_span(seen, seen->width, 0.625, 1.25, 0.01);
    expect_all(seen, seen->red, 0.6);
    expect_all(seen, seen->green, 0.25);
    expect_all(seen, seen->opacity, 0.75);
}

TEST(in_2d_y_is_down_and_units_are_pixels) {
    const sight *seen = see(
        "[gd_scene format=3]\n[node name=\"Root\" type=\"Node2D\"]\n[node name=\"Jet\" type=\"CPUParticles2D\" parent=\".\"]\n"
        "position = Vector2(0, 30)\n" AT_ONCE
        "direction = Vector2(0, -1)\nspread = 0.0\n" SPEED(100) "scale_amount_min = 5.0\nscale_amount_max = 5.0\n",
        "Jet", 1);
    expect_all(seen, seen->y, -30 + 100 - 490);
    expect_all(seen, seen->width, 5);
    assert_contains(seen->text, "height: ");
}

TEST(a_sub_emitter_fires_where_its_parent_ends) {
    const char *text = scene(
        "[sub_resource type=\"ParticleProcessMaterial\" id=\"still\"]\n" WEIGHTLESS,
        WEIGHTLESS SPEED(3) "spread = 0.0\nsub_emitter_mode = 2\nsub_emitter_amount_at_end = 5\n",
        "amount = 2\nexplosiveness = 1.0\nsub_emitter = NodePath(\"Spark\")\n"
        "[node name=\"Spark\" type=\"GPUParticles3D\" parent=\".\"]\namount = 99\nprocess_material = SubResource(\"still\")\n");
    const sight *seen = see(text, "Spark", 1.5);
    assert_int_equal(seen->count, 10);
    expect_all(seen, seen->x, 3);
}

TEST(a_resource_is_found_from_the_project_and_nowhere_else) {
    trial self = {.path = "art/wind.tres"};
    self.file.size = (size_t)sprintf(
        self.file.bytes,
        "[gd_resource type=\"ParticleProcessMaterial\" format=3]\n[resource]\ngravity = Vector3(7, 0, 0)\n");
    const char *end =
        "\" id=\"p\"]\n[node name=\"Jet\" type=\"GPUParticles3D\"]\nprocess_material = ExtResource(\"p\")\n";
    assert_contains(import_text(&self, text_of("[gd_scene format=3]\n[ext_resource path=\"res://wind.tres%s", end)),
                    "value: [7, 0, 0]");
    self.path = "wind.tres";
    assert_lacks(import_text(&self, text_of("[gd_scene format=3]\n[ext_resource path=\"res://../wind.tres%s", end)),
                 "value: [7, 0, 0]");
    assert_contains(self.warnings, "\"wind.tres\" is left out");
    assert_contains(import_text(&self, self.file.bytes), "value: [7, 0, 0]");
    mote_import_destroy(self.import);
}

TEST(a_shader_is_named_and_gives_its_blend) {
    const sight *seen = see(scene("[sub_resource type=\"Shader\" id=\"s\"]\ncode = \"render_mode blend_add;\"\n"
                                  "[sub_resource type=\"ShaderMaterial\" id=\"sm\"]\nshader = SubResource(\"s\")\n",
                                  "", "material_override = SubResource(\"sm\")\n"),
                            "Jet", 1);
    assert_contains(seen->text, "blend: \"add\"");
    assert_contains(seen->warnings, "the shader of this material is not carried over");
}

TEST(faults_are_refused_with_their_place) {
    expect_refused("[gd_scene format=2]\n", "Godot 3");
    expect_refused("[gd_scene format=3]\n[node name=\"a\" type=\"Node\"]\n", "no particle system");
    expect_refused(scene("", "", "lifetime = 1,5\n"), "15:12: error: lifetime is 1,5");
    expect_refused(scene("", "gravity = Vector3(0, ", ""), "not closed");
    expect_refused(scene("", "color_ramp = SubResource(\"lost\")\n", ""), "not a resource of this file");
}

TEST(running_out_of_memory_is_reported) {
    expect_survives_refusals(scene("", SPEED(1) "collision_mode = 1\nturbulence_enabled = true\n", ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_left_out_has_its_default),
        cmocka_unit_test(what_is_lost_is_named),
        cmocka_unit_test(the_amount_is_born_in_what_explosiveness_leaves),
        cmocka_unit_test(a_spread_is_a_half_angle_and_flatness_narrows_one),
        cmocka_unit_test(damping_takes_away_speed_evenly_and_stops),
        cmocka_unit_test(extents_are_halves_and_a_transform_lists_rows),
        cmocka_unit_test(curves_and_ramps_multiply),
        cmocka_unit_test(in_2d_y_is_down_and_units_are_pixels),
        cmocka_unit_test(a_sub_emitter_fires_where_its_parent_ends),
        cmocka_unit_test(a_resource_is_found_from_the_project_and_nowhere_else),
        cmocka_unit_test(a_shader_is_named_and_gives_its_blend),
        cmocka_unit_test(faults_are_refused_with_their_place),
        cmocka_unit_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
