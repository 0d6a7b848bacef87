"""How a paper is written as a reference."""
