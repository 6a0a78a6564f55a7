"""OSC in: its sockets, its senders' roles, and floods."""
