"""The fields, the checked data and its notations, and the demo."""
