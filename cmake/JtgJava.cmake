# jtg_java_program(NAME SOURCES a.java... [CLASS_PATH jar...]) builds share/jtg/java/NAME.jar as a
# user would, with javac alone, and sets NAME_class_path to what `java -cp` needs.
function(jtg_java_program name)
  cmake_parse_arguments(arg "" "" "SOURCES;CLASS_PATH" ${ARGN})
  find_package(Java 17 REQUIRED COMPONENTS Development)
  set(library ${PROJECT_BINARY_DIR}/lib/jtg.jar)
  set(jar ${PROJECT_BINARY_DIR}/share/jtg/java/${name}.jar)
  string(JOIN : class_path ${library} ${arg_CLASS_PATH})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/jtg/java)
  add_custom_command(OUTPUT ${jar}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${name}-classes
    COMMAND ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC --release 17 -g
            -encoding UTF-8 -processorpath ${library} -cp ${class_path} -d ${name}-classes
            ${arg_SOURCES}
    COMMAND ${Java_JAR_EXECUTABLE} --create --file ${jar} -C ${name}-classes .
    DEPENDS ${arg_SOURCES} jtg_jar ${library}
    COMMENT "Building ${name}.jar" VERBATIM)
  add_custom_target(jtg_${name}_jar ALL DEPENDS ${jar})
  set(${name}_class_path ${class_path}:${jar} PARENT_SCOPE)
endfunction()
