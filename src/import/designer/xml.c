#include "import/designer/xml.h"

#include "base/words.h"

#include <expat.h>

enum { MOST_DEPTH = 64 };

typedef struct {
    mote_importer *importer;
    const char *root;
    mote_xml_visitor *opened, *closed;
    void *user;
    XML_Parser parser;
    int skipped_lines; /* before what Expat is given */
    mote_place starts[MOST_DEPTH];
    int depth;
    mote_bytes text;
    bool stopped;
} reader;

static mote_place place_now(const reader *self) {
    return (mote_place){NULL, self->skipped_lines + (int)XML_GetCurrentLineNumber(self->parser),
                        (int)XML_GetCurrentColumnNumber(self->parser) + 1};
}

static void stop_unless(reader *self, bool fine) {
    if (fine) return;
    self->stopped = true;
    XML_StopParser(self->parser, XML_FALSE);
}

static bool open_element(reader *self, const char *name, const char **attributes) {
    mote_xml_element element = {name, self->depth, place_now(self), attributes, NULL};
    if (self->depth == MOST_DEPTH) {
        return mote_importer_refuse(self->importer, element.place, "elements are nested deeper than the limit of %d",
                                    MOST_DEPTH);
    }
    if (self->depth == 0 && !mote_words_equal(name, self->root)) {
        return mote_importer_refuse(self->importer, element.place, "the outermost element must be <%s>", self->root);
    }
    self->starts[self->depth++] = element.place;
    self->text.count = 0;
    return !self->opened || self->opened(self->user, &element);
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes) {
    reader *self = user;
    if (!self->stopped) stop_unless(self, open_element(self, name, attributes));
}

static void XMLCALL on_end(void *user, const XML_Char *name) {
    reader *self = user;
    if (self->stopped) return;
    self->depth--;
    mote_xml_element element = {name, self->depth, self->starts[self->depth], NULL,
                                self->text.count ? self->text.items : ""};
    stop_unless(self, !self->closed || self->closed(self->user, &element));
    self->text.count = 0;
}

static void XMLCALL on_text(void *user, const XML_Char *text, int length) {
    reader *self = user;
    if (!self->stopped) stop_unless(self, mote_importer_append(self->importer, &self->text, text, (size_t)length));
}

static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system, const XML_Char *public,
                               int declares) {
    (void)name, (void)system, (void)public;
    reader *self = user;
    stop_unless(
        self,
        !declares ||
            mote_importer_refuse(
                self->importer, place_now(self),
                "a DOCTYPE that declares entities or anything else is not read; remove the part in [ ], and write the values out"));
}

bool mote_xml_read(mote_importer *importer, const char *root, mote_xml_visitor *opened, mote_xml_visitor *closed,
                   void *user) {
    reader self = {.importer = importer, .root = root, .opened = opened, .closed = closed, .user = user};
    /* XML forbids blanks before its declaration, but the runtimes allow them. */
    const char *start = importer->file.bytes, *end = start + importer->file.byte_count;
    for (; start < end && *start && strchr(" \t\r\n", *start); start++) self.skipped_lines += *start == '\n';

    self.parser = XML_ParserCreate(NULL);
    if (!self.parser) return mote_importer_out_of_memory(importer);
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, on_start, on_end);
    XML_SetCharacterDataHandler(self.parser, on_text);
    XML_SetStartDoctypeDeclHandler(self.parser, on_doctype);

    bool done = XML_Parse(self.parser, start, (int)(end - start), XML_TRUE) == XML_STATUS_OK;
    enum XML_Error code = XML_GetErrorCode(self.parser);
    if (code == XML_ERROR_NO_MEMORY) {
        mote_importer_out_of_memory(importer);
    } else if (!done && !self.stopped) {
        mote_importer_refuse(importer, place_now(&self), "the XML is damaged: %s",
                             code == XML_ERROR_NO_ELEMENTS ? "it is cut short" : XML_ErrorString(code));
    }
    XML_ParserFree(self.parser);
    mote_free(importer->allocator, self.text.items);
    return done;
}
