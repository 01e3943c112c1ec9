set(pytest ${Python_EXECUTABLE} -B -m pytest -p no:cacheprovider -q -rs)
set(environment
  PYTHONPATH=${PROJECT_BINARY_DIR}/python POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache)

add_test(NAME python COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES ENVIRONMENT "${environment}")

add_test(NAME python-mock-cuda COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/on_mock_cuda.py)
set_tests_properties(python-mock-cuda PROPERTIES
  ENVIRONMENT "${environment};LD_LIBRARY_PATH=$<TARGET_FILE_DIR:jtg_mock_cuda>")

add_test(NAME python-bench COMMAND ${Python_EXECUTABLE} -B
  ${PROJECT_SOURCE_DIR}/bench/python/launches.py --calls 1
  ${PROJECT_BINARY_DIR}/share/jtg/bench/exact.jtgb)
set_tests_properties(python-bench PROPERTIES ENVIRONMENT "${environment}")
