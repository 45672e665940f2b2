"""`saffron eject`: recordings become Python source, which typescript.py translates for Playwright Test."""
