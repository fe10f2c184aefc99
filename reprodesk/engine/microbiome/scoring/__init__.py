"""The study's answer: each patient's score, its explanation and its report."""
