file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(cli/main|process/preload/allocator)\\.cpp$")
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
file(GLOB shipped CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tasks/*/task.json ${PROJECT_SOURCE_DIR}/tasks/*/reference.*
  ${PROJECT_SOURCE_DIR}/tasks/*/checker.*)
embed_files(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp ${shipped} ${CMAKE_CURRENT_SOURCE_DIR}/io/exact_input.hpp)

# These read, write and prepare inputs, and get -O2. The rest gets -Og, since optimising it would be most of the
# build. The kernels' own loops are not here: they have the build type's flags.
file(GLOB fast CONFIGURE_DEPENDS io/*.cpp show/*.cpp solve/*.cpp support/*.cpp workloads/*/worker.cpp
  tasks/spots.cpp tasks/task.cpp tasks/task_text.cpp)
list(APPEND fast ${CMAKE_CURRENT_SOURCE_DIR}/workloads/queues/model.cpp)
list(REMOVE_ITEM sources ${fast})
add_library(gridbench_fast OBJECT ${fast})
add_library(gridbench_harness STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp $<TARGET_OBJECTS:gridbench_fast>)
target_compile_options(gridbench_harness PRIVATE $<$<CONFIG:Release,Sanitize>:-Og>)
# UBSan's checks on pointers are a fifth of the time to compile. The readers and the kernels keep them.
target_compile_options(gridbench_harness PRIVATE
  $<$<CONFIG:Sanitize>:-fno-sanitize=alignment,pointer-overflow,object-size>)
target_compile_options(gridbench_fast PRIVATE $<$<CONFIG:Release>:-O2> $<$<CONFIG:Sanitize>:-Og>)
set_property(SOURCE io/plain_row.cpp PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
add_library(gridbench::gridbench ALIAS gridbench_harness)
set_target_properties(gridbench_harness PROPERTIES EXPORT_NAME gridbench)
foreach(library IN ITEMS gridbench_fast gridbench_harness)
  set_target_properties(${library} PROPERTIES UNITY_BUILD ${GRIDBENCH_UNITY} UNITY_BUILD_BATCH_SIZE 48)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
  target_link_libraries(${library}
    PUBLIC gridbench_kernels
    PRIVATE gridbench_generators ${CMAKE_DL_LIBS} benchmark::benchmark fmt::fmt OpenMP::OpenMP_CXX PNG::PNG pugixml::pugixml rapidcheck
      ZLIB::ZLIB $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endforeach()
set_target_properties(gridbench_fast PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

# The library that counts allocations is built apart, and then into the harness as bytes.
add_library(gridbench_meter MODULE process/preload/allocator.cpp)
set(meter_file ${CMAKE_CURRENT_BINARY_DIR}/meter.so)
set_target_properties(gridbench_meter PROPERTIES PREFIX "" OUTPUT_NAME meter
  LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}> CXX_VISIBILITY_PRESET default DEBUG_POSTFIX "")
target_compile_options(gridbench_meter PRIVATE -O2 -g0 -fno-sanitize=all)
target_link_options(gridbench_meter PRIVATE -fno-sanitize=all)
add_dependencies(gridbench_harness gridbench_meter)
set_source_files_properties(process/meter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-lto
  OBJECT_DEPENDS ${meter_file} COMPILE_DEFINITIONS GRIDBENCH_METER_FILE="${meter_file}")

# A result says how the user's kernel was compiled, and no macro gives the level of optimisation.
target_compile_options(gridbench_harness INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-frecord-gcc-switches>)
# Under link-time optimisation g++ drops those notes, and makes one as it links.
target_link_options(gridbench_harness INTERFACE $<$<LINK_LANG_AND_ID:CXX,GNU>:-frecord-gcc-switches>)
target_compile_options(gridbench_harness INTERFACE ${kernel_options})

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(REPLACE "\"" "" flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION OR CMAKE_INTERPROCEDURAL_OPTIMIZATION_${build_type})
  string(APPEND flags " -flto")
endif()
set(inherited "$<FILTER:$<TARGET_PROPERTY:gridbench_kernels,COMPILE_OPTIONS>,INCLUDE,^-[Ofm]>")
target_compile_definitions(gridbench_harness PRIVATE
  "GRIDBENCH_FLAGS=\"${flags} $<JOIN:${inherited}, >\"" "GRIDBENCH_VERSION=\"${PROJECT_VERSION}\"")

add_executable(gridbench_program cli/main.cpp)
target_link_libraries(gridbench_program PRIVATE gridbench::gridbench)
set_target_properties(gridbench_program PROPERTIES OUTPUT_NAME gridbench RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT PROJECT_IS_TOP_LEVEL AND NOT GRIDBENCH_INSTALL)
  set_target_properties(gridbench_program PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
