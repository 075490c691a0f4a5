"""What `onnxc` and `onnxc-opt` read from the command line, and what they print."""
