mote_test(preview complete.c)
mote_test(preview_player player.c)
mote_test(preview_sheet_map sheet_map.c)
mote_test(preview_surroundings surroundings.c)
