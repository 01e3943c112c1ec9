target_link_libraries(jtg_runtime_code PRIVATE jtg_values)
target_sources(jtg_runtime_code PRIVATE
  Compare.cpp
  Digest.cpp
  Fixture.cpp
  MethodTests.cpp
  Promotion.cpp
  Tokens.cpp)
