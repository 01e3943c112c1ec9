execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 3.1 REQUIRED CONFIG)

# In the build tree as in a wheel, the package's folder is also the prefix of an install.
set(package ${CMAKE_CURRENT_BINARY_DIR}/jtg)
file(MAKE_DIRECTORY ${package})
file(GLOB links CONFIGURE_DEPENDS jtg/*.py jtg/py.typed)
foreach(target IN LISTS links ITEMS ${PROJECT_BINARY_DIR}/bin ${PROJECT_BINARY_DIR}/lib)
  cmake_path(GET target FILENAME name)
  file(CREATE_LINK ${target} ${package}/${name} SYMBOLIC)
endforeach()

nanobind_add_module(jtg_python NB_SUPPRESS_WARNINGS
  native/Arguments.cpp
  native/Bundles.cpp
  native/Contexts.cpp
  native/Devices.cpp
  native/Errors.cpp
  native/Images.cpp
  native/Interrupts.cpp
  native/Module.cpp
  native/Options.cpp
  native/Queues.cpp
  native/Tensors.cpp)
target_link_libraries(jtg_python PRIVATE jtg_files jtg_runtime_code)
jtg_embeds_runtime(jtg_python)
jtg_compile_by_folder(jtg_python)
set_target_properties(jtg_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
nanobind_add_stub(jtg_python_stub
  MODULE _native OUTPUT ${package}/_native.pyi PYTHON_PATH ${package} DEPENDS jtg_python)

# What the wheel holds. Its jar is the small one, whose processor finds the compiler in ../bin.
if(SKBUILD)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME wheel)
  add_custom_target(jtg_wheel DEPENDS jtg-static jtg_python_stub)
  install(TARGETS jtg_python jtg-static LIBRARY DESTINATION . RUNTIME DESTINATION bin)
  install(FILES ${package}/_native.pyi DESTINATION .)
  jtg_copy_notices(${CMAKE_CURRENT_BINARY_DIR}/licenses)
  install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/licenses DESTINATION .)
  if(JTG_BUILD_COMPILER)
    add_dependencies(jtg_wheel jtg_jar)
    install(TARGETS jtg-compile-static DESTINATION bin)
    install(FILES ${PROJECT_BINARY_DIR}/lib/jtg-runtime.jar DESTINATION lib RENAME jtg.jar)
  endif()
endif()
