/* A sprite sheet's map. */
#include "mote/preview.h"
#include "support/test.h"

static const mote_sheet_layout sheet = {"fire", "fire.png", 3, 2, 40, 30, 0.5};

TEST(it_places_and_times_every_cell) {
    char text[4096];
    mote_document *map = mote_document_parse(text, mote_sheet_map(&sheet, text, sizeof text), NULL, NULL);
    assert_int_equal(mote_document_find(map, "frames")->count, 6);
    assert_near(mote_document_find(map, "meta.size.w")->number, 120, 0);
    assert_near(mote_document_find(map, "meta.frameRate")->number, 12, 0);
    assert_string_equal(mote_document_find(map, "animations.fire.5")->string, "fire-0005.png");
    assert_contains(text, "\"fire-0005.png\": {\n      \"frame\": {\"x\": 80, \"y\": 30, \"w\": 40, \"h\": 30}");
    assert_contains(text, "\"duration\": 83\n");
    mote_document_destroy(map);
}

TEST(names_stay_text) {
    char text[4096];
    mote_sheet_layout odd = sheet;
    odd.name = odd.image = "a\"b\\c\n%s 雪";
    mote_document *map = mote_document_parse(text, mote_sheet_map(&odd, text, sizeof text), NULL, NULL);
    assert_string_equal(mote_document_find(map, "meta.image")->string, odd.image);
    mote_document_destroy(map);
}

TEST(it_writes_as_snprintf_does) {
    char text[8];
    assert_int_equal(mote_sheet_map(&sheet, text, sizeof text), mote_sheet_map(&sheet, NULL, 0));
    assert_string_equal(text, "{\n  \"fr");
}

TEST(a_wrong_sheet_has_no_map) {
    mote_sheet_layout wrong[] = {sheet, sheet, sheet, sheet};
    wrong[0].image = NULL;
    wrong[1].rows = 0;
    wrong[2].cell_width = 5462;
    wrong[3].duration = NAN;
    for (int i = 0; i < 4; i++) assert_int_equal(mote_sheet_map(&wrong[i], NULL, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_places_and_times_every_cell),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(it_writes_as_snprintf_does),
        cmocka_unit_test(a_wrong_sheet_has_no_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
