/* The exact text that each edit leaves. */
#include "documents.h"

static void expect_text(mote_document *document, mote_status status, const char *wanted) {
    assert_int_equal(status, MOTE_OK);
    assert_string_equal(mote_document_text(document, NULL), wanted);
    mote_document_destroy(document);
}

static void expect_set(const char *text, const char *path, const char *value, const char *wanted) {
    mote_document *document = parse(text);
    expect_text(document, mote_document_set(document, path, value, NULL), wanted);
}

static void expect_insert(const char *text, const char *path, int index, const char *value, const char *wanted) {
    mote_document *document = parse(text);
    expect_text(document, mote_document_insert(document, path, index, value, NULL), wanted);
}

static void expect_remove(const char *text, const char *path, const char *wanted) {
    mote_document *document = parse(text);
    expect_text(document, mote_document_remove(document, path, NULL), wanted);
}

static void expect_move(const char *text, const char *path, int index, const char *wanted) {
    mote_document *document = parse(text);
    expect_text(document, mote_document_move(document, path, index, NULL), wanted);
}

TEST(setting_touches_only_the_value) {
    expect_set("{ a: /* x */ 1, // y\n}", "A", " 900 // z", "{ a: /* x */ 900, // y\n}");
    expect_set("// x\n1\n", "", "[]", "// x\n[]\n");
}

TEST(new_keys_follow_their_neighbours) {
    expect_set("{ a: 1 }", "b.c.d", "2", "{ a: 1, b: { c: { d: 2 } } }");
    expect_set("{\r\n\ta: 1, // one\r\n}", "b", "2", "{\r\n\ta: 1, // one\r\n\tb: 2,\r\n}");
    expect_set("{\n  \"a\": 1 // one\n}", "b", "2", "{\n  \"a\": 1, // one\n  \"b\": 2\n}");
    expect_set("{ a: 1 // one\n}", "b", "2", "{ a: 1, // one\n  b: 2\n}");
    expect_set("{\"a\": {}}", "a.b", "2", "{\"a\": { \"b\": 2 }}");
    expect_set("{}", "a\\.\"b", "2", "{ \"a.\\\"b\": 2 }");
    expect_set("[1]", "1", "2", "[1, 2]");
}

TEST(new_members_follow_their_neighbours) {
    expect_insert("[1,2]", "", 1, "3", "[1,3,2]");
    expect_insert("[1, 2]", "", 0, "3", "[3, 1, 2]");
    expect_insert("[\n  // one\n  1,\n]", "", 0, "0", "[\n  0,\n  // one\n  1,\n]");
    expect_insert("[]", "", -1, "1", "[1]");
    expect_insert("[ // none\n]", "", -1, "1", "[ // none\n  1,\n]");
    expect_insert("{\n\ta: [],\n}", "a", 0, "{}", "{\n\ta: [\n\t\t{},\n\t],\n}");
    expect_insert("{\n\ta: 1,\n}", "b", -1, "{}", "{\n\ta: 1,\n\tb: [\n\t\t{},\n\t],\n}");
    expect_insert("{\n  a: [{\n    n: 1,\n  }],\n}", "a", -1, "{\n  n: 2,\n}",
                  "{\n  a: [{\n    n: 1,\n  }, {\n    n: 2,\n  }],\n}");
}

TEST(values_are_indented_for_their_new_place) {
    expect_set("{\r\n\ta: 1,\r\n}", "a", "{\n      b: [\n        1,\n\n      ],\n    }",
               "{\r\n\ta: {\r\n\t\tb: [\r\n\t\t\t1,\r\n\r\n\t\t],\r\n\t},\r\n}");
    expect_set("{\n  a: 1,\n}", "a", "'x\\\n y'", "{\n  a: 'x\\\n y',\n}");
}

static const char commented[] = "[ // all\n  // above\n  1, // one\n\n  // loose\n\n  2, /* two */\n  3 // three\n]";

TEST(a_removed_member_takes_its_comments) {
    expect_remove(commented, "0", "[ // all\n\n  // loose\n\n  2, /* two */\n  3 // three\n]");
    expect_remove(commented, "1", "[ // all\n  // above\n  1, // one\n\n  // loose\n\n  3 // three\n]");
    expect_remove(commented, "2", "[ // all\n  // above\n  1, // one\n\n  // loose\n\n  2 /* two */\n]");
    expect_remove("{ a: 1, b: 2, c: 3 }", "a", "{ b: 2, c: 3 }");
    expect_remove("{ a: 1, b: 2, c: 3 }", "b", "{ a: 1, c: 3 }");
    expect_remove("{ a: 1, b: 2, c: 3 }", "c", "{ a: 1, b: 2 }");
    expect_remove("[1, // one\n 2]", "1", "[1 // one\n ]");
    expect_remove("[\n  1,\n]", "0", "[]");
}

