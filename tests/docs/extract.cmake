# Writes TEMPLATE to OUTPUT, with the Nth C++ block of each of PAGES in place of the line `// example: PAGE N`.
# It is in CMake because building needs no Python.
file(READ ${TEMPLATE} source)
foreach(page IN LISTS PAGES)
  cmake_path(GET page FILENAME name)
  file(READ ${page} rest)
  set(number 0)
  while(rest MATCHES "\n```cpp\n(.*)")
    set(rest "${CMAKE_MATCH_1}")
    math(EXPR number "${number} + 1")
    string(FIND "${rest}" "\n```" end)
    string(SUBSTRING "${rest}" 0 ${end} code)
    string(REGEX REPLACE "\"[a-z0-9.]+:50051\"" test_daemon code "${code}")
    string(REPLACE "// example: ${name} ${number}\n" "${code}\n" source "${source}")
  endwhile()
endforeach()

# An edit to prose compiles nothing.
file(WRITE ${OUTPUT}.new "${source}")
file(COPY_FILE ${OUTPUT}.new ${OUTPUT} ONLY_IF_DIFFERENT)
