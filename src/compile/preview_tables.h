/* The field tables of an effect's `preview`. */
#ifndef MOTE_COMPILE_PREVIEW_TABLES_H
#define MOTE_COMPILE_PREVIEW_TABLES_H

#include "language/field.h"

extern const field mote_preview_fields[], mote_camera_fields[], mote_lights_fields[], mote_sun_fields[],
    mote_lamp_fields[], mote_fog_fields[], mote_bloom_fields[];

#endif
