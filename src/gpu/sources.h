/* The text of each compute shader, put together from an emitter's programs and the files in gpu/shaders. */
#ifndef MOTE_GPU_SOURCES_H
#define MOTE_GPU_SOURCES_H

#include "gpu/jobs.h"
#include "shader/text.h"
#include "store/cohort.h"

typedef enum {
    SHADER_CHORE,  /* its index is a `chore` */
    SHADER_BIRTH,  /* its index is 1 if it logs events */
    SHADER_STEP,   /* likewise */
    SHADER_ANSWER, /* its index is the trigger's */
    SHADER_RECORD, /* its index is the drawing's */
    SHADER_LAND,
    SHADER_LEADERS,
    SHADER_READ, /* its index is 1 for the particles as they are drawn */
    SHADER_EXTENT
} shader_role;

typedef struct {
    shader_role role;
    int index;
    motion_mode mode;
} shader_choice;

/* The stores of an effect lie side by side. */
static inline const store *parent_store(const store *st, const trigger *from) {
    return st - st->emitter->index + from->parent;
}

/* `st` is NULL for a chore. */
void mote_gpu_write_source(shader_text *out, const store *st, shader_choice choice, mote_axes axes,
                           mote_language language);

#endif
