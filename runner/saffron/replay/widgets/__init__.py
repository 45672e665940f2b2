"""How each kind of widget is set, and how that is confirmed. locators/injected/widgets/ reads them."""
