"""Tables: models, views and delegates."""
