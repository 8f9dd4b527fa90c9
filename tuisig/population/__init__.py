"""Parts for models with agents: networks, network files and groups."""
