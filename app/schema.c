/* mote schema */
#include "command.h"
#include "messages.h"

#include <stdlib.h>

exit_status run_schema(const options *given) {
    (void)given;
    size_t length = mote_schema(NULL, NULL, 0);
    char *text = allocate(length + 1, 1);
    if (!text) return EXIT_FAILED;
    mote_schema(NULL, text, length + 1);
    printf("%s%s", text, length && text[length - 1] == '\n' ? "" : "\n");
    free(text);
    return EXIT_DONE;
}
