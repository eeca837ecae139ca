"""Charts and offline pages."""
