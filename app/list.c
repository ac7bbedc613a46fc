/* mote list */
#include "bundled.h"
#include "command.h"
#include "messages.h"

exit_status run_list(const options *given) {
    (void)given;
    int width = 0;
    for (const bundled_effect *effect = bundled_effects; effect->name; effect++) {
        if ((int)strlen(effect->name) > width) width = (int)strlen(effect->name);
    }
    for (const bundled_effect *effect = bundled_effects; effect->name; effect++) {
        mote_error error;
        mote_document *document = mote_document_parse(effect->text, effect->size, NULL, &error);
        if (!document) {
            print_problem(NULL, &error);
            return EXIT_FAILED;
        }
        const mote_node *description = mote_document_find(document, "description");
        printf("%-*s  %s\n", width, effect->name, description && description->string ? description->string : "");
        mote_document_destroy(document);
    }
    return EXIT_DONE;
}
