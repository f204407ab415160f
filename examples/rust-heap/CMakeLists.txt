cmake_minimum_required(VERSION 3.22)
project(heapbench LANGUAGES CXX)

find_package(gridbench REQUIRED)
find_program(RUSTC rustc REQUIRED)

set(library ${PROJECT_BINARY_DIR}/libheap.a)
add_custom_command(OUTPUT ${library} DEPENDS heap.rs VERBATIM
  COMMAND ${RUSTC} --edition 2021 --crate-type staticlib -C opt-level=3 -C panic=abort -o ${library}
    ${PROJECT_SOURCE_DIR}/heap.rs)

add_executable(heapbench main.cpp ${library})
target_link_libraries(heapbench PRIVATE gridbench::gridbench ${library} ${CMAKE_DL_LIBS})
