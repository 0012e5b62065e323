# A user's project. It takes pairlane from PAIRLANE_GIT if that is set, and else from where it is installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)

if(PAIRLANE_GIT)
  include(FetchContent)
  FetchContent_Declare(pairlane GIT_REPOSITORY ${PAIRLANE_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(pairlane)
else()
  find_package(pairlane 0.1 REQUIRED COMPONENTS client)
  add_executable(with_client check.cpp)
  target_compile_definitions(with_client PRIVATE WITH_CLIENT)
  target_link_libraries(with_client PRIVATE pairlane::client)
endif()

add_executable(from_cpp check.cpp)
target_link_libraries(from_cpp PRIVATE pairlane::pairlane)
add_executable(from_c check.c)
target_link_libraries(from_c PRIVATE pairlane::c)
