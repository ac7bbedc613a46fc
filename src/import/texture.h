/* Finding an effect's texture, and making it a PNG that Mote draws as the foreign runtime did. */
#ifndef MOTE_IMPORT_TEXTURE_H
#define MOTE_IMPORT_TEXTURE_H

#include "import/importer.h"

typedef struct {
    const char *path; /* as the foreign file has it; or NULL */
    const char *data; /* a data: URI, used if there is no such file; or NULL */
    const char *hint; /* with neither, the code that stands for the texture; or NULL */
    size_t offset;    /* for warnings */
    bool flip;        /* top to bottom */
    bool alpha_twice; /* darken the colour by its alpha */
} mote_texture_request;

typedef struct {
    const char *builtin; /* the name of a stand-in; NULL if there is a PNG */
    mote_bytes png;      /* for the caller to free */
    double aspect;       /* height / width */
} mote_foreign_texture;

/* A missing or damaged texture gets a warning and a stand-in. It fails only for want of memory. */
bool mote_texture_fetch(mote_importer *importer, const mote_texture_request *request, mote_foreign_texture *texture);

#endif
