"""What surrounds a page's content: menus, head, footer and the choice of language."""
