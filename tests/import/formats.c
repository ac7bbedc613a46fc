#include "imports.h"

TEST(formats_that_are_not_read_are_named) {
    static const char *const files[][2] = {
        {"RSRC\1", "binary Godot"},
        {"EFKEFC", "Effekseer"},
        {"<?xml version='1.0'?><EffekseerProject>", "Effekseer"},
        {"{class: com.badlogic.gdx.graphics.g3d.particles.ParticleEffect}", "libGDX 3D"},
        {"--- !u!2058629511 &1\nVisualEffectResource:", "Unity VFX Graph"}};
    for (int i = 0; i < 5; i++) {
        assert_string_equal(mote_import_format(files[i][0], strlen(files[i][0])), files[i][1]);
        trial self = {0};
        assert_false(try_bytes(&self, files[i][0], strlen(files[i][0])));
        assert_int_equal(self.error.status, MOTE_ERROR_UNSUPPORTED);
        assert_contains(self.error.message, files[i][1]);
    }
}

TEST(an_effect_is_not_foreign_whatever_it_mentions) {
    static const char *const texts[] = {"// was particleDeathAge: 2\n{mote: 1, emitters: []}",
                                        "{\"mote\": 1, \"emitters\": [{\"maxParticles\": 5}]}",
                                        "{emitters: [{maxParticles: 5}]}",
                                        "{mote: 1, maxParticles: 5",
                                        "hello",
                                        ""};
    for (int i = 0; i < 6; i++) assert_null(mote_import_format(texts[i], strlen(texts[i])));
    expect_refused("hello", "none of the formats");
}

TEST(utf16_and_byte_order_marks_change_nothing) {
    static const char *const texts[] = {
        "<?xml version='1.0'?>" PEX("<maxParticles value='7'/>"),
        "<?xml version='1.0'?>\r\n" PEX("\r\n  <maxParticles value='7'/><odd value='1'/>"), "{maxParticles: 7}",
        "x = {particleDeathAge: 7}"};
    for (int i = 0; i < 4; i++) {
        trial plain = {0}, other = {0};
        const char *wanted = import_text(&plain, texts[i]);
        size_t length = strlen(texts[i]);
        for (size_t big = 0; big < 2; big++) {
            uint8_t wide[512] = {0};
            wide[big] = 0xff;
            wide[1 - big] = 0xfe;
            for (size_t at = 0; at < length; at++) wide[2 + 2 * at + big] = (uint8_t)texts[i][at];
            assert_true(try_bytes(&other, wide, 2 + 2 * length));
            assert_string_equal(mote_import_effect(other.import, 0)->text, wanted);
            assert_string_equal(other.warnings, plain.warnings);
            assert_true(try_bytes(&other, wide + 2, 2 * length));
            assert_string_equal(mote_import_effect(other.import, 0)->text, wanted);
            assert_string_equal(mote_import_format(wide, 2 + 2 * length), mote_import_format(texts[i], length));
        }
        char marked[256];
        (void)snprintf(marked, sizeof marked, "\xef\xbb\xbf%s", texts[i]);
        assert_string_equal(import_text(&other, marked), wanted);
        mote_import_destroy(plain.import);
        mote_import_destroy(other.import);
    }
}

TEST(xml_is_read_in_the_encoding_that_it_declares) {
    trial self = {0};
    import_text(&self, "\n<?xml version='1.0' encoding='ISO-8859-1'?>\n" PEX(
                           "\n  <texture name='caf\xe9.png'/><maxParticles value='7'/>"));
    assert_string_equal(self.paths_tried, "art/caf\xc3\xa9.png\n");
    assert_contains(self.warnings, "a.txt:4:3: warning: the texture");
    mote_import_destroy(self.import);
    expect_refused("<?xml version='1.0' encoding='UTF-16'?>" PEX(""), "encoding specified in XML declaration");
}

static void expect_repeated_refused(const char *start, const char *piece, size_t count, const char *words) {
    size_t size = strlen(start), length = strlen(piece);
    char *text = test_calloc(size + count * length + 1, 1);
    memcpy(text, start, size + 1);
    for (size_t i = 0; i < count; i++) memcpy(text + size + i * length, piece, length + 1);
    expect_refused(text, words);
    test_free(text);
}

TEST(limits_are_named) {
    expect_repeated_refused("<plist>", "<dict>", 100000, "limit of 64");
    expect_repeated_refused("", "{particleDeathAge: 1}", 1025, "limit of 1024");
    expect_repeated_refused("{particleDeathAge: ", "(", 200000, "limit of 100000");
    char nested[2048] = "";
    for (int i = 0; i < 80; i++) append_line(nested, sizeof nested, i < 40 ? "{particleDeathAge: 1, a:" : "}");
    expect_refused(nested, "inside each other");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_that_are_not_read_are_named),
        cmocka_unit_test(an_effect_is_not_foreign_whatever_it_mentions),
        cmocka_unit_test(utf16_and_byte_order_marks_change_nothing),
        cmocka_unit_test(xml_is_read_in_the_encoding_that_it_declares),
        cmocka_unit_test(limits_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
