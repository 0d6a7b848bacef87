"""Reading a directive's options, and what a list asks for."""
