/* The tables of geometry/tables.h as C sees them, and the checks that they agree with <mote/frame.h>. */
#ifndef MOTE_GEOMETRY_LAYOUTS_H
#define MOTE_GEOMETRY_LAYOUTS_H

#include "geometry/tables.h"
#include "mote/frame.h"

#include <assert.h>
#include <string.h>

/* The C type for each type in the tables. */
typedef bool member_boolean;
typedef int member_int;
typedef float member_float, member_vec2[2], member_vec3[3], member_mat3[3][3];
typedef uint16_t member_u16, member_rgba16[4];

/* Records are written, and sent to shaders, in rows of four words. */
enum { ROW_BYTES = 16, MOST_RECORD_ROWS = 4 };

#define BLEND_ROW(NAME, ...) BLEND_ROW_##NAME,
#define KIND_ROW(NAME, ...) KIND_ROW_##NAME,
enum { BLENDS(BLEND_ROW) BLEND_COUNT };
enum { BATCH_KINDS(KIND_ROW) KIND_COUNT };
#undef BLEND_ROW
#undef KIND_ROW

#define CHECK_BLEND(NAME, name, number, ...)                                                                           \
    static_assert(BLEND_ROW_##NAME == (number) && MOTE_BLEND_##NAME == (number), #NAME " is out of order");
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

/* A material as its table has it. A member that the table lacks would move those after it, or `shader`. */
typedef struct {
    const void *texture, *mesh;
    mote_blend blend;
#define DECLARE(type, member, ...) member_##type member;
    MATERIAL_MEMBERS(DECLARE)
#undef DECLARE
    uint8_t reserved[sizeof((mote_material *)0)->reserved];
    const void *shader;
} tabled_material;

#define CHECK_MATERIAL(type, member, ...) CHECK_MEMBER(mote_material, type, member, offsetof(tabled_material, member))
MATERIAL_MEMBERS(CHECK_MATERIAL)
static_assert(offsetof(mote_material, shader) == offsetof(tabled_material, shader),
              "mote_material has a member that geometry/tables.h lacks");
#undef CHECK_MATERIAL

#define MEMBER_SIZE(record, type, ...) sizeof(member_##type) + // NOLINT(bugprone-macro-parentheses): a term of a sum
#define CHECK_RECORD(record, MEMBERS)                                                                                  \
    MEMBERS(CHECK_MEMBER, record)                                                                                      \
    static_assert(MEMBERS(MEMBER_SIZE, record) 0 == sizeof(record), #record " has a member that its table lacks");     \
    static_assert(sizeof(record) % ROW_BYTES == 0 && sizeof(record) / ROW_BYTES <= MOST_RECORD_ROWS,                   \
                  #record " must be a few whole rows");
RECORDS(CHECK_RECORD)
#undef CHECK_RECORD
#undef MEMBER_SIZE
#undef CHECK_MEMBER

/* 0 for a kind that is unknown. */
static inline size_t record_size(mote_batch_kind kind) {
#define SIZE(NAME, name, record) sizeof(record),
    static const uint8_t sizes[] = {BATCH_KINDS(SIZE)};
#undef SIZE
    return (unsigned)kind < KIND_COUNT ? sizes[kind] : 0;
}

/* A piece of a strip is shaped by its two ends, and by the point beyond each. */
enum { PIECE_POINTS = 4 };

/* Whether a piece is drawn from this point. */
static inline bool starts_piece(const mote_strip_point *point) {
    return point->link == MOTE_STRIP_DRAWN || point->link == MOTE_STRIP_BLADE;
}

/* Copies the drawn piece that begins at record `index`, so that it looks the same wherever it is put. */
static inline void copy_strip_piece(void *to, const void *points, size_t index, size_t stride) {
    const char *first = (const char *)points + index * stride, *second = first + stride;
#define LINK_OF(record) (((const mote_strip_point *)(const void *)(record))->link)
    bool has_before = index > 0 && LINK_OF(first - stride) != MOTE_STRIP_END;
    bool has_after = LINK_OF(second) != MOTE_STRIP_END;
    uint16_t own = LINK_OF(first);
#undef LINK_OF
    const char *const from[PIECE_POINTS] = {has_before ? first - stride : first, first, second,
                                            has_after ? second + stride : second};
    const uint16_t links[PIECE_POINTS] = {has_before ? MOTE_STRIP_HIDDEN : MOTE_STRIP_END, own,
                                          has_after ? MOTE_STRIP_HIDDEN : MOTE_STRIP_END, MOTE_STRIP_END};
    for (size_t k = 0; k < PIECE_POINTS; k++) {
        char *record = (char *)to + k * stride;
        memcpy(record, from[k], stride);
        memcpy(record + offsetof(mote_strip_point, link), &links[k], sizeof links[k]);
    }
}

#endif
