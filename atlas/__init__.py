"""What the app, the agent and the tools stand on."""
