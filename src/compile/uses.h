/* An emitter's lists of modules. */
#ifndef MOTE_COMPILE_USES_H
#define MOTE_COMPILE_USES_H

#include "modules/module.h"

/* One entry of `init` or `update`. */
typedef struct {
    const module_type *type;
    const mote_node *object;
    uint32_t salt;
    space space;
    int memory_slot;
} module_use;

typedef struct {
    module_use uses[MAX_LIST];
    int count;
} module_list;

#define EACH_USE(use, list) for (const module_use *use = (list)->uses; (use) < (list)->uses + (list)->count; (use)++)

void mote_read_uses(compilation *c, const emitter_layout *layout, module_family family, module_list *list);

/* Runs a module in its own space, with the names of its phase. The run must have its stage and its moment. */
void mote_run_use(module_run *run, const module_use *use, const binding *given, int count);
#define RUN_USE(at, use, ...) mote_run_use(&(module_run){*(at)}, use, BINDINGS(__VA_ARGS__))

#endif
