"""Sites made with Jekyll: al-folio and academicpages."""
