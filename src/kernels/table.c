#include "kernels/common.h"

const kernels WIDE_NAME(mote_kernels) = {
    .execute = mote_execute,
    .prepare = mote_prepare,
    .expire = mote_expire,
    .discard_beyond = mote_discard_beyond,
    .compact = mote_compact,
    .write_records = mote_write_records,
    .finish_records = PREFERS_SMALL_CODE ? NULL : mote_finish_records,
    .enclose = mote_enclose,
    .sample_trails = mote_sample_trails,
    .write_trails = mote_write_trails,
};
