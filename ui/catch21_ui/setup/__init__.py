"""The Set-up page: links, picture and sound, OSC senders and cues."""
