add_executable(pfqi-workbench main.cpp)
target_link_libraries(pfqi-workbench PRIVATE pfqi_ui)
