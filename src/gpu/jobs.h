/* The jobs: the structs in which the CPU tells a compute shader what to do. Each is declared once, here, as a list of
 * members. That list makes the C struct, and gpu/sources.c prints a function for the shaders to read each member. */
#ifndef MOTE_GPU_JOBS_H
#define MOTE_GPU_JOBS_H

#include "gpu/layout.h"
#include "gpu/moments.h"

/* The types of a job's members. */
typedef uint32_t job_uint, job_bool;
typedef float job_float;
/* clang-format off */
typedef struct { float v[3]; } job_vec3;
typedef struct { float v[4]; } job_vec4;
/* clang-format on */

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
    X(s, uint, budget)     /* its share of the world's, in particles, as far as the CPU knows */                       \
    X(s, uint, gpu_budget) /* the world's budget, less what the particles on the CPU take */                           \
    X(s, uint, weight)     /* how much of that one particle takes */                                                   \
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
    X(s, uint, row_words)                                                                                              \
    X(s, uint, rows)                                                                                                   \
    X(s, uint, level_count) /* 0 for heights */                                                                        \
    X(s, uint, levels)      /* among the jobs */                                                                       \
    X(s, float, roof_side)                                                                                             \
    X(s, float, bend)                                                                                                  \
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
