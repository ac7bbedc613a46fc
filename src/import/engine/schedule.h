/* When a system's particles are born: by itself, or for the particles of another. */
#ifndef MOTE_IMPORT_SCHEDULE_H
#define MOTE_IMPORT_SCHEDULE_H

#include "import/engine/system.h"

typedef struct {
    double time, interval, chance;
    double repeat; /* 0 goes on until the cycle ends */
    mote_track count;
} mote_planned_burst;

/* In seconds of real time. The curves span one cycle. */
typedef struct {
    mote_track delay, rate, per_distance;
    double duration;
    bool loops;
    ARRAY(mote_planned_burst) bursts;
} mote_schedule;

/* A burst that can never fire is left out. */
void mote_schedule_burst(mote_importer *importer, mote_schedule *schedule, mote_planned_burst burst);

bool mote_schedule_is_empty(const mote_schedule *schedule);

/* No more particles than this are alive at once, unless the instance moves. */
double mote_schedule_peak(const mote_schedule *schedule, double life);

/* Call it after the starting values, which may need a cycle. Births by distance give the effect a `preview.path`. */
void mote_add_schedule(engine_system *system, const mote_schedule *schedule);

typedef enum {
    FED_THROUGH_LIFE, /* the schedule runs from each parent's birth, and follows it */
    FED_AFTER_DEATH,  /* it runs where the parent died */
    FED_EACH_FRAME,   /* it starts afresh 60 times a second */
    FED_AT_DEATH,     /* these two fire only its bursts, at once */
    FED_AT_COLLISION
} mote_feeding;

typedef struct {
    const char *name; /* of the parents' emitter */
    mote_feeding feeding;
    double chance; /* that a parent runs the schedule */
    double life;   /* the longest of any parent */
} mote_source;

void mote_add_feeding(engine_system *system, const mote_schedule *schedule, mote_source source);

#endif
