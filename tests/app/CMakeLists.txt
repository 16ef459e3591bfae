pfqi_add_test(command_line pfqi_envs)
add_dependencies(command_line_test pfqi)

pfqi_add_test(resume pfqi_envs)
add_dependencies(resume_test pfqi)

pfqi_add_test(stored_results pfqi_core)
add_dependencies(stored_results_test pfqi)

pfqi_add_test(export pfqi_core onnx_proto)
add_dependencies(export_test pfqi)
target_compile_definitions(export_test PRIVATE PFQI_COMPILER="${CMAKE_CXX_COMPILER}")
