#include "imports.h"

#include <zlib.h>

#define SIZED                                                                                                          \
    "<maxParticles value='9'/><duration value='-1'/><startParticleSize value='3'/><blendFuncDestination value='1'/>"

static bool keep_bytes(void *user, const void *bytes, size_t size) {
    small_file *file = user;
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

/* One pixel wide: opaque red above half-clear green. */
static small_file two_pixels(void) {
    uint8_t pixels[] = {255, 0, 0, 255, 0, 200, 0, 128};
    small_file png = {0};
    assert_int_equal(mote_png_encode(&(mote_image){1, 2, pixels}, keep_bytes, &png, NULL), MOTE_OK);
    return png;
}

static small_file gzip(small_file file) {
    small_file packed = {0};
    z_stream stream = {.next_in = (Bytef *)file.bytes,
                       .avail_in = (uInt)file.size,
                       .next_out = (Bytef *)packed.bytes,
                       .avail_out = sizeof packed.bytes};
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    packed.size = stream.total_out;
    deflateEnd(&stream);
    return packed;
}

static small_file embedded_in_pex(small_file file, int source_factor) {
    char base64[400] = "";
    for (size_t bit = 0; bit < 8 * file.size; bit += 6) {
        unsigned pair = (unsigned)(uint8_t)file.bytes[bit / 8] << 8 | (uint8_t)file.bytes[bit / 8 + 1];
        base64[bit / 6] =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    small_file pex = {0};
    pex.size = (size_t)snprintf(pex.bytes, sizeof pex.bytes,
                                PEX(SIZED "<blendFuncSource value='%d'/><texture name='snow.png' data='\n %s '/>"),
                                source_factor, base64);
    return pex;
}

static void expect_pixels(const trial *self, const uint8_t wanted[8]) {
    const mote_imported_effect *effect = mote_import_effect(self->import, 0);
    assert_string_equal(effect->texture_name, "a.mote.png");
    assert_contains(effect->text, "texture: \"a.mote.png\"");
    uint8_t pixels[8];
    assert_true(mote_image_decode(NULL, effect->texture, effect->texture_size, &(mote_image){1, 2, pixels}, NULL));
    assert_memory_equal(pixels, wanted, sizeof pixels);
}

TEST(a_presets_texture_is_found_and_flipped) {
    trial self = {.path = "art/img/x.png", .file = two_pixels()};
    import_text(&self, "{particleDeathAge: 1, particleTexture: loader.load(base + '/site/img/x.png')}");
    expect_pixels(&self, (uint8_t[]){0, 200, 0, 128, 255, 0, 0, 255});
    self.options.asset_root = "public";
    self.path = "public/x.png";
    import_text(&self, "{particleDeathAge: 1, texture: new TextureLoader().load(`${base}\\\\x.png`)}");
    expect_pixels(&self, (uint8_t[]){0, 200, 0, 128, 255, 0, 0, 255});
    mote_import_destroy(self.import);
}

TEST(a_path_cannot_lead_out_of_the_folder) {
    trial self = {0};
    import_text(&self, PEX(SIZED "<texture name='C:\\a/../..\\b/x.png'/>"));
    assert_string_equal(self.paths_tried, "art/b/x.png\nart/x.png\n");
    self.options.name = "a.pex";
    import_text(&self, PEX(SIZED "<texture name='//b/x.png'/>"));
    assert_string_equal(self.paths_tried, "b/x.png\nx.png\n");
    mote_import_destroy(self.import);
}

TEST(an_embedded_texture_serves_when_the_file_does_not) {
    trial self = {.path = "art/snow.png", .file = {"no image", 8}};
    small_file plain = embedded_in_pex(two_pixels(), 1), packed = embedded_in_pex(gzip(two_pixels()), 770);
    assert_contains(import_text(&self, plain.bytes), "{ type: \"size\", value: [1, 2] }");
    expect_pixels(&self, (uint8_t[]){255, 0, 0, 255, 0, 200, 0, 128});
    import_text(&self, packed.bytes);
    expect_pixels(&self, (uint8_t[]){255, 0, 0, 255, 0, 100, 0, 128});
    assert_string_equal(self.warnings, "");
    mote_import_destroy(self.import);
}

TEST(a_missing_or_damaged_texture_gets_the_nearest_builtin) {
    trial self = {0};
    small_file cut = gzip(two_pixels());
    cut.size -= 20;
    small_file pex = embedded_in_pex(cut, 1);
    assert_contains(import_text(&self, pex.bytes), "builtin:snowflake");
    assert_contains(self.warnings, "\"snow.png\" cannot be used (its gzip is damaged");
    assert_null(mote_import_effect(self.import, 0)->texture_name);
    assert_contains(import_text(&self, "{particleDeathAge: 1, particleTexture: textures.thickSmoke}"), "builtin:smoke");
    assert_contains(self.warnings, "textures.thickSmoke, names no file");
    assert_lacks(import_text(&self, "{particleDeathAge: 1, particleTexture: load('rain/spring.png')}"), "texture");
    assert_contains(self.warnings, "\"rain/spring.png\" is not beside this file; builtin:soft");
    mote_import_destroy(self.import);
}

TEST(an_embedding_import_compiles_with_no_other_file) {
    trial self = {.options.embed_textures = true};
    small_file pex = embedded_in_pex(two_pixels(), 1);
    const char *text = import_text(&self, pex.bytes);
    assert_contains(text, "data:image/png;base64,");
    assert_null(mote_import_effect(self.import, 0)->texture_name);
    mote_effect *effect =
        mote_effect_parse(text, &(mote_effect_options){.decode_image = mote_image_decode}, &self.error);
    if (!effect) fail_with("%s", self.error.message);
    mote_effect_release(effect);
    mote_import_destroy(self.import);
}

TEST(any_allocation_may_fail) {
    small_file pex = embedded_in_pex(gzip(two_pixels()), 770);
    const char *texts[] = {
        pex.bytes, PLIST(REAL(maxParticles, 5)), "{maxParticles: 5, textureFileName: 'x.png'}",
        "{a: {particleDeathAge: 1, texture: f('x.png')}, b: {particleDeathAge: 1, sizeTween: new Tween([0], [1])}}"};
    for (int i = 0; i < 8; i++) {
        bool done = false;
        for (size_t fail_at = 1; !done; fail_at++) {
            counting_heap heap = {.fail_at = fail_at};
            trial self = {.options = {.allocator = counting_allocator(&heap), .embed_textures = i % 2},
                          .path = "art/x.png",
                          .file = two_pixels()};
            done = try_bytes(&self, texts[i / 2], strlen(texts[i / 2]));
            assert_int_equal(done, heap.calls < fail_at);
            assert_int_equal(self.error.status, done ? MOTE_OK : MOTE_ERROR_MEMORY);
            mote_import_destroy(self.import);
            assert_int_equal(heap.live_bytes, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_presets_texture_is_found_and_flipped),
        cmocka_unit_test(a_path_cannot_lead_out_of_the_folder),
        cmocka_unit_test(an_embedded_texture_serves_when_the_file_does_not),
        cmocka_unit_test(a_missing_or_damaged_texture_gets_the_nearest_builtin),
        cmocka_unit_test(an_embedding_import_compiles_with_no_other_file),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
