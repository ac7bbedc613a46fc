mote_library(raster raster.c bins.c sheet.c cache.c ${PROJECT_SOURCE_DIR}/src/base/memory.c)
mote_wide_sources(mote_raster bounds.c tile.c canvas.c patch.c triangle.c sample.c blend.c EXCEPT avx512)
target_link_libraries(mote_raster PUBLIC mote::core)
