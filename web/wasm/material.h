/* For src/material.ts. */
#ifndef MOTE_WEB_MATERIAL_H
#define MOTE_WEB_MATERIAL_H

#include "mote/frame.h"

/* The members of a RawDrawing, in the object that is open. */
void put_drawing(const mote_frame *frame, const mote_material *material, mote_batch_kind kind);

#endif
