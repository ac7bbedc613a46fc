/* How particles, counters and events lie in the GPU's buffers. Each number is declared once, here, and gpu/sources.c
 * prints it into the shaders. All addresses count 32-bit words.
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
    X(COHORT_LOST, 4)   /* LOST_EVENTS and LOST_BIRTHS, once any have found no room */                                 \
    X(COHORT_EVENTS, 5) /* these five are of the latest part */                                                        \
    X(COHORT_ASKED, 6)                                                                                                 \
    X(COHORT_LISTED, 7)   /* entries in the list of its births, with any that did not fit ... */                       \
    X(COHORT_UNLISTED, 8) /* ... and the births that those stood for */                                                \
    X(COHORT_MORTALS, 9)  /* 1 if it is stopped, and holds anything that will go by itself */                          \
    X(COHORT_BOX, 10)     /* six sort keys: of its least corner negated, and of its greatest */                        \
    X(LOST_EVENTS, 1)                                                                                                  \
    X(LOST_BIRTHS, 2)                                                                                                  \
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

#endif
