"""The one reading of a page, which the recorder, replay, the healer, the agent and live authoring share."""
