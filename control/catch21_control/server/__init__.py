"""HTTP and WebSockets: the routes, who may use them, and who is subscribed."""
