"""What a translated page takes from its original: entries, lists, and all that it leaves out."""
