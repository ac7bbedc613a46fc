/* The import's bytes as XML, through Expat. Entities cannot be declared, so none can reach outside or blow up. */
#ifndef MOTE_IMPORT_XML_H
#define MOTE_IMPORT_XML_H

#include "import/importer.h"

typedef struct {
    const char *name;
    int depth; /* 0 for the root */
    mote_place place;
    const char **attributes; /* names and values in turn, up to a NULL; only when it opens */
    const char *text;        /* what follows the last tag inside it; only when it closes */
} mote_xml_element;

/* Returns false to stop, having filled in the error. */
typedef bool mote_xml_visitor(void *user, const mote_xml_element *element);

/* The file must start with a tag, after any blanks, and its root must be named `root`. Either visitor may be NULL. */
bool mote_xml_read(mote_importer *importer, const char *root, mote_xml_visitor *opened, mote_xml_visitor *closed,
                   void *user);

#endif
