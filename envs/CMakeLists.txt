# Each folder is a task, or what several have in common.
file(GLOB task_sources CONFIGURE_DEPENDS */*.cpp)
add_library(pfqi_envs STATIC drawing.cpp tasks.cpp ${task_sources})
target_link_libraries(pfqi_envs PUBLIC pfqi_core 
  PRIVATE pfqi_resources Boost::headers box2d::box2d mujoco::mujoco)
# Lets the compiler turn a choice between two numbers into vector code. No result changes.
set_source_files_properties(inventory/shared_paths.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
