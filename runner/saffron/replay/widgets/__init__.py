"""How each kind of widget is set, and how that is confirmed. page/js/widgets/ reads them."""
