"""Writers of the files that are generated. Run each as `python -m scripts.NAME`."""
