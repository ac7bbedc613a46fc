/* What the CPU and the compute shaders both know: how particles lie in buffers, and the jobs that tell a shader what to
 * do. Each is declared once, here, and gpu/sources.c writes the shaders' side. All addresses count 32-bit words.
 *
 * A cohort on the GPU is a row of segments, oldest first, and has more than one only if it outgrows a buffer. A segment
 * is a row of slots, which particles fill in the order of their births. It has three places in memory:
 *
 *     pages      for each TILE of slots, TILE words of each column
 *     masks      a bit for each slot that is alive; and then, if it has trails, a bit for each that is held
 *     counters   the words named SEGMENT_ below, in a buffer that the whole world shares */
#ifndef MOTE_GPU_LAYOUT_H
#define MOTE_GPU_LAYOUT_H

#include "effect/effect.h"
#include "mote/gpu.h"

/* X(NAME, value) */
#define GPU_NUMBERS(X)                                                                                                 \
    X(TILE, MOTE_GPU_GROUP_SIZE)                                                                                       \
    X(SCANNED_AT_ONCE, 64) /* the numbers that one thread of a scan adds up */                                         \
    X(NOWHERE, INT32_MAX)                                                                                              \
    X(LARGEST_SUM, INT32_MAX)                                                                                          \
    X(COUNTER_WORDS, 16) /* of each segment and each cohort */                                                         \
    X(SCRATCH_COUNTER, 0)                                                                                              \
                                                                                                                       \
    X(SEGMENT_TAIL, 0) /* the slots that are in use, holes included */                                                 \
    X(SEGMENT_LIVING, 1)                                                                                               \
    X(SEGMENT_HELD, 2)        /* only if it has trails */                                                              \
    X(SEGMENT_NEWBORN, 3)     /* the first slot that was filled in this part ... */                                    \
    X(SEGMENT_FIRST_BIRTH, 4) /* ... and its place among the cohort's births in this part */                           \
    X(SEGMENT_OFFERED, 5)     /* these three echo the CPU's totals, so that a late report shows how late it is */      \
    X(SEGMENT_EXPECTED, 6)                                                                                             \
    X(SEGMENT_PACKS, 7)                                                                                                \
                                                                                                                       \
    X(COHORT_NEXT_ID, 0)                                                                                               \
    X(COHORT_FIRST_ID, 1) /* of this part's births */                                                                  \
    X(COHORT_BORN, 2)                                                                                                  \
    X(COHORT_DROPPED, 3)                                                                                               \
    X(COHORT_LOST, 4)   /* 1 once an event has found no room */                                                        \
    X(COHORT_EVENTS, 5) /* these five are of the latest part */                                                        \
    X(COHORT_ASKED, 6)                                                                                                 \
    X(COHORT_LISTED, 7)   /* entries in the list of its births, with any that did not fit ... */                       \
    X(COHORT_UNLISTED, 8) /* ... and the births that those stood for */                                                \
    X(COHORT_MORTALS, 9)  /* 1 if it is stopped, and holds anything that will go by itself */                          \
    X(COHORT_BOX, 10)     /* six sort keys: of its least corner negated, and of its greatest */                        \
                                                                                                                       \
    /* An event. What its emitter keeps of the particle's state follows. */                                            \
    X(EVENT_KIND, 0) /* its type, and for "alive" its listener times KIND_LISTENER */                                  \
    X(EVENT_ID, 1)                                                                                                     \
    X(EVENT_KEY, 2)                                                                                                    \
    X(EVENT_SERIAL, 3)                                                                                                 \
    X(EVENT_BIRTHS, 4)                                                                                                 \
    X(EVENT_TIME, 5)                                                                                                   \
    X(EVENT_RATE, 7)                                                                                                   \
    X(EVENT_TRAVEL, 8)                                                                                                 \
    X(EVENT_STATE, 11)                                                                                                 \
    X(KIND_LISTENER, 256)                                                                                              \
                                                                                                                       \
    /* An entry in a list of births. What they read of their parent follows, its position first. */                    \
    X(ENTRY_COUNT, 0)                                                                                                  \
    X(ENTRY_TRIGGER, 1) /* counted from 1; with 0, only the serial follows, which numbers one of the emitter's own */  \
    X(ENTRY_SERIAL, 2)                                                                                                 \
    X(ENTRY_TIME, 3)                                                                                                   \
    X(ENTRY_CYCLE_TIME, 5)                                                                                             \
    X(ENTRY_SEED, 6)                                                                                                   \
    X(ENTRY_PARENT, 7)                                                                                                 \
    X(ENTRY_STATE, 8)                                                                                                  \
    X(BIRTH_KEY_WORDS, 5) /* they are sorted by moment, trigger, parent and serial; the entry's index is the last */   \
                                                                                                                       \
    /* A parent, for those that follow it. */                                                                          \
    X(LEADER_ID, 0)                                                                                                    \
    X(LEADER_IS_THERE, 1)                                                                                              \
    X(LEADER_PLACE, 2)                                                                                                 \
    X(LEADER_WORDS, 5)                                                                                                 \
                                                                                                                       \
    /* A point of a ribbon. */                                                                                         \
    X(NOTE_AGE, 0)                                                                                                     \
    X(NOTE_WRAPS, 1)                                                                                                   \
    X(NOTE_PLACE, 2)                                                                                                   \
    X(NOTE_ALONG, 3)                                                                                                   \
    X(NOTE_IS_JOINED, 4)                                                                                               \
    X(NOTE_WORDS, 5)                                                                                                   \
                                                                                                                       \
    /* A particle that the host reads. The first word of the buffer is their number. */                                \
    X(READ_ID, 0)                                                                                                      \
    X(READ_STATE, 1)                                                                                                   \
    X(READ_WORDS, READ_STATE + STATE_AGE + 1)                                                                          \
                                                                                                                       \
    /* A buffer of records starts with its command. Strips read a record beyond each end. */                           \
    X(SLICE_FIRST, 8)                                                                                                  \
    X(SLICE_COUNT, 9)                                                                                                  \
    X(RECORD_MARGIN, 64)                                                                                               \
                                                                                                                       \
    X(SCANS_SUMS, 0)                                                                                                   \
    X(SCANS_MASKS, 1)                                                                                                  \
    X(SCANS_BIRTHS, 2)

