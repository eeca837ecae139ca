"""Deal rooms: stored conversations with suppliers, who may see what, and the award."""
