#include "import/designer/xml.h"

#include "base/unicode.h"
#include "base/words.h"

#include <expat.h>

enum { MOST_DEPTH = 64 };

typedef struct {
    mote_importer *importer;
    const char *root;
    mote_xml_visitor *opened, *closed;
    void *user;
    XML_Parser parser;
    size_t offset;    /* in the import's text, of the last place that was asked for */
    mote_place place; /* the same, counted from the first tag as Expat counts it */
    size_t starts[MOST_DEPTH];
    int depth;
    mote_bytes text;
    bool stopped;
} reader;

static size_t offset_now(reader *self) {
    int line = (int)XML_GetCurrentLineNumber(self->parser), column = (int)XML_GetCurrentColumnNumber(self->parser) + 1;
    while (self->offset < self->importer->size &&
           (self->place.line < line || (self->place.line == line && self->place.column < column))) {
        mote_place_advance(&self->place, self->importer->text + self->offset++);
    }
    return self->offset;
}

static void stop_unless(reader *self, bool fine) {
    if (fine) return;
    self->stopped = true;
    XML_StopParser(self->parser, XML_FALSE);
}

static bool open_element(reader *self, const char *name, const char **attributes) {
    mote_xml_element element = {name, self->depth, offset_now(self), attributes, NULL};
    if (self->depth == MOST_DEPTH) {
        return mote_importer_refuse(self->importer, element.offset, "elements are nested deeper than the limit of %d",
                                    MOST_DEPTH);
    }
    if (self->depth == 0 && !mote_words_equal(name, self->root)) {
        return mote_importer_refuse(self->importer, element.offset, "the outermost element must be <%s>", self->root);
    }
    self->starts[self->depth++] = element.offset;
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
                self->importer, offset_now(self),
                "a DOCTYPE that declares entities or anything else is not read; remove the part in [ ], and write the values out"));
}

bool mote_xml_read(mote_importer *importer, const char *root, mote_xml_visitor *opened, mote_xml_visitor *closed,
                   void *user) {
    reader self = {.importer = importer, .root = root, .opened = opened, .closed = closed, .user = user};
    /* XML forbids blanks before its declaration, but the runtimes allow them, so Expat starts at the first tag. */
    self.offset = strcspn(importer->text, "<");
    self.place = (mote_place){.line = 1, .column = 1};
    size_t start = (size_t)((const char *)memchr(importer->bytes, '<', importer->byte_count) - importer->bytes);
    if (importer->was_utf16) start -= start % 2;

    /* An editor that saves as UTF-16 leaves the declaration as it was. Given a name, Expat goes by the bytes instead.
     */
    self.parser = XML_ParserCreate(importer->was_utf16 ? "UTF-16" : NULL);
    if (!self.parser) return mote_importer_out_of_memory(importer);
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, on_start, on_end);
    XML_SetCharacterDataHandler(self.parser, on_text);
    XML_SetStartDoctypeDeclHandler(self.parser, on_doctype);

    bool done =
        XML_Parse(self.parser, importer->bytes + start, (int)(importer->byte_count - start), XML_TRUE) == XML_STATUS_OK;
    enum XML_Error code = XML_GetErrorCode(self.parser);
    if (code == XML_ERROR_NO_MEMORY) {
        mote_importer_out_of_memory(importer);
    } else if (!done && !self.stopped) {
        mote_importer_refuse(importer, offset_now(&self), "the XML is damaged: %s",
                             code == XML_ERROR_NO_ELEMENTS ? "it is cut short" : XML_ErrorString(code));
    }
    XML_ParserFree(self.parser);
    mote_free(importer->allocator, self.text.items);
    return done;
}
