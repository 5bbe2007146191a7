# Loading a library on first use. Both omr and the daemon link it, so it uses neither.
add_library(graderd_lazy STATIC lazy.c)
target_include_directories(graderd_lazy PUBLIC ..)
target_link_libraries(graderd_lazy PRIVATE ${CMAKE_DL_LIBS})
