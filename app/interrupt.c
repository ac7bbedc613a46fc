#include "interrupt.h"

#include "messages.h"

#include <pthread.h>
#include <signal.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static undo *listed;
static sigset_t watched;

void hold_interrupts(void) {
    pthread_mutex_lock(&lock);
}

void release_interrupts(void) {
    pthread_mutex_unlock(&lock);
}

void undo_add(undo *entry) {
    entry->next = listed;
    listed = entry;
}

void undo_remove(undo *entry) {
    undo **link = &listed;
    while (*link && *link != entry) link = &(*link)->next;
    if (*link) *link = entry->next;
}

static void *wait_for_interrupt(void *unused) {
    int number;
    if (sigwait(&watched, &number) != 0) return unused;
    hold_interrupts(); /* for good: no file is made or renamed from here on */
    for (const undo *entry = listed; entry; entry = entry->next) entry->run(entry->user);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
    raise(number);
    return unused;
}

bool watch_for_interrupts(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigemptyset(&watched);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction present;
        sigaction(numbers[i], NULL, &present);
        if (present.sa_handler != SIG_IGN) sigaddset(&watched, numbers[i]); /* nohup has its way */
    }
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, wait_for_interrupt, NULL);
    if (failure) return complain("cannot start a thread: %s", strerror(failure));
    pthread_detach(thread);
    return true;
}
