"""The built-in healer: finds a control again after harmless drift, with no model, or says why not."""
