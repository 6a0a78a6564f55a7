"""What every window shares: starting Qt, the style, and common widgets and layouts."""
