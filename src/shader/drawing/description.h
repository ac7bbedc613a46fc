/* What a host needs to know to draw with a material's shaders, as JSON. docs/shaders.md explains each key. */
#ifndef MOTE_SHADER_DRAWING_DESCRIPTION_H
#define MOTE_SHADER_DRAWING_DESCRIPTION_H

#include "mote/shader_text.h"
#include "shader/text.h"

void mote_describe_drawing(shader_text *out, const mote_material *material, mote_batch_kind kind,
                           mote_language language);

#endif
