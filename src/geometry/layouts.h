/* The tables of geometry/tables.h as C sees them, and the checks that they agree with <mote/frame.h>. */
#ifndef MOTE_GEOMETRY_LAYOUTS_H
#define MOTE_GEOMETRY_LAYOUTS_H

#include "geometry/tables.h"
#include "mote/frame.h"

#include <assert.h>

/* The C type for each type in the tables. */
typedef bool member_boolean;
typedef int member_int;
typedef float member_float, member_vec2[2];

#define BLEND_ROW(NAME, ...) BLEND_ROW_##NAME,
#define KIND_ROW(NAME, ...) KIND_ROW_##NAME,
enum { BLENDS(BLEND_ROW) BLEND_COUNT };
enum { BATCH_KINDS(KIND_ROW) KIND_COUNT };
#undef BLEND_ROW
#undef KIND_ROW

#define CHECK_BLEND(NAME, ...) static_assert(BLEND_ROW_##NAME == (int)MOTE_BLEND_##NAME, #NAME " is out of order");
#define CHECK_KIND(NAME, ...) static_assert(KIND_ROW_##NAME == (int)MOTE_BATCH_##NAME, #NAME " is out of order");
BLENDS(CHECK_BLEND)
BATCH_KINDS(CHECK_KIND)
#undef CHECK_BLEND
#undef CHECK_KIND

#define CHECK_MEMBER(owner, type, member, offset)                                                                      \
    static_assert(offsetof(owner, member) == (offset) && _Generic(&((owner *)0)->member, member_##type *               \
                                                                  : true, default                                      \
                                                                  : false),                                            \
                  #owner "." #member " differs from its row in geometry/tables.h");

/* A material as its table has it. A member that the table lacks would move those after it, or `reserved`. */
typedef struct {
    const void *texture, *mesh;
    mote_blend blend;
#define DECLARE(type, member, ...) member_##type member;
    MATERIAL_MEMBERS(DECLARE)
#undef DECLARE
    uint32_t reserved;
} tabled_material;

#define CHECK_MATERIAL(type, member, ...) CHECK_MEMBER(mote_material, type, member, offsetof(tabled_material, member))
MATERIAL_MEMBERS(CHECK_MATERIAL)
static_assert(offsetof(mote_material, reserved) == offsetof(tabled_material, reserved),
              "mote_material has a member that geometry/tables.h lacks");
#undef CHECK_MATERIAL
#undef CHECK_MEMBER

/* 0 for a kind that is unknown. */
static inline size_t record_size(mote_batch_kind kind) {
#define SIZE(NAME, name, record) sizeof(record),
    static const uint8_t sizes[] = {BATCH_KINDS(SIZE)};
#undef SIZE
    return (unsigned)kind < KIND_COUNT ? sizes[kind] : 0;
}

#endif
