"""Our values in the types of other libraries."""
