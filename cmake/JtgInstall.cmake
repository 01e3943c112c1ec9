# What `cmake --install` and `cpack` deliver, as the components `runtime` and `compiler`. The folders
# are fixed, because the programs look for one another in ../bin and ../lib.

include(CMakePackageConfigHelpers)
set(config_folder lib/cmake/jtg)

# Before 1.0, a minor version may change the ABI.
set(abi ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
write_basic_package_version_file(jtgConfigVersion.cmake COMPATIBILITY SameMinorVersion)

set_target_properties(jtg_runtime PROPERTIES EXPORT_NAME runtime SOVERSION ${abi})
target_compile_features(jtg_runtime INTERFACE cxx_std_20)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME runtime)
install(TARGETS jtg_runtime jtg EXPORT jtgRuntimeTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(EXPORT jtgRuntimeTargets NAMESPACE jtg:: DESTINATION ${config_folder})
install(FILES cmake/package/jtgConfig.cmake ${PROJECT_BINARY_DIR}/jtgConfigVersion.cmake
  DESTINATION ${config_folder})
install(DIRECTORY include/jtg DESTINATION include)
install(FILES LICENSE DESTINATION share/doc/jtg)

if(JTG_BUILD_COMPILER)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME compiler)
  install(TARGETS jtg-compile jtg-lsp-server jtg-opt jtg-translate EXPORT jtgCompilerTargets
    RUNTIME DESTINATION bin)
  foreach(file jtg.jar jtg.pom jtg-runtime.jar jtg-runtime.pom jtg-sources.jar jtg-javadoc.jar)
    install(FILES ${PROJECT_BINARY_DIR}/lib/${file} DESTINATION lib)
  endforeach()

  # The dialect's headers keep their paths, under a root of their own.
  set(dialect_root include/jtg-compiler)
  set_target_properties(jtg_dialect PROPERTIES EXPORT_NAME dialect SOVERSION ${abi})
  target_compile_features(jtg_dialect INTERFACE cxx_std_20)
  install(TARGETS jtg_dialect EXPORT jtgDialectTargets
    LIBRARY DESTINATION lib INCLUDES DESTINATION include ${dialect_root})
  install(DIRECTORY dialects/jtg ${PROJECT_BINARY_DIR}/generated/dialects/jtg
    DESTINATION ${dialect_root}/dialects
    FILES_MATCHING PATTERN *.h PATTERN *.h.inc PATTERN NativeOps.inc PATTERN *.td)

  install(EXPORT jtgCompilerTargets NAMESPACE jtg:: DESTINATION ${config_folder})
  install(EXPORT jtgDialectTargets NAMESPACE jtg:: DESTINATION ${config_folder})
  configure_file(cmake/package/jtg-dialect.cmake.in jtg-dialect.cmake @ONLY)
  install(FILES cmake/package/jtg-compiler.cmake ${PROJECT_BINARY_DIR}/jtg-dialect.cmake
    DESTINATION ${config_folder})
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME jtg-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
