# Builds <name>_test.cpp as one Qt Test program, linked to the libraries that follow the name.
function(pfqi_add_test name)
  add_executable(${name}_test ${name}_test.cpp)
  set_target_properties(${name}_test PROPERTIES
    AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${name}_test PRIVATE Qt6::Test ${ARGN})
  target_compile_definitions(${name}_test PRIVATE PFQI_SOURCE="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 300)
endfunction()

add_subdirectory(core)
add_subdirectory(envs)

# The tests below wait and look up widgets. Qt 6.8's QTRY macros narrow a duration, and GCC 13 and
# later take a widget that was found by a temporary name for a part of that name.
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.8)
  add_compile_options(-Wno-conversion)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-dangling-reference)
endif()
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(benchmarks)
