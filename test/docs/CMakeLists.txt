add_test(NAME docs-links COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/links.py)
add_test(NAME docs-names COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/names.py)

# `make docs` brings these up to date.
foreach(page IN LISTS JTG_GENERATED_PAGES)
  add_test(NAME docs-${page}-is-current
    COMMAND diff -u ${PROJECT_SOURCE_DIR}/docs/${page} ${PROJECT_BINARY_DIR}/docs/${page})
endforeach()

# The environment is the one that quickstart.md sets up.
if(JTG_BUILD_PYTHON)
  cmake_path(GET Python_EXECUTABLE PARENT_PATH python_folder)
  set(environment
    PATH=path_list_prepend:${python_folder}
    PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin
    JAR=set:${PROJECT_BINARY_DIR}/lib/jtg.jar
    PYTHONPATH=set:${PROJECT_BINARY_DIR}/python
    PYTHONDONTWRITEBYTECODE=set:1
    POCL_CACHE_DIR=set:${PROJECT_BINARY_DIR}/pocl-cache)
  foreach(page accuracy cookbook dialect halves images java language library method-tests optimizer
      quickstart races streams validation)
    add_test(NAME docs-${page} COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/follow.py
      ${PROJECT_SOURCE_DIR}/docs/${page}.md)
    set_tests_properties(docs-${page} PROPERTIES ENVIRONMENT_MODIFICATION "${environment}")
  endforeach()

  add_test(NAME docs-chart COMMAND ${Python_EXECUTABLE} -m pytest -p no:cacheprovider -q
    ${CMAKE_CURRENT_SOURCE_DIR}/test_chart.py)
  set_tests_properties(docs-chart PROPERTIES
    ENVIRONMENT_MODIFICATION "${environment};JTG_BENCH=set:$<TARGET_FILE:jtg-bench>")
endif()
