/* What turns a clip's pictures into files. */
#ifndef MOTE_APP_BAKE_ENCODER_H
#define MOTE_APP_BAKE_ENCODER_H

#include "bake/clip.h"

/* The first member of each encoder's own state. */
typedef struct encoder {
    /* True: several threads may add frames at once, in any order. False: one thread adds them in order. */
    bool concurrent;
    bool (*add)(struct encoder *self, int frame, const bitmap *picture);
    bool (*finish)(struct encoder *self); /* NULL if there is nothing more to do */
    void (*close)(struct encoder *self);  /* discards whatever was not finished */
} encoder;

/* Each keeps the clip, and returns NULL on failure. */
typedef encoder *encoder_opener(const clip *wanted);

encoder_opener still_encoder_open, sequence_encoder_open, sheet_encoder_open, webp_encoder_open, video_encoder_open;

#endif
