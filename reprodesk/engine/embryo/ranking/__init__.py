"""The study's answer: who may be ranked, the order, its explanation and its report."""
