# Optimizing matchers takes longer than running them.
add_compile_options(-O0)

# Selection and extensions, on made-up devices.
add_executable(jtg-selection-test EntryChoiceTest.cpp EvidenceTest.cpp ExtensionTest.cpp SelectionTest.cpp)
target_compile_definitions(jtg-selection-test PRIVATE
  JTG_LOGS="${CMAKE_CURRENT_SOURCE_DIR}/logs" JTG_STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored-v1"
  JTG_PLUGIN_FILE="$<TARGET_FILE:misbehaving>")
add_dependencies(jtg-selection-test misbehaving)
target_link_libraries(jtg-selection-test PRIVATE jtg_runtime GTest::gmock GTest::gtest_main)
add_test(NAME selection COMMAND jtg-selection-test)
set_tests_properties(selection PROPERTIES ENVIRONMENT_MODIFICATION "JTG_BACKEND=unset:;JTG_LOG=unset:")

# The lit tests of the command line use it too.
add_library(misbehaving MODULE plugins/Misbehaving.cpp)
set_target_properties(misbehaving PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/plugins)
target_link_libraries(misbehaving PRIVATE jtg_runtime)
