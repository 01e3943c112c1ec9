target_sources(jtg_runtime_code PRIVATE
  Compare.cpp
  Fixture.cpp
  Harness.cpp
  MethodTests.cpp
  Promotion.cpp
  Synthetic.cpp)
