"""Random ONNX graphs. Each node is run on onnxruntime as it is added, and none depends on onnxc."""
