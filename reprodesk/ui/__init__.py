"""The window. It shows what the engine works out, and works out nothing itself."""
