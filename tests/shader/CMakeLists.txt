mote_test(shader_translation translation.c)

# Mesa's llvmpipe runs the shaders.
if(TARGET mote_offscreen)
  find_package(OpenGL REQUIRED COMPONENTS OpenGL)
  mote_test(shader_programs programs.c ../program/fixture.c ../program/listing.c LIBRARIES mote_offscreen OpenGL::OpenGL)
endif()

if(TARGET command_shell)
  mote_test(shader_command command.c looks.c LIBRARIES command_shell)
endif()
