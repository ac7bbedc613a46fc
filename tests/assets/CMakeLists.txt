# These call the core's inner functions, which a shared library hides.
if(BUILD_SHARED_LIBS)
  return()
endif()

mote_test(asset_builtins builtins.c)
mote_test(asset_images images.c)
mote_test(asset_obj obj.c)
mote_test(asset_paths paths.c)
