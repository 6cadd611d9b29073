"""Pictures of a search, drawn from its recorded calls to `neighbours`."""
