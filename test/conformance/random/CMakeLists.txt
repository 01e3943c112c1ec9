file(GLOB generator CONFIGURE_DEPENDS *.java)
set(own_classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
add_custom_command(OUTPUT ${own_classes}/random/Main.class
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 17 -proc:none -cp ${jar} -d ${own_classes}
          ${generator} ${oracle}
  DEPENDS jtg_api_jar ${jar} ${generator} ${oracle}
  COMMENT "Building the generator of random kernels" VERBATIM)
add_custom_target(jtg_random ALL DEPENDS ${own_classes}/random/Main.class)

set(program ${PROJECT_BINARY_DIR}/bin/jtg-random)
configure_file(jtg-random.in ${program} @ONLY)

set(schedules wide,tiled,transposed,resident,streamed,product,product_small,binned)
add_test(NAME random-kernels COMMAND ${program} --first=2 --count=20 --tries=20 --reach=${schedules}
  --reach-faults=wide,resident,streamed,product_small)
add_test(NAME random-kernels-long COMMAND ${program} --first=100 --count=1000 --jobs=2
  --reach=${schedules} --reach-faults=${schedules})
set_tests_properties(random-kernels-long PROPERTIES LABELS full TIMEOUT 0)
add_test(NAME random-kernels-catch-a-miscompile
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/catch-a-miscompile ${PROJECT_BINARY_DIR}/bin)
