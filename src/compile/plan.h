/* What has been read of an emitter before its stages are built. */
#ifndef MOTE_COMPILE_PLAN_H
#define MOTE_COMPILE_PLAN_H

#include "compile/drawings.h"
#include "compile/uses.h"

typedef struct {
    module_list init, update;
    drawing_list draws;
} emitter_plan;

#endif
