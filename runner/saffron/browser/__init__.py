"""The browser and its contexts: launching, tabs, the network log, mocks and the clock."""