enum {
#define NUMBER(name, value) name = (value),
    GPU_NUMBERS(NUMBER)
#undef NUMBER
};

/* The types of a job's members. A moment is a number of 2^-56 seconds, modulo 256 seconds: see shaders/moments.glsl. */
typedef uint32_t job_uint, job_bool;
typedef float job_float;
/* clang-format off */
typedef struct { uint32_t ticks, fraction; } job_moment;
typedef struct { float v[3]; } job_vec3;
typedef struct { float v[4]; } job_vec4;
/* clang-format on */

#define TICKS_IN_A_SECOND 16777216.0

static inline job_moment moment_from(double seconds) {
    double ticks = (seconds - 256 * floor(seconds / 256)) * TICKS_IN_A_SECOND, whole = floor(ticks);
    return (job_moment){(uint32_t)(uint64_t)whole, (uint32_t)((ticks - whole) * 4294967296.0)};
}

/* The time that a moment stands for, which is within two minutes of `near`. */
static inline double moment_near(job_moment moment, double near) {
    job_moment known = moment_from(near);
    double fraction = ((double)moment.fraction - known.fraction) / 4294967296.0;
    return near + ((int32_t)(moment.ticks - known.ticks) + fraction) / TICKS_IN_A_SECOND;
}

/* Each struct is a list of X(struct, type, member). */

/* One dispatch. */
#define TASK_MEMBERS(X, s)                                                                                             \
    X(s, uint, first) /* the number of its first thread */                                                             \
    X(s, uint, threads)                                                                                                \
    X(s, uint, job)                                                                                                    \
    X(s, uint, scope)                                                                                                  \
    X(s, uint, counters) /* the rest are of its segment */                                                             \
    X(s, uint, width)    /* in columns */                                                                              \
    X(s, uint, held_masks)                                                                                             \
    X(s, uint, ranks) /* in the work buffer: a scan of one of its masks ... */                                         \
    X(s, uint, rank_words)                                                                                             \
    X(s, uint, pieces) /* ... and for ranks among several segments: each one's counter, and its records for each */    \
    X(s, uint, piece)                                                                                                  \
    X(s, uint, piece_count)

