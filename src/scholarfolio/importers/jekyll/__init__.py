"""Sites made with Jekyll: al-folio, academicpages and Lab Website Template."""
