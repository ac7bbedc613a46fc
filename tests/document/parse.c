#include "documents.h"

static void expect_refused_bytes(const void *bytes, size_t size, const char *place, const char *words) {
    mote_error error;
    assert_null(mote_document_parse(bytes, size, &(mote_document_options){.name = "a.json"}, &error));
    assert_int_equal(error.status, MOTE_ERROR_INPUT);
    assert_contains(error.message, place);
    assert_contains(error.message + error.cause, words);
}

static void expect_refused(const char *text, const char *place, const char *words) {
    expect_refused_bytes(text, strlen(text), place, words);
}

TEST(values_have_their_types_and_places) {
    mote_document *document =
        parse("/* a */ {a: [null, TRUE, false], 'b c': -.5e1, é: 0xfF, \\u0064: +5., a: NaN, z: -Infinity,}");
    const mote_node *root = find(document, ""), *list = find(document, "a");
    assert_int_equal(root->count, 6);
    assert_int_equal(root->key_start, 8);
    assert_int_equal(list->key_start, 9);
    assert_int_equal(list->start, 12);
    assert_int_equal(list->end, 31);
    assert_int_equal(list->first->type, MOTE_NODE_NULL);
    assert_int_equal(find(document, "a.1")->type, MOTE_NODE_BOOLEAN);
    assert_near(find(document, "a.1")->number, 1, 0);
    assert_near(find(document, "a.2")->number, 0, 0);
    assert_near(find(document, "b c")->number, -5, 0);
    assert_near(find(document, "é")->number, 255, 0);
    assert_near(find(document, "d")->number, 5, 0);
    assert_true(isnan(find(document, "d")->next->number));
    assert_true(find(document, "z")->number == -INFINITY);
    mote_document_destroy(document);
}

TEST(escapes_are_undone) {
    mote_document *document = parse("'\\t\\'\"\\x41\\u00e9\\ud83d\\ude00\\ud83d\\q\\\r\n雪'");
    const char wanted[] = "\t'\"Aé😀\xef\xbf\xbdq雪";
    assert_string_equal(find(document, "")->string, wanted);
    assert_int_equal(find(document, "")->count, sizeof wanted - 1);
    mote_document_destroy(document);
}

TEST(every_encoding_gives_the_same_text) {
    static const char big[] = "\xfe\xff\0'\x96\xea\xd8\x3d\xde\0\0'", little[] = "\xff\xfe'\0\xea\x96\x3d\xd8\0\xde'\0";
    mote_document *documents[] = {parse("\xef\xbb\xbf'雪😀'"), parse_bytes(big, 12), parse_bytes(big + 2, 10),
                                  parse_bytes(little, 12), parse_bytes(little + 2, 10)};
    for (int i = 0; i < 5; i++) {
        assert_string_equal(mote_document_text(documents[i], NULL), "'雪😀'");
        mote_document_destroy(documents[i]);
    }
    expect_refused_bytes(big, 11, ":1:4:", "UTF-16");
    expect_refused_bytes(big, 8, ":1:3:", "UTF-16");
}

TEST(mistakes_are_placed_and_explained) {
    expect_refused("", "a.json:1:1: error: ", "the text ends");
    expect_refused("{\r\n a: 1\r b: 2}", ":3:2:", "expected \",\" or \"}\", not \"b\"");
    expect_refused("{雪: 40,5}", ":1:8:", "40.5");
    expect_refused("{a: [\n1}", ":2:2:", "\"]\" to close the \"[\" of line 1, column 5");
    expect_refused("{a: wind}", ":1:5:", "as \"wind\"");
    expect_refused("{a: #fff}", ":1:5:", "colour");
    expect_refused("{a: 5px}", ":1:5:", "\"5px\" is not a number");
    expect_refused("[007]", ":1:2:", "leading zero");
    expect_refused("[1,,2]", ":1:4:", "expected a value");
    expect_refused("{“a”: 1}", ":1:2:", "U+201C");
    expect_refused("{a：1}", ":1:3:", "U+FF1A");
    expect_refused("['a\nb']", ":1:2:", "not closed");
    expect_refused("'a\\", ":1:3:", "escape");
    expect_refused("'art\\ui.png'", ":1:5:", "\\\\");
    expect_refused("1 /* 2", ":1:3:", "never closed");
    expect_refused("{} {}", ":1:4:", "the end of the text");
}

TEST(what_is_not_text_is_refused) {
    expect_refused("1 // l\xe9g\xe8re", ":1:7:", "0xE9");
    expect_refused("'\xc0\x80'", ":1:2:", "UTF-8");
    expect_refused("'\xed\xa0\x80'", ":1:2:", "UTF-8");
    expect_refused("'\xe9\x9b", ":1:2:", "UTF-8");
    expect_refused_bytes("[1]\0[2]", 7, ":1:4:", "zero byte");
    expect_refused("'a\\0b'", ":1:3:", "U+0000");
    expect_refused("{'a\\u0000b': 1}", ":1:4:", "U+0000");
}

TEST(each_limit_is_allowed_and_no_more) {
    enum { DEEPEST = 64, LARGEST = 64 << 20 };
    char *text = test_malloc(LARGEST + 1);
    memset(text, '[', DEEPEST + 1);
    memset(text + DEEPEST + 1, ']', DEEPEST + 1);
    mote_document_destroy(parse_bytes(text + 1, (size_t)2 * DEEPEST));
    expect_refused_bytes(text, 2 * DEEPEST + 2, ":1:65:", "64");

    memset(text, '/', LARGEST + 1);
    text[0] = '1';
    text[2] = text[LARGEST - 2] = '*';
    expect_refused_bytes(text, LARGEST + 1, ":1:1:", "64 MiB");
    mote_document *document = parse_bytes(text, LARGEST);
    mote_error error;
    assert_int_equal(mote_document_set(document, "", "10", &error), MOTE_ERROR_INPUT);
    assert_contains(error.message, "64 MiB");
    mote_document_destroy(document);
    test_free(text);
}

TEST(paths_go_by_key_index_and_name) {
    mote_document *document =
        parse("{Emitters: [{name: 'a.b', n: 0}, {n: 1}, {name: 'X', n: 2}, {name: 'x', n: 3},\n{name: '70', n: 4}]}");
    static const char *const paths[] = {"emitters.A\\.B.n", "emitters.emitter2.N", "emitters.X.n", "emitters.x.n",
                                        "emitters.70.n"};
    for (int i = 0; i < 5; i++) assert_near(find(document, paths[i])->number, i, 0);
    assert_near(find(document, "emitters.4.n")->number, 4, 0);
    assert_null(mote_document_find(document, "emitters.emitter1"));
    assert_null(mote_document_find(document, "emitters.5"));
    assert_null(mote_document_find(document, "emitters."));
    assert_null(mote_document_find(document, "emitters.0.n.n"));
    int line, column;
    mote_document_locate(document, find(document, "emitters.4.n")->key_start, &line, &column);
    assert_int_equal(line, 2);
    assert_int_equal(column, 14);
    mote_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_have_their_types_and_places), cmocka_unit_test(escapes_are_undone),
        cmocka_unit_test(every_encoding_gives_the_same_text), cmocka_unit_test(mistakes_are_placed_and_explained),
        cmocka_unit_test(what_is_not_text_is_refused),        cmocka_unit_test(each_limit_is_allowed_and_no_more),
        cmocka_unit_test(paths_go_by_key_index_and_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
