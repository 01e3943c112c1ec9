# find_package(jtg [COMPONENTS runtime compiler dialect])
#
#   runtime    the library jtg::runtime and the command jtg::jtg; always there
#   compiler   jtg_add_bundle(), jtg_JAR, and commands such as jtg::jtg-opt
#   dialect    the library jtg::dialect, for MLIR passes; needs MLIR's headers

include(${CMAKE_CURRENT_LIST_DIR}/jtgRuntimeTargets.cmake)
set(jtg_runtime_FOUND TRUE)

include(${CMAKE_CURRENT_LIST_DIR}/jtg-compiler.cmake OPTIONAL)
if("dialect" IN_LIST jtg_FIND_COMPONENTS)
  include(${CMAKE_CURRENT_LIST_DIR}/jtg-dialect.cmake OPTIONAL)
endif()

foreach(jtg_component IN LISTS jtg_FIND_COMPONENTS)
  if(jtg_FIND_REQUIRED_${jtg_component} AND NOT jtg_${jtg_component}_FOUND)
    set(jtg_FOUND FALSE)
    if(NOT jtg_NOT_FOUND_MESSAGE)
      set(jtg_NOT_FOUND_MESSAGE "this install of jtg has no component '${jtg_component}'")
    endif()
  endif()
endforeach()
