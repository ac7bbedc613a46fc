#include "imports.h"

#define BASICS REAL(maxParticles, 100.0) REAL(particleLifespan, 2) REAL(duration, -1)

TEST(a_plist_becomes_a_short_file) {
    trial self = {0};
    const char *text = import_text(
        &self,
        PLIST(BASICS REAL(particleLifespanVariance, -0.5) REAL(sourcePositionx, 160) REAL(sourcePositionVariancex, -4)
                  REAL(angle, 90) REAL(speed, 50) REAL(speedVariance, 10) REAL(gravityy, -9.8100004196166992)
                      REAL(radialAcceleration, 3) REAL(tangentialAccelVariance, 2) REAL(startParticleSize, 8) REAL(
                          finishParticleSize, -1) REAL(rotationEnd, 45) REAL(startColorRed, 1.5) REAL(finishColorRed, 1)
                          REAL(startColorAlpha, 1) REAL(blendFuncSource, 770) REAL(blendFuncDestination, 1)));
    assert_contains(text, "  name: \"a\",\n  emitters: [{\n"
                          "    capacity: 100,\n"
                          "    emit: { rate: 50 },\n"
                          "    init: [\n"
                          "      { type: \"life\", value: { base: 2, spread: 1 } },\n"
                          "      { type: \"position\", zone: { type: \"box\", size: [8, 0, 0] } },\n"
                          "      { type: \"velocity\", value: { between: [[0, 40, 0], [0, 60, 0]] } },\n"
                          "      { type: \"size\", value: 8 },\n"
                          "      { type: \"color\", value: [1, 0, 0] },\n"
                          "    ],\n    update: [\n"
                          "      { type: \"accelerate\", value: [0, -9.81, 0] },\n"
                          "      { type: \"attract\", strength: -3 },\n"
                          "      { type: \"vortex\", strength: { base: 0, spread: 4 }, axis: [0, 0, 1] },\n"
                          "      { type: \"turn\", value: { keys: [[0, 0], [1, -45]] } },\n"
                          "      { type: \"fade\", value: { keys: [[0, 1], [1, 0]] } },\n"
                          "    ],\n    draw: { blend: \"add\" },\n  }],\n  preview: { camera: { position: [");
    mote_import_destroy(self.import);
}

TEST(json_means_what_a_plist_does) {
    trial plist = {0}, json = {0};
    assert_string_equal(
        import_text(
            &plist,
            "\n " PLIST(
                BASICS
                "<key>SPEED</key><string> +5 </string><key>yCoordFlipped</key><true/><key>gravityy</key><integer>3</integer>")),
        import_text(
            &json,
            "{\"maxParticles\": 100, \"particleLifeSpan\": \"2\", \"duration\": -1, \"speed\": 5, \"gravityy\": 3, \"textureImageData\": \"\"}"));
    mote_import_destroy(plist.import);
    mote_import_destroy(json.import);
}

#define MOVING                                                                                                                                  \
    "<maxParticles value='11'/><particleLifeSpan value='2'/><duration value='-1'/><gravity x='1' y='2'/><speed value='5'/><angle value='270'/>" \
    "<tangentialAcceleration value='3'/><rotationStart value='10'/><rotationEnd value='10'/><finishParticleSize value='-1'/><startParticleSize value='4'/>"

TEST(a_pex_is_mirrored_unless_it_says_that_it_is_flipped) {
    trial self = {0};
    const char *text = import_text(&self, PEX(MOVING));
    static const char *const parts[] = {
        "rate: 5 ", "[1, -2, 0]", "[0, 5, 0]", "strength: -3", "\"angle\", value: -10", "[[0, 4], [1, 0]]"};
    for (int i = 0; i < 6; i++) assert_contains(text, parts[i]);
    text = import_text(&self, PEX(MOVING "<yCoordFlipped value='1'/>"));
    assert_contains(text, "[1, 2, 0]");
    assert_contains(text, "[0, -5, 0]");
    assert_contains(text, "\"angle\", value: -10");
    mote_import_destroy(self.import);
}

