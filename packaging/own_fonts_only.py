"""Runs as the bundle starts. There matplotlib lists its fonts anew each time, and the charts use only its own."""

import os

os.environ["MPL_IGNORE_SYSTEM_FONTS"] = "1"
