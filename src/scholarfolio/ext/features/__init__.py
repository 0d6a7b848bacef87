"""What a directive shows: on the website, under other builders and in a document."""
