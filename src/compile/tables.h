/* The field tables of everything in a file that is neither a module nor the preview. */
#ifndef MOTE_COMPILE_TABLES_H
#define MOTE_COMPILE_TABLES_H

#include "language/field.h"

extern const field mote_effect_fields[], mote_parameter_fields[], mote_emitter_fields[], mote_emit_fields[],
    mote_burst_fields[], mote_event_fields[], mote_draw_fields[], mote_sheet_fields[], mote_map_fields[];

/* A key of `draw` may mean different things to different types. This gives the field for a type, or else any of that
 * name. */
const field *mote_draw_field(const char *name, int type);

static inline bool field_applies_to(const field *of, int type) {
    return !of->draw_types || (of->draw_types >> type & 1);
}

typedef struct {
    const char *name;
    schema_text help;
} draw_type_words;

/* In the order of draw_type, ending with one that has no name. */
extern const draw_type_words mote_draw_types[];

typedef enum { FACING_CAMERA, FACING_UPRIGHT, FACING_VELOCITY, FACING_FREE } sprite_facing;

#endif
