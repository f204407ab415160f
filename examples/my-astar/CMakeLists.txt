cmake_minimum_required(VERSION 3.22)
project(mapbench LANGUAGES CXX)
find_package(gridbench REQUIRED)

add_executable(mapbench main.cpp)
target_link_libraries(mapbench PRIVATE gridbench::gridbench)
