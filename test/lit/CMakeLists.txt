find_program(JTG_LIT lit-22 REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${JTG_LIT} --succinct --verbose --show-unsupported
  ${CMAKE_CURRENT_BINARY_DIR})
