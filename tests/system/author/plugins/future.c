/* Built for an ABI that doesn't exist yet. */
__attribute__((visibility("default"))) const int graderd_plugin_v2 = 0;
