graderd_add_plugin(vote plugin.c election.c)
