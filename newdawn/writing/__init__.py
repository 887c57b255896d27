"""What every kind of post shares: Markdown, pictures and drafts."""
