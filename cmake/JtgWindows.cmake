# Cross-builds the library that Java loads on Windows, as the file JTG_WINDOWS_LIBRARY. A build has
# one compiler, so this is a build of its own, in windows/.

set(JTG_WINDOWS_LIBRARY ${PROJECT_BINARY_DIR}/windows/bin/jtg.dll)

block()
  set(source ${PROJECT_SOURCE_DIR}/cmake/windows)
  set(binary ${PROJECT_BINARY_DIR}/windows)
  set(configure ${CMAKE_COMMAND} -S ${source} -B ${binary} -G ${CMAKE_GENERATOR} --log-level=WARNING
    --toolchain ${source}/Toolchain.cmake -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-Os
    -DJTG_VERSION=${PROJECT_VERSION} -DJava_JAVAC_EXECUTABLE=${Java_JAVAC_EXECUTABLE})

  # Any of these starts that build, which leaves the library alone unless it is out of date.
  set(patterns cmake/Jtg*.cmake cmake/windows/* include/* java/native/* protocol/* runtime/*)
  list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${patterns})
  # The flags of the host's compiler, in the environment, are not for this one.
  add_custom_command(OUTPUT ${JTG_WINDOWS_LIBRARY}
    COMMAND ${CMAKE_COMMAND} -E env --unset=CXXFLAGS --unset=LDFLAGS ${configure}
    COMMAND ${CMAKE_COMMAND} --build ${binary}
    DEPENDS ${inputs} COMMENT "Building jtg.dll for Windows" VERBATIM)
endblock()
