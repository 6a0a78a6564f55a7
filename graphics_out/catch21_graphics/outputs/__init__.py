"""Live outputs: windows, fill and key, NDI, and the monitor widget."""
