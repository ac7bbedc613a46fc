/* pixi's textures, found among the frames of an atlas in a real folder. */
#include "imports.h"

#include <sys/stat.h>
#include <unistd.h>

static bool write_bytes(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

TEST(a_frame_is_turned_back_and_given_its_borders) {
    char folder[] = "atlas-XXXXXX";
    assert_true(mkdtemp(folder) && chdir(folder) == 0 && mkdir("art", 0700) == 0);
    FILE *file = fopen("art/all.png", "wb");
    uint8_t column[] = {9, 9, 9, 9, 1, 2, 3, 4, 5, 6, 7, 8};
    assert_int_equal(mote_png_encode(&(mote_image){1, 3, column}, write_bytes, file, NULL), MOTE_OK);
    fclose(file);
    file = fopen("art/all.json", "w");
    fputs("{\"frames\": {\"bar\": {frame: {x: 0, y: 1, w: 2, h: 1}, rotated: true, spriteSourceSize: {x: 1, y: 0},"
          "sourceSize: {w: 3, h: 1}}}, meta: {image: 'all.png'}}",
          file);
    fclose(file);

    static const char config[] =
        "{lifetime: {min: 1, max: 1}, frequency: 1, behaviors: [{type: 'textureSingle', config: {texture: 'bar'}}]}";
    mote_import *import = mote_import_parse(config, sizeof config - 1, &(mote_import_options){.name = "a.json"}, NULL);
    assert_false(remove("art/all.png") || remove("art/all.json") || rmdir("art") || chdir("..") || rmdir(folder));

    const mote_imported_asset *asset = mote_import_asset(import, 0);
    assert_non_null(asset);
    uint8_t pixels[12];
    assert_true(mote_image_decode(NULL, asset->bytes, asset->size, &(mote_image){3, 1, pixels}, NULL));
    assert_memory_equal(pixels, ((uint8_t[]){0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8}), sizeof pixels);
    assert_contains(mote_import_effect(import, 0)->text, "\"size\", value: [3, 1]");
    mote_import_destroy(import);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_frame_is_turned_back_and_given_its_borders)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
