# Plug-ins that are built outside the tree, against the installed package.
set(plugins ${CMAKE_CURRENT_BINARY_DIR}/built)
add_test(NAME plugins-build COMMAND ${PROJECT_SOURCE_DIR}/test/install/check plugins ${JTG_TEST_PREFIX} ${plugins})
set_tests_properties(plugins-build PROPERTIES FIXTURES_REQUIRED installed FIXTURES_SETUP plugins)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME plugins COMMAND ${JTG_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(plugins PROPERTIES FIXTURES_REQUIRED "installed;plugins")

# Never built: it gives clang-tidy the flags for them.
file(GLOB sources Inputs/*.cpp ${PROJECT_SOURCE_DIR}/examples/compiler-plugins/*.cpp)
add_library(jtg_compiler_plugins OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(jtg_compiler_plugins PRIVATE jtg_dialect)
