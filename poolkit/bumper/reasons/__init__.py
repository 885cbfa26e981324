"""Each deduction, beside its wording."""
