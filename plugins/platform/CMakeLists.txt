# What is chosen at run time: libraries and vector code. Plugins and the daemon both link it.
add_library(graderd_platform STATIC lazy.c)
target_include_directories(graderd_platform PUBLIC ..)
target_link_libraries(graderd_platform PUBLIC ${CMAKE_DL_LIBS})
