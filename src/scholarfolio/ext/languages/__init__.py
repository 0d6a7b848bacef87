"""One site in several languages. Each language is an edition: a Sphinx application of its own."""
