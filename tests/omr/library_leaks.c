/* Fontconfig and x265 keep memory until the process ends, where LeakSanitizer cannot see it. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig\nleak:libx265";
}
