# A test with FIXTURES_REQUIRED `installed` finds this build installed, and then moved, at
# JTG_TEST_PREFIX.
set(JTG_TEST_PREFIX ${PROJECT_BINARY_DIR}/installed CACHE INTERNAL "")
set(check ${CMAKE_CURRENT_SOURCE_DIR}/check)
add_test(NAME install COMMAND ${check} install ${PROJECT_BINARY_DIR} ${JTG_TEST_PREFIX})
set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)

# Never built: it gives clang-tidy the flags for the example plug-ins.
file(GLOB plugins ${PROJECT_SOURCE_DIR}/examples/extensions/*.cpp)
add_library(jtg_example_plugins OBJECT EXCLUDE_FROM_ALL ${plugins})

if(NOT JTG_BUILD_COMPILER)
  return()
endif()

function(add_install_test name argument)
  add_test(NAME install-${name} COMMAND ${check} ${name} ${argument})
  set_tests_properties(install-${name} PROPERTIES
    ENVIRONMENT POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache ${ARGN})
endfunction()
add_install_test(example ${JTG_TEST_PREFIX} FIXTURES_REQUIRED installed)
add_install_test(extensions "${JTG_TEST_PREFIX};${PROJECT_BINARY_DIR}" FIXTURES_REQUIRED installed)
add_install_test(runtime-alone ${PROJECT_BINARY_DIR} LABELS full)
add_install_test(archive ${PROJECT_BINARY_DIR} LABELS full)
add_install_test(portable ${PROJECT_BINARY_DIR})

# A wheel builds the whole compiler again.
foreach(part jar wheel git floor)
  add_test(NAME clean-room-${part}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/clean-room ${PROJECT_BINARY_DIR} ${part})
  set_tests_properties(clean-room-${part} PROPERTIES
    LABELS full SKIP_RETURN_CODE 77 TIMEOUT 3600 RESOURCE_LOCK clean-room)
endforeach()
