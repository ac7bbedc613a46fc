#include "imports.h"

static void expect_names(const char *text, const char *wanted) {
    trial self = {0};
    import_text(&self, text);
    char names[256] = "";
    for (int i = 0; mote_import_effect(self.import, i); i++)
        append_line(names, sizeof names, mote_import_effect(self.import, i)->name);
    assert_string_equal(names, wanted);
    mote_import_destroy(self.import);
}

TEST(a_preset_becomes_a_short_file) {
    trial self = {0};
    assert_string_equal(
        import_text(
            &self,
            "var embers = {\r\n positionSpread: new THREE.Vector3(2 * (1 + 2), 0, .5), positionBase: new Vector3(0, 9),\r\n"
            " velocityBase: new THREE.Vector3(0, 7, 0), accelerationSpread: new THREE.Vector3(-1, 0, 0), speedBase: 4,\r\n"
            " angleBase: Math.PI / 2, angleVelocitySpread: 360 * 4, angleAccelerationBase: -180,\r\n"
            " sizeBase: 1, sizeBase: 8, colorBase: new THREE.Vector3(0, 0, 1), opacityBase: 0.3,\r\n"
            " opacityTween: new Tween([1, 2], [1, 0]), blendStyle: THREE.AdditiveBlending, particleDeathAge: 2, }"),
        "// Imported from a three.js ParticleEngine preset.\n"
        "{\n  mote: 1,\n  name: \"embers\",\n  emitters: [{\n"
        "    emit: { rate: 100, duration: 60 },\n"
        "    init: [\n"
        "      { type: \"life\", value: 2 },\n"
        "      { type: \"position\", zone: { type: \"box\", center: [0, 9, 0], size: [6, 0, 0.5] } },\n"
        "      { type: \"velocity\", value: [0, 7, 0] },\n"
        "      { type: \"angle\", value: -90 },\n"
        "      { type: \"spin\", value: { base: 0, spread: 1440 } },\n"
        "      { type: \"spin_acceleration\", value: 3.14159 },\n"
        "      { type: \"size\", value: 8 },\n"
        "    ],\n    update: [\n"
        "      { type: \"accelerate\", value: { base: [0, 0, 0], spread: [1, 0, 0] } },\n"
        "      { type: \"fade\", value: { over: \"age\", keys: [[1, 1], [2, 0]] } },\n"
        "    ],\n"
        "    draw: { type: \"point\", attenuation: 300, blend: \"add\", depth_test: false },\n"
        "  }],\n}\n");
    mote_import_destroy(self.import);
}

TEST(both_dialects_mean_the_same) {
    trial first = {0}, second = {0};
    const char *text = import_text(
        &first,
        "f({positionStyle: Type.SPHERE, positionRadius: 2, positionBase: new Vector3(1, 2, 3), velocityStyle: Type.SPHERE,"
        "speedBase: 5, speedSpread: 2, sizeBase: 3, blendStyle: 2, emitterDeathAge: 4, particleDeathAge: 1})");
    assert_string_equal(
        text,
        import_text(
            &second,
            "super({positionShape: Shape.SPHERE, positionRadius: 2, position: new Vector3(1, 2, 3), velocityShape: Shape.SPHERE,"
            "speed: 5, speedRange: 2, size: 3, blendMode: AdditiveBlending, deathAge: 4, particlesPerSecond: 100})"));
    assert_contains(text, "{ type: \"radial_velocity\", speed: { base: 5, spread: 2 }, center: [1, 2, 3] }");
    mote_import_destroy(first.import);
    mote_import_destroy(second.import);
}

TEST(the_ends_of_life_and_emission_carry_over) {
    trial self = {0};
    assert_contains(import_text(&self, "{particleDeathAge: 9, emitterDeathAge: .2}"),
                    "capacity: 20,\n    emit: { rate: 100, duration: 0.2 }");
    assert_contains(import_text(&self, "{particleDeathAge: 1, mugen: true}"), "emit: { rate: 100 }");
    const char *text = import_text(&self, "{particleDeathAge: Infinity, emitterDeathAge: Infinity}");
    assert_contains(text, "emit: { rate: 100 }");
    assert_lacks(text, "life");
    mote_import_destroy(self.import);
}

TEST(tween_times_out_of_order_jump_as_they_did) {
    trial self = {0};
    assert_contains(import_text(&self, "{particleDeathAge: 5, sizeTween: new Tween([0, 2, 1, 3], [0, 8, 2, 6])}"),
                    "[[0, 0], [2, 8], [2, 4], [3, 6]]");
    assert_contains(self.warnings, "a.txt:1:23: warning: the times of sizeTween are out of order");
    assert_contains(import_text(&self, "{particleDeathAge: 5, sizeTween: new Tween([0, 2, 1], [0, 8, 2])}"),
                    "[[0, 0], [2, 8], [2, 2]]");
    assert_lacks(import_text(&self, "{particleDeathAge: 5, sizeTween: new Tween()}"), "scale");
    mote_import_destroy(self.import);
}

