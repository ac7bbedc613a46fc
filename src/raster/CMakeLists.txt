mote_library(raster raster.c bins.c easels.c sheet.c cache.c ${PROJECT_SOURCE_DIR}/src/base/memory.c)
mote_wide_sources(mote_raster bounds.c tile.c canvas.c patch.c triangle.c sample.c blend.c fragments.c
  page.c maps.c shade_records.c shade_triangles.c
  finish/bloom.c finish/result.c EXCEPT avx512)
target_sources(mote_raster PRIVATE finish/finisher.c)
target_link_libraries(mote_raster PUBLIC mote::core)
