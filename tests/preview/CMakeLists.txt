mote_test(preview complete.c)
