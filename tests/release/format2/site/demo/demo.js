// Draws nothing.
