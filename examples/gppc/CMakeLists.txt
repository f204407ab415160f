cmake_minimum_required(VERSION 3.22)
project(entrybench LANGUAGES CXX)
find_package(gridbench REQUIRED)

# Put your entry's sources and folders here, without the competition's main.cpp.
add_library(entry STATIC entry/Entry.cpp)
target_include_directories(entry PUBLIC entry)

add_executable(entrybench main.cpp)
target_link_libraries(entrybench PRIVATE entry gridbench::gridbench)
