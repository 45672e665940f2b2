"""The actions that do something: to the page, to the browser or to an API."""
