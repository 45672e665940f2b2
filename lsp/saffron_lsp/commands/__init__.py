"""Commands and custom requests: running, reviewing and live authoring."""
