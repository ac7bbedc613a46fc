/* The shaders' declarations, expanded from geometry/tables.h. Like the tables, this is macros alone. */
#ifndef MOTE_GEOMETRY_GLSL_H
#define MOTE_GEOMETRY_GLSL_H

#include "geometry/tables.h"

#define GLSL_QUOTE(...) #__VA_ARGS__
#define GLSL_TEXT(...) GLSL_QUOTE(__VA_ARGS__)

#define GLSL_BLEND(NAME, name, number, ...) const int MOTE_##NAME = number;
#define GLSL_UNIFORM(type, member, ...) uniform type u_##member;

#define GLSL_MEMBER(record, type, member, offset) type member;
#define GLSL_READ_MEMBER(record, type, member, offset) result.member = READ_##type(offset);
#define GLSL_RECORD(record, MEMBERS)                                                                                   \
    struct record {                                                                                                    \
        MEMBERS(GLSL_MEMBER, record)                                                                                   \
    };                                                                                                                 \
    record read_##record(uvec4 row0, uvec4 row1, uvec4 row2, uvec4 row3) {                                             \
        record result;                                                                                                 \
        MEMBERS(GLSL_READ_MEMBER, record)                                                                              \
        return result;                                                                                                 \
    }

/* Each is a string of one line. The first has a constant for each blend and a uniform for each member of a material.
 * The second has a struct for each record, and a function that reads one from its rows. */
#define GLSL_MATERIAL GLSL_TEXT(BLENDS(GLSL_BLEND) uniform int u_blend; MATERIAL_MEMBERS(GLSL_UNIFORM))
#define GLSL_RECORDS GLSL_TEXT(RECORDS(GLSL_RECORD))

#endif