TEST(what_depends_on_other_code_warns_and_keeps_its_default) {
    trial self = {0};
    const char *text = import_text(
        &self, "{...common, particleDeathAge: 3, particlesPerSecond: 7,\nparticlesPerSecond: 2 * count,\n"
               "positionBase: new THREE.Vector3(1, f(2, 3), 4), sizeBase: a ? 1 : 2, start() { exit(1); },\n"
               "velocityBase: new Vector3(0, 1, 0).multiplyScalar(5), wobble: 1, opacityBase: 0 / 0, angleBase: 1}");
    assert_contains(text, "rate: 100,");
    assert_contains(text, "-57.2958");
    assert_lacks(text, "position");
    assert_lacks(text, "velocity");
    static const char *const named[] = {"...common depends",
                                        ":2:1: warning: particlesPerSecond is 2 * count, which depends",
                                        "positionBase is",
                                        "sizeBase is",
                                        "start()",
                                        "velocityBase is",
                                        "\"wobble\" is not a key",
                                        "opacityBase is 0 / 0, which is not a number",
                                        "draws nothing"};
    for (int i = 0; i < 9; i++) assert_contains(self.warnings, named[i]);
    mote_import_destroy(self.import);
}

TEST(presets_take_the_names_of_their_keys_and_variables) {
    expect_names("x = {rain: {particleDeathAge: 1}, 'big fire': {'particleDeathAge': 1}, 雪: {particleDeathAge: 1}}",
                 "rain\nbig fire\n雪\n");
    expect_names(
        "const fog: Partial<Record<A, B>> = {particleDeathAge: 1}; this.mist = {particleDeathAge: 1}\nall['haze'] = {particleDeathAge: 1}",
        "fog\nmist\nhaze\n");
    expect_names(
        "export default {particleDeathAge: 1}; module.exports = {particleDeathAge: 1}; A = {particleDeathAge: 1}",
        "a\na-2\nA-3\n");
    expect_names("{'../../etc/x': {particleDeathAge: 1}, '..': {particleDeathAge: 1}, 'c:\xff': {particleDeathAge: 1}}",
                 "etc_x\neffect\nc__\n");
}

TEST(presets_are_found_in_prose_and_not_in_comments) {
    expect_names(
        "It's easy } see https://example.org { and images/*.png, \"quoted:\n```js\nsnow :\n{\xc2\xa0particleDeathAge: 1 /* s */}\n```\nThat's all {",
        "snow\n");
    expect_names(
        "<script>/* a = {particleDeathAge: 1} */ // b = {particleDeathAge: 1}\rc = {particleDeathAge: 1}; s = \"{particleDeathAge: 1}\"\n"
        "interface D { particleDeathAge: number; }\nr = /\\/*/;</script><!-- e = {particleDeathAge: 1} --> /**/",
        "c\n");
}

TEST(one_preset_can_be_picked) {
    const char *text = "{ash: {particleDeathAge: 1, bad: 1}, flame: {particleDeathAge: 2}}";
    trial self = {.options.single = true};
    assert_false(try_bytes(&self, text, strlen(text)));
    assert_int_equal(self.error.status, MOTE_ERROR_ARGUMENT);
    assert_contains(self.error.message, "2 effects: ash, flame; pick one, as art/a.txt#ash");
    self.options.effect = "flmae";
    assert_false(try_bytes(&self, text, strlen(text)));
    assert_contains(self.error.message, "did you mean \"flame\"?");
    self.options.effect = "Flame";
    assert_contains(import_text(&self, text), "name: \"flame\"");
    assert_null(mote_import_effect(self.import, 1));
    assert_lacks(self.warnings, "bad");
    mote_import_destroy(self.import);
}

TEST(broken_presets_are_refused) {
    expect_refused("\n x = {particleDeathAge: 1, sizeBase: f(2", ":2:6: error: this preset is not closed");
    expect_refused("{particleDeathAge: 1\n sizeBase: 2}", ":2:2: error: a comma is missing");
    expect_refused("// {particleDeathAge: 1}", "holds no ParticleEngine preset");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preset_becomes_a_short_file),
        cmocka_unit_test(both_dialects_mean_the_same),
        cmocka_unit_test(the_ends_of_life_and_emission_carry_over),
        cmocka_unit_test(tween_times_out_of_order_jump_as_they_did),
        cmocka_unit_test(what_depends_on_other_code_warns_and_keeps_its_default),
        cmocka_unit_test(presets_take_the_names_of_their_keys_and_variables),
        cmocka_unit_test(presets_are_found_in_prose_and_not_in_comments),
        cmocka_unit_test(one_preset_can_be_picked),
        cmocka_unit_test(broken_presets_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
