add_library(jtg_keep_wine_signals MODULE KeepWineSignals.cpp)

# The jars under Wine. `check` explains the parts, which share what it installs.
foreach(part programs host)
  add_test(NAME windows-${part}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR} ${part})
  set_tests_properties(windows-${part} PROPERTIES LABELS full SKIP_RETURN_CODE 77 RESOURCE_LOCK wine
    ENVIRONMENT POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache)
endforeach()
