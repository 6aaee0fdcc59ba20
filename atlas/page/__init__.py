"""The chat page and the API: messages in, replies out."""
