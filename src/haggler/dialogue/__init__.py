"""Reading, writing and conversation under a mandate. Code chooses the terms; words carry them."""
