"""What every layer uses: errors, progress, files and settings."""