/* A cohort and its instance, as they are now. */
#define SCOPE_MEMBERS(X, s)                                                                                            \
    X(s, uint, counters)                                                                                               \
    X(s, uint, inputs)                                                                                                 \
    X(s, uint, seed)                                                                                                   \
    X(s, moment, start)                                                                                                \
    X(s, moment, clock)                                                                                                \
    X(s, uint, first_tick) /* whose key is 0 */                                                                        \
    X(s, bool, is_stopped)                                                                                             \
    X(s, uint, wanted) /* the types of event that somebody listens for */                                              \
    X(s, uint, event_room)                                                                                             \
    X(s, uint, trail_ages)                                                                                             \
    X(s, uint, trail_newest)                                                                                           \
    X(s, uint, trail_fresh)                                                                                            \
    X(s, float, trail_length)

#define STEP_MEMBERS(X, s)                                                                                             \
    X(s, uint, uniforms)                                                                                               \
    X(s, uint, state_uniforms)                                                                                         \
    X(s, bool, moves)                                                                                                  \
    X(s, bool, is_for_newborns)

/* The births of one part. Those of an emitter with parents are listed in the work buffer, and sorted. */
#define BIRTHS_MEMBERS(X, s)                                                                                           \
    X(s, uint, runs)                                                                                                   \
    X(s, uint, run_count)                                                                                              \
    X(s, uint, own)                                                                                                    \
    X(s, uint, skipped) /* own births beyond those, which only take ids */                                             \
    X(s, uint, next_id)                                                                                                \
    X(s, bool, knows_next_id)                                                                                          \
    X(s, uint, list_room) /* 0 for no list */                                                                          \
    X(s, uint, entries)                                                                                                \
    X(s, uint, entry_width)                                                                                            \
    X(s, uint, keys)                                                                                                   \
    X(s, uint, sums)                                                                                                   \
    X(s, uint, total) /* the last of those */                                                                          \
    X(s, uint, capacity)                                                                                               \
    X(s, uint, budget)                                                                                                 \
    X(s, uint, most_outdated)                                                                                          \
    X(s, uint, offers)                                                                                                 \
    X(s, uint, offer_count)                                                                                            \
    X(s, uint, uniforms)                                                                                               \
    X(s, uint, state_uniforms)                                                                                         \
    X(s, uint, teleports)                                                                                              \
    X(s, vec3, origin)                                                                                                 \
    X(s, vec3, camera)                                                                                                 \
    X(s, bool, has_moved)                                                                                              \
    X(s, bool, has_turned)                                                                                             \
    X(s, vec3, first_place)                                                                                            \
    X(s, vec3, travel)                                                                                                 \
    X(s, vec4, first_turn)                                                                                             \
    X(s, vec4, last_turn)                                                                                              \
    X(s, float, first_scale)                                                                                           \
    X(s, float, last_scale)

/* As a birth_run. Its lead is in `start`, unless it has a slope. */
#define RUN_MEMBERS(X, s)                                                                                              \
    X(s, uint, first)                                                                                                  \
    X(s, float, burst) /* its count, or 0 if it is no burst */                                                         \
    X(s, moment, start)                                                                                                \
    X(s, moment, spacing)                                                                                              \
    X(s, float, cycle_time) /* at its start */                                                                         \
    X(s, float, lead)                                                                                                  \
    X(s, float, rate)                                                                                                  \
    X(s, float, slope)

/* The room that one segment has for births. */
#define OFFER_MEMBERS(X, s)                                                                                            \
    X(s, uint, counters)                                                                                               \
    X(s, uint, slots)                                                                                                  \
    X(s, uint, births)                                                                                                 \
    X(s, uint, offered)                                                                                                \
    X(s, uint, expected)

/* Turning a parent's events into one trigger's births. It comes straight after its births_job. */
#define ANSWER_MEMBERS(X, s)                                                                                           \
    X(s, uint, trigger)                                                                                                \
    X(s, uint, kind)                                                                                                   \
    X(s, uint, parent_counters)                                                                                        \
    X(s, uint, event_width)                                                                                            \
    X(s, uint, seed)                                                                                                   \
    X(s, uint, count)                                                                                                  \
    X(s, uint, picks) /* for each number of an entry's state: which of the state it is, and its place in the event */  \
    X(s, float, emitted_for)                                                                                           \
    X(s, float, cycle_time)                                                                                            \
    X(s, float, period) /* 0 if it does not loop */

#define SCAN_MEMBERS(X, s)                                                                                             \
    X(s, uint, source) /* SCANS_SUMS, or another */                                                                    \
    X(s, uint, from)                                                                                                   \
    X(s, uint, to)                                                                                                     \
    X(s, uint, count)                                                                                                  \
    X(s, uint, listed) /* for births: these are as in their job */                                                     \
    X(s, uint, entries)                                                                                                \
    X(s, uint, entry_width)

