"""`saffron eject`: recordings become a small syntax tree (code.py), which is printed as Python or as TypeScript."""