TEST(a_moved_member_takes_its_comments) {
    expect_move(commented, "0", 2,
                "[ // all\n  2, /* two */\n\n  // loose\n\n  3, // three\n  // above\n  1 // one\n]");
    expect_move("[1, 2, 3, 4]", "3", 1, "[1, 4, 2, 3]");
    expect_move("[1, // one\n2]", "0", 1, "[2,\n1 // one\n]");
    expect_move(commented, "1", 1, commented);
}

TEST(a_wrong_edit_is_explained_and_changes_nothing) {
    const char *text = "{emitters: [{name: 'flakes', rate: 5}]}";
    mote_document *document = parse(text);
    mote_error error;
    assert_int_equal(mote_document_set(document, "emitters.flaeks.rate", "1", &error), MOTE_ERROR_ARGUMENT);
    assert_string_equal(error.message, "a.json:1:2: error: \"emitters\" has no \"flaeks\"; did you mean \"flakes\"?");
    mote_document_set(document, "emitters.3", "1", &error);
    assert_contains(error.message, "from 0 to 0");
    mote_document_set(document, "emitters.0.rate.min", "1", &error);
    assert_contains(error.message, "it is a number");
    mote_document_set(document, "emitters.0.init.0.value", "1", &error);
    assert_contains(error.message, "has no \"init\"");
    assert_int_equal(mote_document_set(document, "a", "1, b: 2", &error), MOTE_ERROR_INPUT);
    assert_contains(error.message, "<value>:1:2:");
    mote_document_remove(document, "emiters", &error);
    assert_contains(error.message, "did you mean \"emitters\"?");
    mote_document_insert(document, "emitters", 2, "1", &error);
    assert_contains(error.message, "from 0 to 1");
    mote_document_insert(document, "emitters.0", 0, "1", &error);
    assert_contains(error.message, "is an object");
    mote_document_move(document, "emitters.0", 1, &error);
    assert_contains(error.message, "cannot move");
    assert_int_equal(mote_document_move(document, "emitters", 0, NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_document_remove(document, "", NULL), MOTE_ERROR_ARGUMENT);
    assert_int_equal(mote_document_set(document, "a", NULL, NULL), MOTE_ERROR_ARGUMENT);
    expect_text(document, MOTE_OK, text);
}

/* Returns whether the allocation that was to fail was reached. */
static bool edit_with_failure(size_t fail_at) {
    counting_heap heap = {.fail_at = fail_at};
    mote_error error = {0};
    mote_document *document = mote_document_parse(
        commented, strlen(commented), &(mote_document_options){.allocator = counting_allocator(&heap)}, &error);
    for (int edit = 0; document && edit < 4; edit++) {
        char *before = strdup(mote_document_text(document, NULL));
        mote_status status = edit == 0   ? mote_document_insert(document, "", 0, "{a: 'b'}", &error)
                             : edit == 1 ? mote_document_set(document, "1", "[5]", &error)
                             : edit == 2 ? mote_document_move(document, "0", 2, &error)
                                         : mote_document_remove(document, "0", &error);
        assert_int_equal(strcmp(before, mote_document_text(document, NULL)) == 0, status != MOTE_OK);
        free(before);
    }
    mote_document_destroy(document);
    assert_int_equal(heap.live_bytes, 0);
    assert_int_equal(error.status, heap.calls >= fail_at ? MOTE_ERROR_MEMORY : MOTE_OK);
    return heap.calls >= fail_at;
}

TEST(any_allocation_may_fail) {
    size_t fail_at = 1;
    while (edit_with_failure(fail_at)) fail_at++;
    assert_true(fail_at > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(setting_touches_only_the_value),
        cmocka_unit_test(new_keys_follow_their_neighbours),
        cmocka_unit_test(new_members_follow_their_neighbours),
        cmocka_unit_test(values_are_indented_for_their_new_place),
        cmocka_unit_test(a_removed_member_takes_its_comments),
        cmocka_unit_test(a_moved_member_takes_its_comments),
        cmocka_unit_test(a_wrong_edit_is_explained_and_changes_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
