cmake_minimum_required(VERSION 3.25)
project(PfqiWorkbench VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
# A designated initializer leaves fields out on purpose.
add_compile_options(-Wno-missing-field-initializers)
# A fused multiply-add rounds differently, and results must not depend on the processor.
add_compile_options(-ffp-contract=off)
# Qt's `emit` macro breaks TBB's headers.
add_compile_definitions(QT_NO_KEYWORDS PFQI_VERSION="${PROJECT_VERSION}")

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg Test)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(box2d REQUIRED)
find_package(mujoco REQUIRED)
find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HDF5 REQUIRED IMPORTED_TARGET hdf5)
find_library(HDF5_CPP_LIBRARY hdf5_cpp HINTS ${HDF5_LIBRARY_DIRS} REQUIRED)
find_library(CCTZ_LIBRARY cctz REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(envs)
add_subdirectory(ui)
add_subdirectory(app)

enable_testing()
add_subdirectory(tests)
