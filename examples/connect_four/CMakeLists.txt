cmake_minimum_required(VERSION 4.4)
project(connect-four LANGUAGES CXX)

find_package(starhop REQUIRED)
starhop_add_game(connect-four connect_four.h ConnectFour)
