/* What the `formula` module of particles shares with that of pixels. */
#ifndef MOTE_MODULES_FORMULA_H
#define MOTE_MODULES_FORMULA_H

#include "modules/module.h"

/* A `build` that runs the module's `code`. */
void mote_run_statements(module_run *run);

#endif
