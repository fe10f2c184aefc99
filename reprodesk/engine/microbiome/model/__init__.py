"""Training a model, and what it learned."""