#define SORT_MEMBERS(X, s)                                                                                             \
    X(s, uint, from)                                                                                                   \
    X(s, uint, to)                                                                                                     \
    X(s, uint, width)                                                                                                  \
    X(s, uint, counter)                                                                                                \
    X(s, uint, run)                                                                                                    \
    X(s, uint, ways)

/* For the small tasks that change a segment. Each reads those that it needs. */
#define CHORE_MEMBERS(X, s)                                                                                            \
    X(s, uint, first)                                                                                                  \
    X(s, uint, count)                                                                                                  \
    X(s, uint, column)                                                                                                 \
    X(s, uint, list)                                                                                                   \
    X(s, uint, number)                                                                                                 \
    X(s, vec3, high)                                                                                                   \
    X(s, vec3, low)

#define FOLLOW_MEMBERS(X, s)                                                                                           \
    X(s, uint, trigger)                                                                                                \
    X(s, uint, strip_column)                                                                                           \
    X(s, uint, follow_column)                                                                                          \
    X(s, bool, is_for_newborns)

/* Running a program that only reads. */
#define LOOK_MEMBERS(X, s)                                                                                             \
    X(s, uint, uniforms)                                                                                               \
    X(s, uint, first) /* of a read, with its count; or a ribbon's first piece */                                       \
    X(s, uint, count)                                                                                                  \
    X(s, uint, command) /* NOWHERE for none */                                                                         \
    X(s, uint, notes)                                                                                                  \
    X(s, float, trail_length)                                                                                          \
    X(s, bool, is_joined)                                                                                              \
    X(s, vec3, right)                                                                                                  \
    X(s, vec3, up)                                                                                                     \
    X(s, vec3, style) /* a record_style: the gain, the cover and the first cell */

#define RIBBON_MEMBERS(X, s)                                                                                           \
    X(s, uint, keys)                                                                                                   \
    X(s, uint, notes)                                                                                                  \
    X(s, uint, first_piece)                                                                                            \
    X(s, uint, end_piece)                                                                                              \
    X(s, uint, strip_column)                                                                                           \
    X(s, uint, wraps_column) /* NOWHERE for none */                                                                    \
    X(s, uint, stride)                                                                                                 \
    X(s, uint, edges) /* the records of one point */

/* Records that are sorted by depth, and those of them whose keys are from `least` up to `end`. */
#define DEPTH_MEMBERS(X, s)                                                                                            \
    X(s, uint, keys)                                                                                                   \
    X(s, uint, stride)                                                                                                 \
    X(s, bool, is_strip)                                                                                               \
    X(s, vec3, forward)                                                                                                \
    X(s, uint, command)                                                                                                \
    X(s, uint, least)                                                                                                  \
    X(s, uint, end)                                                                                                    \
    X(s, uint, span) /* with more than one band, it takes only one band of those */                                    \
    X(s, uint, band)                                                                                                   \
    X(s, uint, bands)

/* A height map or a set of triangles: see scene/terrain.h. */
#define TERRAIN_MEMBERS(X, s)                                                                                          \
    X(s, uint, words) /* among the tables, as is the roof */                                                           \
    X(s, uint, roof)                                                                                                   \
    X(s, uint, columns)                                                                                                \
    X(s, uint, rows)                                                                                                   \
    X(s, uint, level_count) /* 0 for heights */                                                                        \
    X(s, uint, levels)      /* among the jobs */                                                                       \
    X(s, float, roof_side)                                                                                             \
    X(s, vec3, roof_density)                                                                                           \
    X(s, vec3, low)                                                                                                    \
    X(s, vec3, high)                                                                                                   \
    X(s, vec3, reach)

/* A body that can be hit. Its terrain and its frames are among the jobs. */
#define SOLID_MEMBERS(X, s)                                                                                            \
    X(s, vec3, low)                                                                                                    \
    X(s, vec3, high)                                                                                                   \
    X(s, uint, terrain)                                                                                                \
    X(s, uint, frame)                                                                                                  \
    X(s, uint, earlier_frame)                                                                                          \
    X(s, vec3, inverse_scale)                                                                                          \
    X(s, float, reach)                                                                                                 \
    X(s, bool, sweeps)

