cmake_minimum_required(VERSION 4.4)
project(match LANGUAGES CXX)

find_package(starhop REQUIRED)
add_executable(match match.cc)
target_link_libraries(match PRIVATE starhop::arena)
