find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(pairlane_python NB_DOMAIN pairlane BACKEND_MODULE nanobind_backend STABLE_ABI_VERSION 3.11
                    batcher.cpp module.cpp points.cpp)
target_include_directories(pairlane_python PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(pairlane_python PRIVATE pairlane_c_objects pairlane)
target_link_options(pairlane_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(pairlane_python PROPERTIES OUTPUT_NAME _native)
install(TARGETS pairlane_python LIBRARY DESTINATION pairlane COMPONENT python EXCLUDE_FROM_ALL)
