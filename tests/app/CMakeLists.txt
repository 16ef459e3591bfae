pfqi_add_test(command_line pfqi_envs)
add_dependencies(command_line_test pfqi)

pfqi_add_test(resume pfqi_envs SQLiteCpp)
add_dependencies(resume_test pfqi)

pfqi_add_test(stored_results pfqi_core)
add_dependencies(stored_results_test pfqi)

pfqi_add_test(export pfqi_core ${ONNX_PREFIX}onnx ${ONNX_PREFIX}onnx_proto)
add_dependencies(export_test pfqi)
target_compile_definitions(export_test PRIVATE PFQI_COMPILER="${CMAKE_CXX_COMPILER}")

pfqi_add_test(small_export pfqi_envs)
add_dependencies(small_export_test pfqi)
target_compile_definitions(small_export_test PRIVATE PFQI_COMPILER="${CMAKE_CXX_COMPILER}")

pfqi_add_test(advice pfqi_envs ${ONNX_PREFIX}onnx_proto)
add_dependencies(advice_test pfqi)
target_compile_definitions(advice_test PRIVATE PFQI_COMPILER="${CMAKE_CXX_COMPILER}")

add_library(no_locks MODULE no_locks.cpp)
target_link_libraries(no_locks PRIVATE ${CMAKE_DL_LIBS})

pfqi_add_test(faults pfqi_envs SQLiteCpp)
add_dependencies(faults_test pfqi no_locks)
target_compile_definitions(faults_test PRIVATE PFQI_NO_LOCKS="$<TARGET_FILE:no_locks>")

foreach(name verdict twin_resume odd_logs own_simulator)
  pfqi_add_test(${name} pfqi_envs SQLiteCpp)
  add_dependencies(${name}_test pfqi)
endforeach()
