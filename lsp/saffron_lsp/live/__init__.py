"""The state of live authoring in the editor. The page itself is in a `saffron live --serve` process."""