TEST(no_lifespan_fills_the_pool_at_once) {
    trial self = {0};
    assert_contains(import_text(&self, "{maxParticles: 10, particleLifespanVariance: 1, duration: -1}"), "rate: 600 ");
    assert_contains(import_text(&self, "{maxParticles: 10, particleLifespanVariance: 1, duration: 0.01}"),
                    "bursts: [{ count: 10 }]");
    mote_import_destroy(self.import);
}

TEST(blend_factors_choose_a_blend) {
    static const struct {
        int source, destination;
        const char *blend;
        bool warns, fades;
    } pairs[] = {{770, 1, "add", false, true},  {1, 1, "add", false, false}, {771, 772, "add", false, true},
                 {770, 771, NULL, false, true}, {1, 771, NULL, false, true}, {775, 1, "screen", false, false},
                 {772, 1, "add", true, true},   {774, 0, NULL, true, true}};
    trial self = {0};
    for (int i = 0; i < 8; i++) {
        char json[128];
        (void)snprintf(json, sizeof json,
                       "{maxParticles: 1, startColorAlpha: 1, blendFuncSource: %d, blendFuncDestination: %d}",
                       pairs[i].source, pairs[i].destination);
        const char *text = import_text(&self, json), *blend = strstr(text, "blend: \"");
        assert_int_equal(blend != NULL, pairs[i].blend != NULL);
        if (blend && pairs[i].blend) assert_contains(blend, pairs[i].blend);
        assert_int_equal(strstr(self.warnings, "blendFuncSource") != NULL, pairs[i].warns);
        assert_int_equal(strstr(text, "fade") != NULL, pairs[i].fades);
    }
    mote_import_destroy(self.import);
}

TEST(an_unknown_key_is_named_unless_it_is_zero) {
    trial self = {0};
    import_text(&self,
                PLIST(BASICS REAL(idle, 0) "\n" REAL(wobble, 2) "<key>more</key><dict>" REAL(speed, x) "</dict>"));
    assert_contains(self.warnings, "a.txt:3:18: warning: \"wobble\"");
    assert_contains(self.warnings, "\"more\"");
    assert_lacks(self.warnings, "idle");
    mote_import_destroy(self.import);
}

/* maxParticles: 100, duration: -1 and speed: 2.5 */
static const char binary_plist[] = "bplist00\xd3\1\2\3\4\5\6\\maxParticlesXdurationUspeed\x10\x64"
                                   "\x13\xff\xff\xff\xff\xff\xff\xff\xff\x22\x40\x20\0\0"
                                   "\x08\x0f\x1c\x25\x2b\x2d\x36"
                                   "\0\0\0\0\0\0\1\1\0\0\0\0\0\0\0\7\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x3b";

TEST(a_binary_plist_means_what_its_xml_does) {
    trial xml = {0}, binary = {0};
    assert_true(try_bytes(&binary, binary_plist, sizeof binary_plist - 1));
    assert_string_equal(mote_import_effect(binary.import, 0)->text,
                        import_text(&xml, PLIST(REAL(maxParticles, 100) REAL(duration, -1) REAL(speed, 2.5))));
    assert_false(try_bytes(&binary, binary_plist, sizeof binary_plist - 2));
    assert_contains(binary.error.message, "damaged or cut short");

    /* The key "speed" becomes two UTF-16 characters, of which the second is zero. */
    char zeroed[sizeof binary_plist];
    memcpy(zeroed, binary_plist, sizeof zeroed);
    memcpy(strstr(zeroed, "Uspeed"), (char[]){0x62, 0, 's', 0, 0}, 5);
    assert_false(try_bytes(&binary, zeroed, sizeof zeroed - 1));
    assert_contains(binary.error.message, "damaged or cut short");

    char nested[sizeof binary_plist];
    memcpy(nested, binary_plist, sizeof nested);
    nested[0x2b] = '\xa1';
    assert_false(try_bytes(&binary, nested, sizeof nested - 1));
    assert_contains(binary.error.message, "holds lists or dictionaries");
    mote_import_destroy(xml.import);
}

TEST(junk_matters_only_in_the_mode_that_reads_it) {
    trial self = {0};
    import_text(&self, PLIST(BASICS REAL(maxRadius, junk)));
    import_text(&self, PLIST(BASICS REAL(speed, junk) REAL(emitterType, 1)));
    expect_refused(PLIST(BASICS REAL(maxRadius, junk) REAL(emitterType, 1)), "maxRadius is \"junk\"");
    expect_refused(PLIST(BASICS REAL(angle, junk)), "angle is \"junk\"");
    mote_import_destroy(self.import);
}

