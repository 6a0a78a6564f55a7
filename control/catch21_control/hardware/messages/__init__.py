"""What OSC and MIDI messages mean. No sockets and no state."""
