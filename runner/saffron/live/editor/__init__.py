"""Live authoring as a service for the language server."""
