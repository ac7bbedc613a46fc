/* Random edits of a list that is laid out at random must act as they do on an array. */
#include "documents.h"

#include <stdio.h>

enum { MOST = 32 };

typedef struct {
    uint64_t seed;
    mote_document *document;
    int values[MOST], count, next_value;
} trial;

static int below(trial *self, int limit) {
    return (int)(next_random(&self->seed) % (unsigned)limit);
}

static void append(char *text, const char *part) {
    memcpy(text + strlen(text), part, strlen(part) + 1);
}

static void append_blanks(trial *self, char *text) {
    static const char *const blanks[] = {
        " ", "\t", "\n", "\r\n", "\r", "\n\n  ", "\xc2\xa0", "// @, ]\n", "/* @, */", "/*\n@*/", "//@\xe2\x80\xa8"};
    for (int left = below(self, 4); left > 0; left--) append(text, blanks[below(self, 11)]);
}

static void start(trial *self) {
    char text[2048] = "[";
    for (int left = below(self, 6); left > 0; left--) {
        char number[16];
        (void)snprintf(number, sizeof number, "%d", self->next_value);
        self->values[self->count++] = self->next_value++;
        append_blanks(self, text);
        append(text, number);
        append_blanks(self, text);
        if (left > 1 || below(self, 2)) append(text, ",");
    }
    append_blanks(self, text);
    append(text, "]");
    self->document = parse(text);
}

static int count_comments(const trial *self) {
    int count = 0;
    for (const char *at = mote_document_text(self->document, NULL); *at; at++) count += *at == '@';
    return count;
}

static int take_out(trial *self, int index) {
    int value = self->values[index];
    for (self->count--; index < self->count; index++) self->values[index] = self->values[index + 1];
    return value;
}

static void put_in(trial *self, int index, int value) {
    for (int i = self->count++; i > index; i--) self->values[i] = self->values[i - 1];
    self->values[index] = value;
}

static void edit(trial *self) {
    enum { INSERT, SET, MOVE, REMOVE };
    int kind = self->count ? below(self, 4) : INSERT;
    int index = below(self, self->count + (kind == INSERT)), comments = count_comments(self);
    char path[16], value[16];
    (void)snprintf(path, sizeof path, "%d", index);
    (void)snprintf(value, sizeof value, "%d", ++self->next_value);
    mote_error error = {0};
    if (kind == INSERT) {
        mote_document_insert(self->document, "", index, value, &error);
        put_in(self, index, self->next_value);
    } else if (kind == SET) {
        mote_document_set(self->document, path, value, &error);
        self->values[index] = self->next_value;
    } else if (kind == MOVE) {
        int target = below(self, self->count);
        mote_document_move(self->document, path, target, &error);
        put_in(self, target, take_out(self, index));
    } else {
        mote_document_remove(self->document, path, &error);
        take_out(self, index);
    }
    if (error.status)
        fail_with("edit %d at %d: %s in:\n%s", kind, index, error.message, mote_document_text(self->document, NULL));
    assert_in_range(count_comments(self), kind == REMOVE ? 0 : comments, comments);
}

TEST(edits_act_as_on_an_array_and_keep_comments) {
    for (uint64_t seed = 0; seed < 3000; seed++) {
        trial self = {.seed = seed};
        start(&self);
        for (int round = 0; round < 12; round++) {
            edit(&self);
            const mote_node *list = find(self.document, ""), *member = list->first;
            assert_int_equal(list->count, self.count);
            for (int i = 0; i < self.count; i++, member = member->next) assert_near(member->number, self.values[i], 0);
        }
        mote_document_destroy(self.document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(edits_act_as_on_an_array_and_keep_comments)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
