"""The show's sound: what each cue sounds like, when it fires, and the device it plays on."""
