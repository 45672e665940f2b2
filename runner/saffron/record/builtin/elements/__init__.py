"""From the words that name an element to a target that finds it. Nothing here changes the page."""
