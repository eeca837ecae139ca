"""Think Twice (Qian et al. 2023): decide what to say, then adjust how it feels."""