TEST(a_pex_with_no_duration_is_endless) {
    trial self = {0};
    assert_contains(import_text(&self, PEX("<maxParticles value='11'/><particleLifeSpan value='2'/>")),
                    "emit: { rate: 5 }");
    mote_import_destroy(self.import);
}

TEST(a_flipped_plist_moves_the_other_way) {
    trial self = {0};
    const char *text = import_text(&self, PLIST(BASICS REAL(yCoordFlipped, -1) REAL(angle, 90) REAL(speed, 5)
                                                    REAL(gravityx, 1) REAL(gravityy, 2)));
    assert_contains(text, "\"velocity\", value: [0, -5, 0]");
    assert_contains(text, "\"accelerate\", value: [-1, -2, 0]");
    text = import_text(
        &self, PLIST(BASICS REAL(yCoordFlipped, -1) REAL(emitterType, 1) REAL(angle, 30) REAL(rotatePerSecond, 7)));
    assert_contains(text, "radians(-30 + -7 * age)");
    mote_import_destroy(self.import);
}

TEST(felgo_wraps_its_keys_and_turns_its_emitter) {
    trial self = {0};
    const char *text = import_text(
        &self, "{Jet: {maxParticles: 10, particleLifespan: 2, duration: 0, x: 4, visible: true, rotation: 270,"
               "speed: 5, gravity: '-7.0, 1.0', startColor: '#0000ff', finishColor: '#0000ff'}}");
    static const char *const parts[] = {"name: \"Jet\"", "emit: { rate: 5 }", "[0, 5, 0]", "[-1, -7, 0]",
                                        "\"color\", value: [0, 0, 1]"};
    for (int i = 0; i < 5; i++) assert_contains(text, parts[i]);
    assert_lacks(text, "opacity");
    assert_lacks(self.warnings, "not a key");
    expect_refused("{Jet: {maxParticles: 10, startColor: '#00f'}}", "must be a colour");
    mote_import_destroy(self.import);
}

TEST(wrong_files_are_refused) {
    expect_refused(PLIST("<key>frames</key><dict/>"), "sprite sheet");
    expect_refused(PLIST(REAL(maxParticles, 0)), "from 1 to 100 million");
    expect_refused(PLIST(BASICS REAL(emitterType, 2)), "emitterType is 2");
    expect_refused(PEX("\n<speed value='1,5'/>"), ":2:1: error: speed is \"1,5\"; it must be a number");
    expect_refused("{maxParticles: 1, speed: NaN}", ":1:19: error: speed is \"NaN\"");
    expect_refused("{maxParticles: 1,, }", ":1:18: error: expected a key");
    expect_refused("<plist><dict>\n<key>a</real>", ":2:9: error: the XML is damaged: mismatched tag");
    expect_refused("<plist><dict>", "cut short");
    expect_refused("<a><plist/></a>", "must be <plist>");
}

TEST(entities_are_refused) {
    expect_refused("<!DOCTYPE plist [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]><plist>&b;</plist>", "entities");
    expect_refused("<!DOCTYPE plist [<!ENTITY a SYSTEM 'other.txt'>]><plist>&a;</plist>", "entities");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plist_becomes_a_short_file),
        cmocka_unit_test(json_means_what_a_plist_does),
        cmocka_unit_test(a_pex_is_mirrored_unless_it_says_that_it_is_flipped),
        cmocka_unit_test(no_lifespan_fills_the_pool_at_once),
        cmocka_unit_test(blend_factors_choose_a_blend),
        cmocka_unit_test(an_unknown_key_is_named_unless_it_is_zero),
        cmocka_unit_test(a_binary_plist_means_what_its_xml_does),
        cmocka_unit_test(junk_matters_only_in_the_mode_that_reads_it),
        cmocka_unit_test(a_pex_with_no_duration_is_endless),
        cmocka_unit_test(a_flipped_plist_moves_the_other_way),
        cmocka_unit_test(felgo_wraps_its_keys_and_turns_its_emitter),
        cmocka_unit_test(wrong_files_are_refused),
        cmocka_unit_test(entities_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
