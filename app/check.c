/* mote check */
#include "command.h"
#include "source.h"

#include <stdio.h>

exit_status run_check(const options *given) {
    exit_status status = EXIT_DONE;
    for (int i = 0; i < given->operands.count; i++) {
        source checked;
        if (source_open(&checked, given->operands.items[i], given)) {
            printf("%s: ok\n", given->operands.items[i]);
            fflush(stdout); /* to stay in order with the messages */
        } else {
            status = EXIT_FAILED;
        }
        source_close(&checked);
    }
    return status;
}
