"""What every package needs: errors, limits, exact numbers, seeds, files and workers."""
