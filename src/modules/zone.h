/* A zone is a module within a module. Its code sets `point`, measured from its centre. It may read `along`, and
 * `is_along`, which tells whether the file gave that. */
#ifndef MOTE_MODULES_ZONE_H
#define MOTE_MODULES_ZONE_H

#include "modules/module.h"

/* For a module that has a `zone`. */
#define ALONG_FIELD                                                                                                    \
    {                                                                                                                  \
        "along", NUMBER,                                                                                               \
            "Where on a line, route, circle or ring. \"index / count\" spaces a burst evenly. Random if left out.",    \
            .absent = "chance(0)", .min = 0, .max = 1                                                                  \
    }

/* The point that a module's `zone` gives, by its `along`. Anything else that the zone sets is written. */
term mote_build_zone(const module_run *module);

#endif
