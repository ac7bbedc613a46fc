#include "modules/built_in.h"

#include "program/calls.h"

#define MODULE_TYPE(family, name) extern const module_type mote_##name##_type;
#include "modules/list.h"
#undef MODULE_TYPE

const listed_module mote_built_in_modules[] = {
#define MODULE_TYPE(family, name) {FAMILY_##family, &mote_##name##_type},
#include "modules/list.h"
#undef MODULE_TYPE
    {0},
};
