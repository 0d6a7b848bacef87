"""Papers: the list {publications}, the card {paper}, and each paper's own page."""
