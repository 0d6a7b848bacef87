"""The pictures, animations and videos that pages show: their files and their HTML."""
