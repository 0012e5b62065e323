# A user's project. check.sh writes from_manual.cmake, which is one of the two blocks of docs/install.md.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)

add_executable(app check.cpp)
include(from_manual.cmake)

if(FETCHED)
  target_link_libraries(app PRIVATE pairlane::pairlane)
else()
  find_package(pairlane 0.1 REQUIRED COMPONENTS client)
  add_executable(with_client check.cpp)
  target_compile_definitions(with_client PRIVATE WITH_CLIENT)
  target_link_libraries(with_client PRIVATE pairlane::client)
endif()

add_executable(from_c check.c)
target_link_libraries(from_c PRIVATE pairlane::c)
