"""Records each kind of intent through the Recorder."""
