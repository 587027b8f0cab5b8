"""Writing and editing YAML."""
