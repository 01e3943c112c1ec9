include(${CMAKE_CURRENT_LIST_DIR}/jtgCompilerTargets.cmake)
get_filename_component(jtg_JAR ${CMAKE_CURRENT_LIST_DIR}/../../jtg.jar ABSOLUTE)
set(jtg_compiler_FOUND TRUE)

# jtg_add_bundle(NAME SOURCES input... [OPTIONS flag...] [DEPENDS file-or-target...])
#
# Adds the target NAME, which compiles the inputs to NAME.jtgb in the current build folder. OPTIONS
# go to `jtg compile`.
function(jtg_add_bundle name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS;DEPENDS")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "usage: jtg_add_bundle(NAME SOURCES input... [OPTIONS flag...] [DEPENDS file-or-target...])")
  endif()
  set(inputs)
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(input "${source}" ABSOLUTE)
    list(APPEND inputs "${input}")
  endforeach()
  set(bundle "${CMAKE_CURRENT_BINARY_DIR}/${name}.jtgb")
  add_custom_command(OUTPUT "${bundle}"
    COMMAND jtg::jtg compile ${inputs} ${arg_OPTIONS} -o "${bundle}"
    DEPENDS ${inputs} ${arg_DEPENDS} jtg::jtg-compile
    COMMENT "Compiling ${name}.jtgb" VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${bundle}")
endfunction()
