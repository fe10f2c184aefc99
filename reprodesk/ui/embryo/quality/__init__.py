"""The Lab quality page, and its part of Today."""
