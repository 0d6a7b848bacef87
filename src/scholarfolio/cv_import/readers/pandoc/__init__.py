"""What Pandoc adds to Markdown and a web page cannot hold: attributes, and lists of papers."""
