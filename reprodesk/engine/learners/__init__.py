"""Fitted models kept as plain arrays, with their predictions and SHAP values."""
