# jtg_compile_by_folder(TARGET) compiles each folder of its sources as one unit, since most of a
# file's time goes to the standard library's headers and templates. So two of a folder's files must
# not define the same private name.
function(jtg_compile_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)

  # Never built: it gives clang-tidy and editors the flags for each file.
  add_library(${target}_each_file OBJECT EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${target}_each_file PRIVATE
    $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  if(libraries)
    target_link_libraries(${target}_each_file PRIVATE ${libraries})
  endif()
endfunction()
