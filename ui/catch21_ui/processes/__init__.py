"""Starting, watching and stopping our other processes. Importing this package loads no Qt."""
