"""Records or heals a scenario step by step: earlier recordings first, then the built-in recorder, then an agent."""
