"""Growing a tailored matcher from one domain's templates and examples."""
