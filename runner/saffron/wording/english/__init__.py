"""All the English that steps and pages are matched against."""
