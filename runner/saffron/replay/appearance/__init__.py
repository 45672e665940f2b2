"""Visual and accessibility checks."""
