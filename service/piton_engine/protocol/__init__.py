"""The shapes of the JSON-RPC messages, and the errors that they can carry."""
