"""Finding a file by its name, writing one in one step, and keeping slow results between builds."""
