"""Many negotiations: tournaments between agents, and rehearsals of a mandate."""
