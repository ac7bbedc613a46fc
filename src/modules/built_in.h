/* The modules of list.h. */
#ifndef MOTE_MODULES_BUILT_IN_H
#define MOTE_MODULES_BUILT_IN_H

#include "modules/module.h"

extern const listed_module mote_built_in_modules[];

#endif
