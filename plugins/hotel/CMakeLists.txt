graderd_add_plugin(hotel plugin.c probe.c rows.c sign.c)
