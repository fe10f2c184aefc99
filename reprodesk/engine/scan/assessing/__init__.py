"""The study's answer: each scan's chance, its explanation and its report."""
