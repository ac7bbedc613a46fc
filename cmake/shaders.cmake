# mote_embed_shaders(TARGET FILE...) makes NAME.glsl.inc of each NAME.glsl, without its comments, for the target to
# include. It holds the bytes of an array's initializer, because MSVC limits the length of a string.
function(mote_embed_shaders target)
  foreach(file IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    get_filename_component(name ${file} NAME)
    file(READ ${file} text)
    string(REGEX REPLACE "\n? *//[^\n]*" "" text "${text}")
    string(HEX "${text}" bytes)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "${bytes}0\n")
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
