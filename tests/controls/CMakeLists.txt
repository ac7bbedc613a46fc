foreach(name budget followers instances)
  mote_test(controls_${name} ${name}.c ../core/scene.c)
endforeach()
mote_test(controls_reload reload.c ../core/random_effect.c ../core/scene.c)
