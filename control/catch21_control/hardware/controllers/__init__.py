"""USB game controllers: gamepads, arcade boards and Buzz! handsets, read through HIDAPI."""
