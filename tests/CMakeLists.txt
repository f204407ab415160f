add_library(harness_internals INTERFACE)
target_include_directories(harness_internals INTERFACE ${PROJECT_SOURCE_DIR}/harness .)
target_link_libraries(harness_internals INTERFACE gridbench::gridbench gridbench_generators fmt::fmt
  nlohmann_json::nlohmann_json)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE harness_internals GTest::gtest_main)
target_compile_options(unit_tests PRIVATE $<$<CONFIG:Release,Sanitize>:-Og>)
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ${GRIDBENCH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
include(GoogleTest)
# UBSan traps, since its messages would be most of the program and of the time to start it. ASan then shows the stack.
set(report_traps ASAN_OPTIONS=handle_sigill=1)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES ENVIRONMENT ${report_traps})

add_executable(faulty fixtures/faulty_main.cpp)
target_link_libraries(faulty PRIVATE gridbench::gridbench gridbench_kernels_internal OpenMP::OpenMP_CXX)
# The loops that these two fill in are sanitized in the built-in kernels.
target_compile_options(faulty PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-fno-sanitize=all>)

add_executable(heaps fixtures/heaps_main.cpp)
target_link_libraries(heaps PRIVATE gridbench::gridbench)
target_compile_options(heaps PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-fno-sanitize=all>)

# With the flags that a user's program gets.
add_executable(twins fixtures/twins_main.cpp)
target_link_libraries(twins PRIVATE gridbench::gridbench gridbench_kernels_internal)
if(CMAKE_CXX_FLAGS MATCHES sanitize)
  set_target_properties(twins PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_executable(own_kind fixtures/own_kind_main.cpp)
target_link_libraries(own_kind PRIVATE harness_internals)
target_compile_options(own_kind PRIVATE $<$<CONFIG:Release,Sanitize>:-Og>)

# ThreadSanitizer sees only what it compiled, so this has its own copy of the sources. It excludes other sanitizers.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -fsanitize=thread)
check_cxx_source_compiles("int main() {}" GRIDBENCH_HAS_THREAD_SANITIZER)
if(GRIDBENCH_HAS_THREAD_SANITIZER AND NOT GRIDBENCH_FUZZ)
  set(shared_by_threads maps/auto.cpp maps/core.cpp maps/corner_search.cpp maps/corners.cpp maps/hierarchy.cpp maps/jump.cpp
    maps/map.cpp maps/moves.cpp paths/router.cpp ../harness/io/rows_ahead.cpp ../harness/io/plain_row.cpp)
  list(TRANSFORM shared_by_threads PREPEND ${PROJECT_SOURCE_DIR}/kernels/)
  add_executable(thread_tests threads/threads_test.cpp ${shared_by_threads} ${PROJECT_SOURCE_DIR}/kernels/simd/targets.cpp)
  target_include_directories(thread_tests PRIVATE ../harness ../kernels ../kernels/include)
  target_include_directories(thread_tests SYSTEM PRIVATE ${BOOST_INCLUDE_DIR} ${HIGHWAY_INCLUDE_DIR})
  target_link_libraries(thread_tests PRIVATE fmt::fmt GTest::gtest_main)
  target_compile_options(thread_tests PRIVATE -fsanitize=thread -fopenmp-simd -Og -g1)
  target_link_options(thread_tests PRIVATE -fsanitize=thread)
  # The linter would otherwise check the copied sources twice.
  set_target_properties(thread_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  # Older runtimes cannot start under the wide address randomisation of newer kernels.
  add_test(NAME threads COMMAND setarch ${CMAKE_HOST_SYSTEM_PROCESSOR} -R $<TARGET_FILE:thread_tests>)
  set_tests_properties(threads PROPERTIES ENVIRONMENT TSAN_OPTIONS=halt_on_error=1)
endif()

add_executable(calibration EXCLUDE_FROM_ALL fixtures/calibration_main.cpp)
target_link_libraries(calibration PRIVATE gridbench::gridbench)
add_executable(mutants EXCLUDE_FROM_ALL fixtures/mutants_main.cpp)
target_include_directories(mutants PRIVATE ../examples/my-heap)
target_link_libraries(mutants PRIVATE gridbench::gridbench)
# Their queues are tested and not raced, so one copy of each loop will do.
foreach(program IN ITEMS faulty heaps mutants unit_tests)
  target_compile_definitions(${program} PRIVATE GRIDBENCH_UNTIMED)
endforeach()
add_executable(trips_study EXCLUDE_FROM_ALL fixtures/trips_study.cpp)
target_link_libraries(trips_study PRIVATE harness_internals)
add_executable(sampling_study EXCLUDE_FROM_ALL fixtures/sampling_study.cpp)
target_link_libraries(sampling_study PRIVATE harness_internals)

# Without libFuzzer they are only listed, for the linter.
foreach(fuzzer IN ITEMS map_fuzzer reader_fuzzer records_fuzzer)
  add_library(${fuzzer}_object OBJECT EXCLUDE_FROM_ALL fuzz/${fuzzer}.cpp)
  target_link_libraries(${fuzzer}_object PUBLIC harness_internals)
  if(GRIDBENCH_FUZZ)
    add_executable(${fuzzer})
    target_link_libraries(${fuzzer} PRIVATE ${fuzzer}_object)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()

# The first python3 on PATH may not see the system's packages.
foreach(python IN ITEMS python3 /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import sys, pytest, jinja2, matplotlib; print(sys.executable, end='')"
    OUTPUT_VARIABLE GRIDBENCH_PYTHON ERROR_QUIET)
  if(GRIDBENCH_PYTHON)
    break()
  endif()
endforeach()
if(NOT GRIDBENCH_PYTHON)
  set(GRIDBENCH_PYTHON python3)
  message(STATUS "The command-line tests need python3-pytest, python3-jinja2 and python3-matplotlib, "
    "and will fail until scripts/test installs them.")
endif()

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS cli_tests)
  cmake_path(GET file STEM name)
  add_test(NAME cli.${name} COMMAND ${GRIDBENCH_PYTHON} -B -m pytest -q -rs -p no:cacheprovider ${file})
  set_tests_properties(cli.${name} PROPERTIES TIMEOUT 1800 ENVIRONMENT
    "GRIDBENCH_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER};GRIDBENCH_CXX_FLAGS=${CMAKE_CXX_FLAGS};${report_traps}")
  set_tests_properties(cli.${name} PROPERTIES COST 1)
endforeach()
# The longest start first, so that no core is idle at the end.
set_tests_properties(cli.test_check cli.test_heaps cli.test_stress cli.test_tasks PROPERTIES COST 3)
set_tests_properties(cli.test_compare cli.test_hunt cli.test_packaging cli.test_problems cli.test_queues cli.test_report
  PROPERTIES COST 2)
