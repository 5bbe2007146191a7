# Run by CPack on the staged files, to give them the forms that Debian expects.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
file(RENAME "${share}/doc/graderd/LICENSE" "${share}/doc/graderd/copyright")
file(GLOB pages "${share}/man/man?/*")
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
