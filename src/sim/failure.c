#include "sim/failure.h"

mote_status mote_world_fail(mote_world *world, mote_status status, const char *format, ...) {
    if (!world) return status;
    va_list arguments;
    va_start(arguments, format);
    mote_error_format(&world->error, status, (mote_place){0}, format, arguments);
    va_end(arguments);
    if (world->options.report) world->options.report(world->options.user, &world->error);
    return status;
}

void mote_world_warn(const mote_world *world, const char *message) {
    mote_error warning;
    mote_fail(&warning, MOTE_OK, "%s", message);
    if (world->options.report) world->options.report(world->options.user, &warning);
}

mote_status mote_world_check_memory(mote_world *world) {
    if (!world->shop.memory.has_run_out) return MOTE_OK;
    world->shop.memory.has_run_out = false;
    return mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory");
}
