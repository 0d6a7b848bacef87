"""Writing a file in one step, and keeping slow results between builds."""
