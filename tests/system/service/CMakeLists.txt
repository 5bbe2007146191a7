foreach(topic manager metrics reload status)
  graderd_add_system_test(${topic})
endforeach()
