add_executable(jtg-lsp-server jtg-lsp-server.cpp)
target_link_libraries(jtg-lsp-server PRIVATE jtg_dialect)
