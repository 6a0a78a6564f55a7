"""Our own buzzer box: its firmware, and the serial line that it speaks timed presses on."""
