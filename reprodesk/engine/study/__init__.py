"""What a study must give, and what all three share: the store, the pending import and the model file."""
