find_package(GTest REQUIRED)

add_subdirectory(install)
add_subdirectory(runtime)
if(JTG_BUILD_COMPILER)
  add_subdirectory(lit)
  add_subdirectory(java)
  add_subdirectory(conformance)
endif()
