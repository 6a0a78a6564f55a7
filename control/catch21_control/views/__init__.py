"""The host's view and the booth's, with the previews, prompts and odds in them."""
