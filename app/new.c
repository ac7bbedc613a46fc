/* mote new */
#include "bundled.h"
#include "command.h"
#include "messages.h"
#include "output.h"

exit_status run_new(const options *given) {
    mote_spelling spelling;
    const bundled_effect *effect = find_bundled(given->operands.items[0], &spelling);
    if (!effect) {
        complain("there is no bundled effect \"%s\"; %s", given->operands.items[0], mote_spelling_advice(&spelling));
        return EXIT_FAILED;
    }
    if (given->output)
        return write_file(given->output, OUTPUT_NEW, effect->text, effect->size) ? EXIT_DONE : EXIT_FAILED;
    fwrite(effect->text, 1, effect->size, stdout);
    return EXIT_DONE;
}