/* A body that particles can be born on. Its arrays are among the tables. */
#define SURFACE_MEMBERS(X, s)                                                                                          \
    X(s, uint, id)                                                                                                     \
    X(s, uint, triangle_count)                                                                                         \
    X(s, uint, positions)                                                                                              \
    X(s, uint, normals) /* NOWHERE for none */                                                                         \
    X(s, uint, indices)                                                                                                \
    X(s, uint, earlier_positions)                                                                                      \
    X(s, uint, areas)                                                                                                  \
    X(s, uint, frame)                                                                                                  \
    X(s, uint, earlier_frame)                                                                                          \
    X(s, bool, moves)                                                                                                  \
    X(s, float, handedness)                                                                                            \
    X(s, float, latest_step)

/* X(struct, its members, where the shaders find it). They read a member as STRUCT_MEMBER(), such as step_moves().
 * A struct that is one of a list has no such place, and its address is the argument. */
#define JOB_STRUCTS(X)                                                                                                 \
    X(task, TASK_MEMBERS, "u_task")                                                                                    \
    X(scope, SCOPE_MEMBERS, "task_scope()")                                                                            \
    X(step, STEP_MEMBERS, "task_job()")                                                                                \
    X(births, BIRTHS_MEMBERS, "task_job()")                                                                            \
    X(answer, ANSWER_MEMBERS, "(task_job() + BIRTHS_WORDS)")                                                           \
    X(run, RUN_MEMBERS, NULL)                                                                                          \
    X(offer, OFFER_MEMBERS, NULL)                                                                                      \
    X(terrain, TERRAIN_MEMBERS, NULL)                                                                                  \
    X(solid, SOLID_MEMBERS, NULL)                                                                                      \
    X(surface, SURFACE_MEMBERS, NULL)                                                                                  \
    X(scan, SCAN_MEMBERS, "task_job()")                                                                                \
    X(sort, SORT_MEMBERS, "task_job()")                                                                                \
    X(chore, CHORE_MEMBERS, "task_job()")                                                                              \
    X(follow, FOLLOW_MEMBERS, "task_job()")                                                                            \
    X(look, LOOK_MEMBERS, "task_job()")                                                                                \
    X(ribbon, RIBBON_MEMBERS, "task_job()")                                                                            \
    X(depth, DEPTH_MEMBERS, "task_job()")

#define DECLARE_MEMBER(s, type, member) job_##type member;
#define DECLARE_STRUCT(s, MEMBERS, place)                                                                              \
    typedef struct {                                                                                                   \
        MEMBERS(DECLARE_MEMBER, s)                                                                                     \
    } s##_job;
JOB_STRUCTS(DECLARE_STRUCT)
#undef DECLARE_STRUCT
#undef DECLARE_MEMBER

#define WORDS_OF(...) ((uint32_t)(sizeof(__VA_ARGS__) / sizeof(uint32_t)))
enum { BIRTHS_WORDS = WORDS_OF(births_job), RUN_WORDS = WORDS_OF(run_job), OFFER_WORDS = WORDS_OF(offer_job) };

/* The shaders that serve every emitter. Each is the function of its name. */
#define CHORES(X)                                                                                                      \
    X(CLEAR, clear_counters)                                                                                           \
    X(SCAN, add_up)                                                                                                    \
    X(MERGE, merge_runs)                                                                                               \
    X(PACK, pack_particle)                                                                                             \
    X(MASK, renew_masks)                                                                                               \
    X(SHIFT, shift_particle)                                                                                           \
    X(THIN, thin_particle)                                                                                             \
    X(FOLLOW, follow_leader)                                                                                           \
    X(LIST_OWN, list_own_birth)                                                                                        \
    X(END_OLDEST, end_if_oldest)                                                                                       \
    X(GRANT, grant_births)                                                                                             \
    X(LIST_POINTS, list_point)                                                                                         \
    X(MEASURE, measure_point)                                                                                          \
    X(TILE_STRIPS, tile_strip)                                                                                         \
    X(LIST_DEPTHS, list_depth)                                                                                         \
    X(SPAN, widen_span)                                                                                                \
    X(SLICE, find_slice)                                                                                               \
    X(GATHER, gather_word)

typedef enum {
#define CHORE(NAME, name) CHORE_##NAME,
    CHORES(CHORE)
#undef CHORE
        CHORE_COUNT
} chore;

#endif
