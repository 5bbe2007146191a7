# Installs what depends on the prefix. It runs at install time, since --prefix may change that.

# Sets `variable` to `path` as one word of a unit's command line.
function(graderd_quote variable path)
  string(REPLACE "%" "%%" word "${path}")
  if(word MATCHES " ")
    set(word "\"${word}\"")
  endif()
  set(${variable} "${word}" PARENT_SCOPE)
endfunction()

function(graderd_point_unit unit program config)
  graderd_quote(program "${program}")
  graderd_quote(config "${config}")
  file(READ "$ENV{DESTDIR}${unit}" text)
  string(REPLACE "=/usr/bin/graderd " "=${program} " text "${text}")
  string(REPLACE " /etc/graderd/graderd.ini" " ${config}" text "${text}")
  file(WRITE "$ENV{DESTDIR}${unit}" "${text}")
endfunction()

function(graderd_install_service source bindir)
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  cmake_path(APPEND prefix "${bindir}" graderd OUTPUT_VARIABLE program)
  if(prefix STREQUAL "/usr")
    set(config_folder /etc/graderd)
    set(user_units /usr/lib/systemd/user)
  else()
    cmake_path(APPEND prefix etc/graderd OUTPUT_VARIABLE config_folder)
    # Unlike lib, this is searched under ~/.local too.
    cmake_path(APPEND prefix share/systemd/user OUTPUT_VARIABLE user_units)
  endif()
  cmake_path(APPEND prefix lib/systemd/system OUTPUT_VARIABLE system_units)
  set(config "${config_folder}/graderd.ini")

  if(EXISTS "$ENV{DESTDIR}${config}")
    message(STATUS "Keeping: $ENV{DESTDIR}${config}")
  else()
    file(INSTALL "${source}/conf/graderd.ini" DESTINATION "${config_folder}")
  endif()

  file(REMOVE "$ENV{DESTDIR}${system_units}/graderd.service"
       "$ENV{DESTDIR}${user_units}/graderd.service")
  file(INSTALL "${source}/systemd/graderd.service" DESTINATION "${system_units}")
  file(INSTALL "${source}/systemd/user/graderd.service" DESTINATION "${user_units}")
  graderd_point_unit("${system_units}/graderd.service" "${program}" "${config}")
  graderd_point_unit("${user_units}/graderd.service" "${program}" "${config}")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()
